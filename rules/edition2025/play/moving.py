"""Moving, withdrawing from melee, and ramming."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.battle import _telling, common
from rules.battle._report import troopers_of
from rules.battle._throws import roller
from rules.battle.common import only_for
from rules.battle.ids import PieceId, UnitId, is_trooper, unit_of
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
    if engaged:
        t.report.headline = _("Withdrawal") + f": {t.name(unit)}"
        for wording, is_free in ((_("Out of melee: %s."), True), (_("Still in melee: %s."), False)):
            if men := [who for who in engaged if (who in moved) == is_free]:
                t.report.advice.append(wording % troopers_of(t, unit, men))
    for who in moved:
        turns.disengage(t, who)
    if moved:
        t.say(_("%(who)s moves."), who=t.name(moved[0] if len(moved) == 1 else unit))


def _withdraws(t: Table, who: PieceId) -> bool:
    [roll] = t.roll(_("Withdrawal"), 12, by=roller(t, who))
    gets_away = combat.withdraws(roll)
    t.judge(pgettext("a die", "leaves") if gets_away else pgettext("a die", "stays"), gets_away)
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
    squads = dict.fromkeys(map(unit_of, victims))
    _telling.open_attack(t, roller(t, unit), ", ".join(map(t.name, squads)), _("Ram"))
    for who in victims:
        [roll] = t.roll(_("Ram"), 6, by=roller(t, who))
        _telling.judge_life(t, lives=combat.dodges_ram(roll))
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
    for squad in squads:
        if leaping := [who for who in victims if unit_of(who) == squad and not t.dead[who]]:
            t.report.advice.append(_("Move a step aside: %s.") % troopers_of(t, squad, leaping))
    panic.test_all(t)
