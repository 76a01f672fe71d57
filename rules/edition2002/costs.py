"""Army rating, and the action points that follow from it."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.army import Entry
from rules.card import Stat
from rules.edition2002.statlists import Gun, Squad, Vehicle, figures_of
from rules.lines import Line
from rules.pricing import Cost
from rules.statlist import Kind
from rules.text import number


def cost(entry: Entry) -> Cost:
    figures = figures_of(entry)
    match figures:
        case None:
            value = Decimal(entry.plates) / 2
            terms = ngettext("%d plate", "%d plates", entry.plates) % entry.plates + " × ½"
        case Squad():
            count = len(entry.fielded)
            value = Decimal(count + figures.rank)
            terms = ngettext("%d trooper", "%d troopers", count) % count
            terms += " + " + _("rank %d") % figures.rank
        case Vehicle() if extra := figures.bonus(entry.mounted).rank:
            value = Decimal(figures.rank + extra)
            terms = _("rank %d") % figures.rank + " + " + _("equipment %d") % extra
        case Vehicle() | Gun():
            return Cost(Decimal(figures.rank), _("rank %d") % figures.rank)
    return Cost(value, f"{terms} = {number(value)}")


def amount(value: Decimal) -> str:
    return _("%s rating") % number(value)


def move_cost(troopers: int) -> int:
    """1 for 1–2 troopers, 2 for 3–6, 3 for 7–14, and so on."""
    return (troopers + 1).bit_length() - 1


def army_facts(total: Decimal) -> list[Stat]:
    return [Stat(_("Action points a round"), _("D12 + %d") % int(total))]


def line_facts(line: Line) -> list[Stat]:
    if line.entry.kind is not Kind.SQUAD:
        return []
    return [Stat(_("Move, AP"), str(move_cost(len(line.on_foot))))]
