"""What an army pays for an entry: the card's cost or the player's own, less any discount."""

import math
from decimal import Decimal

from django.utils.translation import gettext as _

from rules.army import Entry
from rules.edition import Cost, Edition
from rules.statlist import Kind
from rules.text import number

ROUNDING = 5


def discounted(price: Decimal, percent: int) -> Decimal:
    """Rounded up to a multiple of 5, but never above the full price."""
    return min(price, Decimal(math.ceil(price * (100 - percent) / 100 / ROUNDING) * ROUNDING))


def price_of(edition: Edition, entry: Entry, vehicle_discount: int = 0) -> Cost:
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
