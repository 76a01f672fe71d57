"""What an army pays for an entry: the card's cost or the player's own, less any discount."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from django.utils.translation import gettext as _

from rules.army import Entry
from rules.statlist import Kind
from rules.text import number

ROUNDING = 5


@dataclass(frozen=True)
class Cost:
    value: Decimal
    working: str = ""  # "6 troopers + rank 1 = 7"; empty when the cost is simply printed
    listed: Decimal | None = None  # by the card, if a discount or an own price has changed it
    reason: str = ""  # for that change


class Costing(Protocol):
    """As much of an edition as a price needs."""

    @property
    def cost(self) -> Callable[[Entry], Cost]: ...


def discounted(price: Decimal, percent: int) -> Decimal:
    """Rounded up to a multiple of 5, but never above the full price."""
    return min(price, Decimal(math.ceil(price * (100 - percent) / 100 / ROUNDING) * ROUNDING))


def price_of(edition: Costing, entry: Entry, vehicle_discount: int = 0) -> Cost:
    cost = edition.cost(entry)
    if entry.price is not None and entry.price != cost.value:
        reason = _("own price; the card says %s") % number(cost.value)
        cost = Cost(Decimal(entry.price), listed=cost.value, reason=reason)
    if entry.kind is not Kind.VEHICLE or not vehicle_discount:
        return cost
    value = discounted(cost.value, vehicle_discount)
    if value == cost.value:
        return cost
    figures = {"price": number(cost.value), "percent": vehicle_discount}
    reasons = (_("%(price)s less %(percent)d%%") % figures, cost.reason)
    return Cost(value, cost.working, cost.value, ", ".join(filter(None, reasons)))
