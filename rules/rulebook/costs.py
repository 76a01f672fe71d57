"""Points are printed on the card, and the choice of weapons is free."""

from decimal import Decimal

from django.utils.translation import ngettext, pgettext

from rules.army import Entry
from rules.pricing import Cost
from rules.rulebook.statlists import figures_of
from rules.text import number


def cost(entry: Entry) -> Cost:
    return Cost(Decimal(figures_of(entry).cost))


def amount(value: Decimal) -> str:
    if value % 1:
        return pgettext("a fraction", "%s points") % number(value)
    return ngettext("%d point", "%d points", int(value)) % value
