"""Marks on the cards: hulls, casualties, and flyers that have lost their pilots."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from rules.battle import _telling, common
from rules.battle._throws import roller
from rules.battle.common import only_for
from rules.battle.ids import PieceId, TrooperId, UnitId
from rules.battle.play import Order
from rules.battle.table import Impossible, Table
from rules.rulebook.play import _figures, pieces
from rules.statlist import Kind

Wound = Callable[[Table, PieceId, int], None]


def put_hull(t: Table, machine: UnitId, hull: int) -> None:
    is_first_mark = machine not in t.hull  # of a card with only a price
    wording = (
        _("%(who)s: hull %(new)d.") if is_first_mark else _("%(who)s: hull %(old)d → %(new)d.")
    )
    t.say(wording, who=t.name(machine), old=t.hull[machine], new=hull)
    t.hull[machine] = hull
    common.set_wreck(t, machine, hull == 0)


def mend(t: Table, machine: UnitId, points: int) -> None:
    put_hull(t, machine, min(_figures.armor(t, machine) + points, _figures.full_hull(t, machine)))
    if t.down[machine]:
        common.set_down(t, machine, "0")


@only_for(Kind.VEHICLE, Kind.GUN)
def set_hull(t: Table, unit: UnitId, value: str) -> None:
    put_hull(t, unit, common.mark(value, pieces.machine(t, unit).hull))


@only_for(Kind.SQUAD, trooper=True)
def set_dead(t: Table, trooper: TrooperId, value: str) -> None:
    """A tap rolls nothing, so that a second tap takes all of it back."""
    if value != "1":
        common.revive(t, trooper)
        if machine := t.seat(trooper):
            t.falling[machine] = False
    elif not t.dead[trooper] and (machine := common.kill(t, trooper)):
        t.falling[machine] = pieces.chassis(t, machine) == "flyer"


def emptied(t: Table, machine: UnitId | None, wound: Wound) -> None:
    if machine and pieces.chassis(t, machine) == "flyer":
        [roll] = t.roll(_("Crash landing"), 6, by=roller(t, machine))
        _telling.advise(
            t, _("%(who)s crash-lands: damage %(damage)d."), who=t.name(machine), damage=roll
        )
        t.falling[machine] = False
        wound(t, machine, roll)


def crashing(wound: Wound) -> Order:
    @only_for(Kind.VEHICLE)
    def crash(t: Table, unit: UnitId, _value: str) -> None:
        if not t.falling[unit]:
            raise Impossible(_("The card has no such choice."))
        t.remark(_("Its pilot is dead, so it comes down and takes a D6 of damage."))
        t.confirm(rolls=True)
        _telling.open_test(t, _("Crash landing"), t.name(unit))
        emptied(t, unit, wound)

    return crash
