"""Moving, withdrawing from melee, and ramming."""

from django.utils.translation import gettext as _

from rules.battle import common
from rules.battle.common import only_for
from rules.battle.ids import PieceId, UnitId, is_trooper
from rules.battle.table import Impossible, Table
from rules.edition2025 import combat
from rules.edition2025.play import panic
from rules.rulebook.play import pieces, turns
from rules.statlist import Kind


@only_for(Kind.SQUAD, Kind.VEHICLE)
def move(t: Table, unit: UnitId, _value: str) -> None:
    movers = turns.declare_move(t, unit)
    engaged = [who for who in movers if is_trooper(who) and turns.is_in_melee(t, who)]
    if engaged:
        t.remark(_("A trooper leaves melee on 9 or more on a D12."))
    t.confirm(rolls=bool(engaged))
    moved = [who for who in movers if who not in engaged or _withdraws(t, who)]
    for who in moved:
        turns.disengage(t, who)
    if moved:
        t.say(_("%(who)s moves."), who=t.name(moved[0] if len(moved) == 1 else unit))


def _withdraws(t: Table, who: PieceId) -> bool:
    [roll] = t.roll(_("Withdrawal"), 12)
    gets_away = combat.withdraws(roll)
    wording = (
        _("%(who)s gets away: %(roll)d.") if gets_away else _("%(who)s stays in melee: %(roll)d.")
    )
    t.say(wording, who=t.name(who), roll=roll)
    return gets_away


@only_for(Kind.VEHICLE)
def ram(t: Table, unit: UnitId, _value: str) -> None:
    """Part of the vehicle's move, and in place of its fight."""
    t.object_if(pieces.chassis(t, unit) == "flyer", _("Only a ground vehicle can ram."))
    if "move" not in t.deeds[unit]:
        turns.declare_move(t, unit)
    turns.do(t, unit, "fight")
    troopers = [who for side in t.others(t.owner(unit)) for who in t.infantry(side)]
    if not troopers:
        raise Impossible(_("There is nobody to choose."))
    victims = t.picks("victims", _("Troopers in its path"), t.named(troopers))
    t.require(victims, _("Choose at least one."))
    t.confirm(rolls=True)
    turns.disengage(t, unit)
    for who in victims:
        [roll] = t.roll(_("Ram"), 6)
        t.say(
            _("%(vehicle)s rams %(who)s: %(roll)d."),
            vehicle=t.name(unit),
            who=t.name(who),
            roll=roll,
        )
        if combat.dodges_ram(roll):
            t.say(_("He leaps a step aside."))
        else:
            common.kill(t, who)
    panic.test_all(t)
