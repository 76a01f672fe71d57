"""A hero's lives, and the weapon in his hands."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.common import only_for
from rules.battle.ids import TrooperId, UnitId
from rules.battle.play import Status
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.rulebook.play import _arms, hulls, pieces
from rules.statlist import Kind


def put_lives(t: Table, who: TrooperId, left: int) -> None:
    """His wounds stay as they were when he falls, so that bringing him back undoes just that."""
    if pieces.full_lives(t, who) > 1:
        wording = _("%(who)s: lives %(old)d → %(new)d.")
        t.say(wording, who=t.name(who), old=pieces.lives(t, who), new=left)
    if left:
        t.wounds[who] = pieces.full_lives(t, who) - left


@only_for(Kind.SQUAD, Kind.VEHICLE, Kind.GUN)
def set_gauge(t: Table, unit: UnitId, value: str) -> None:
    """A hero's lives, or a machine's hull."""
    if t.kind(unit) is not Kind.SQUAD:
        hulls.set_hull(t, unit, value)
        return
    if (full := pieces.full_lives(t, unit)) == 1:
        raise Impossible(_("The card has no such choice."))
    [who], left = t.troopers(unit), common.mark(value, full)
    put_lives(t, who, left)
    if t.dead[who] != (not left):
        hulls.set_dead(t, who, "0" if left else "1")


def with_lives_and_weapon(board: BattleState, unit: UnitId, found: Status) -> Status:
    who = board.troopers(unit)[0]
    if pieces.full_lives(board, unit) > 1:
        found = replace(found, gauge=pieces.lives(board, who))
    weapons = pieces.hand_weapons(board, who)
    if len(weapons) < 2 or not found.orders:
        return found
    if held := board.holding[who]:
        figures = {"weapon": weapons[held].name, "swaps": _arms.swaps_left(board, who)}
        fact, label = _("Holds: %(weapon)s. Swaps left: %(swaps)d.") % figures, _("Swap weapon")
    else:
        fact, label = _("He has yet to choose his weapon."), _("Choose weapon")
    return replace(found, orders=[("wield", label), *found.orders], facts=[fact, *found.facts])
