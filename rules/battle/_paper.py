"""Units with only a price. The player has the paper card, and is asked when a rule needs it."""

import re
from functools import partial

from django.utils.translation import gettext as _

from rules import limits
from rules.battle import common
from rules.battle.common import only_for
from rules.battle.ids import PieceId, UnitId, row_of, unit_of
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


def settle_size(t: Table, squad: UnitId, *, is_target: bool = False) -> None:
    """Until then a squad that does not say counts as the rows of a blank card."""
    if t.has_open_size(squad) and squad not in t.size:
        # Those already marked are there, and a target has somebody on foot.
        marked = [who for who in t.troopers(squad) if t.dead[who] or t.seat(who)]
        t.size[squad] = figure(
            t,
            squad,
            "size",
            _("Troopers in the squad"),
            least=max(map(row_of, marked + t.on_foot(squad)[:1] * is_target), default=1),
            most=limits.ROWS,
            offered=str(t.size[squad]),
        )


@only_for(Kind.SQUAD)
def set_size(t: Table, squad: UnitId, value: str) -> None:
    size = common.mark(value, limits.ROWS)
    if not (size and t.has_open_size(squad)):
        raise Impossible(_("The card has no such choice."))
    for who in t.troopers(squad)[size:]:
        common.unseat(t, who)
    t.size[squad] = size
    t.say(f"{t.name(squad)}. " + _("Troopers in the squad") + f": {size}.")


@only_for(Kind.VEHICLE, Kind.GUN)
def set_wreck(t: Table, machine: UnitId, value: str) -> None:
    """For a counter that counts up, and so has no last mark."""
    if not t.is_price_only(machine):
        raise Impossible(_("The card has no such choice."))
    if t.is_wreck(machine) and value != "1":
        t.say(_("%(who)s is back."), who=t.name(machine))
    common.set_wreck(t, machine, value == "1")
