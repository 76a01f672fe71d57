"""What a typed cost may mean, when it is not the one on our card."""

from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.formats.results import PriceOption
from rules import limits
from rules.pricing import ROUNDING, discounted


def options(stated: Decimal | None, count: int, discount: int) -> tuple[PriceOption, ...]:
    """`count` is 1 if the cost is known to be of one, and `discount` 0 if it cannot apply."""
    if stated is None or stated % 1:
        return ()
    typed = int(stated)
    each = [(typed, _("%d for one") % typed if count > 1 else str(typed))]
    if count > 1 and typed % count == 0:
        each.append((typed // count, _("%d for them all") % typed))
    found = []
    for price, label in each:
        if discount and (full := _before_discount(price, discount)):
            found.append(PriceOption(price, _("%s, before the discount") % label))
            found.append(PriceOption(full, _("%s, after the discount") % label))
        else:
            found.append(PriceOption(price, label))
    return tuple(found)


def _before_discount(price: int, percent: int) -> int | None:
    full = price * 100 // (100 - percent) // ROUNDING * ROUNDING
    fits = price < full <= limits.COST and discounted(Decimal(full), percent) == price
    return full if fits else None
