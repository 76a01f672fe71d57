"""Units with only a price. The player has the paper card, and is asked when a rule needs it."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from django.utils.translation import gettext as _

from rules import limits
from rules.battle import common
from rules.battle.common import only_for
from rules.battle.ids import PieceId, UnitId, row_of, unit_of
from rules.battle.play import Order
from rules.battle.table import Ask, Impossible, Table
from rules.cells import is_dash
from rules.dice import Dice
from rules.statlist import Kind

COUNTER_TOP = 20  # of a plain counter, which is more than any recorded hull


def question(t: Table, who: PieceId, name: str, label: str, widget: str, offered: str = "") -> Ask:
    unit = unit_of(who)
    return Ask(f"paper-{unit}-{name}", f"{label} · {t.name(unit)}", widget, offered)


def read_whole(typed: str, least: int, most: int) -> int:
    if not re.fullmatch("[0-9]{1,4}", typed) or not least <= int(typed) <= most:
        wording = _("Enter the figure from its card, from %(least)d to %(most)d.")
        raise ValueError(wording % {"least": least, "most": most})
    return int(typed)


def figure(
    t: Table,
    who: PieceId,
    name: str,
    label: str,
    *,
    least: int = 0,
    most: int = limits.FIGURE,
    offered: str = "",
) -> int:
    read = partial(read_whole, least=least, most=most)
    return t.from_paper(question(t, who, name, label, "number", offered), read, least)


def dice(t: Table, who: PieceId, name: str, label: str) -> Dice:
    def read(typed: str) -> Dice:
        if not typed:
            raise ValueError(_("Enter the dice from its card, like D6+2 or 2D12."))
        return Dice.parse(typed)

    return t.from_paper(question(t, who, name, label, "text"), read, Dice(1, 12))


def dice_if_any(t: Table, who: PieceId, name: str, label: str) -> Dice | None:
    def read(typed: str) -> Dice | None:
        return None if is_dash(typed) else Dice.parse(typed)

    return t.from_paper(question(t, who, name, label, "text"), read, None)


def _is_unsized(t: Table, squad: UnitId) -> bool:
    """Until its size is given, it counts as the rows of a blank card."""
    return t.has_open_size(squad) and squad not in t.size and bool(t.living(squad))


def _size_question(t: Table, squad: UnitId, least: int) -> tuple[Ask, Callable[[str], int]]:
    marked = [row_of(who) for who in t.troopers(squad) if t.dead[who] or t.seat(who)]
    read = partial(read_whole, least=max([least, *marked]), most=limits.ROWS)
    return question(t, squad, "size", _("Troopers in the squad"), "number"), read


def settle_size(t: Table, squad: UnitId, *, is_target: bool = False) -> None:
    if _is_unsized(t, squad):
        least = row_of(t.on_foot(squad)[0]) if is_target else 1  # a target has somebody on foot
        t.size[squad] = t.from_paper(*_size_question(t, squad, least), t.size[squad])


def settle_sizes(t: Table) -> None:
    for squad in t.units(Kind.SQUAD):
        settle_size(t, squad)


def settle_sizes_first(t: Table, units: Iterable[UnitId]) -> None:
    for unit in units:
        if unit in t.units(Kind.SQUAD) and _is_unsized(t, unit):
            t.size[unit] = t.first_from_paper(*_size_question(t, unit, 1))


def counting_own(order: Order) -> Order:
    """For an order that lists or counts the troopers of its own unit."""

    def counted(t: Table, unit: UnitId, value: str) -> None:
        settle_sizes_first(t, [unit])
        order(t, unit, value)

    return counted


def counting_all(order: Order) -> Order:
    """For an order that may list or count anyone's troopers."""

    def counted(t: Table, unit: UnitId, value: str) -> None:
        settle_sizes_first(t, t.units(Kind.SQUAD))
        order(t, unit, value)

    return counted


@only_for(Kind.SQUAD)
def set_size(t: Table, squad: UnitId, value: str) -> None:
    size = common.mark(value, limits.ROWS)
    if not (size and t.has_open_size(squad)):
        raise Impossible(_("The card has no such choice."))
    for who in t.troopers(squad)[size:]:
        if t.dead[who]:
            raise Impossible(_("%s is marked as a casualty. Take that back first.") % t.name(who))
        common.unseat(t, who)
        for foe in t.foes[who]:
            t.foes[foe] = [other for other in t.foes[foe] if other != who]
        t.foes[who] = []
    t.size[squad] = size
    t.say(f"{t.name(squad)}. " + _("Troopers in the squad") + f": {size}.")
