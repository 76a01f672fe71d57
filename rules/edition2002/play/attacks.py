"""A trooper's shot, and plastic shells."""

from django.utils.translation import gettext as _

from rules import limits
from rules.battle import _telling, common
from rules.battle._throws import roller
from rules.battle.common import only_for
from rules.battle.ids import (
    UNLISTED,
    PieceId,
    TrooperId,
    UnitId,
    home_side,
    is_trooper,
    row_of,
    unit_of,
)
from rules.battle.table import Table
from rules.edition2002 import combat, odds
from rules.edition2002.play import _figures, harm, pieces, turns
from rules.layout import COLUMNS
from rules.statlist import Kind

SHOTS_A_TROOPER = 2


def pick_facing(t: Table, vehicle: UnitId, name: str = "facing") -> int:
    options = [(facing, str(COLUMNS[facing])) for facing in combat.FACINGS]
    facing = t.pick(name, _("Facing") + f": {t.name(vehicle)}", options, chips=True)
    return _figures.facing_armor(t, vehicle, facing)


@only_for(Kind.SQUAD, Kind.VEHICLE, Kind.GUN)
def shoot(t: Table, unit: UnitId, _value: str) -> None:
    if t.kind(unit) is Kind.SQUAD:
        _trooper_shoots(t, unit)
    else:
        _shell(t, unit)


def _shooter(t: Table, who: TrooperId) -> str:
    if t.is_price_only(who):
        return _("Trooper") + f" {row_of(who)}"
    man = pieces.trooper(t, who)
    figures = {_("Trooper"): row_of(who), _("Range"): man.range, _("Firepower"): man.firepower}
    return " · ".join(f"{label} {figure}" for label, figure in figures.items())


def _declare(t: Table, who: TrooperId, firepower: int | None = None) -> None:
    """Without his `firepower`, it goes by his card, and asks nothing."""
    if firepower is None:
        firepower = 0 if t.is_price_only(who) else pieces.trooper(t, who).firepower or 0
    turns.give(t, pieces.formation_of(t, who), f"shoot {who}", firepower, SHOTS_A_TROOPER)


def _trooper_shoots(t: Table, squad: UnitId) -> None:
    armed = [
        who for who in t.on_foot(squad) if t.is_price_only(who) or pieces.trooper(t, who).armed
    ]
    armed = t.least_opposed(armed, lambda who: _declare(t, who))
    who = t.pick(
        "who",
        _("Who fires"),
        [(who, _shooter(t, who)) for who in armed],
        lacking=_("It has nothing to shoot with."),
    )
    reach, firepower = (_figures.of_trooper(t, who, column) for column in ("range", "firepower"))
    _declare(t, who, firepower)
    target = common.pick_target(
        t, [e for e in common.enemies(t, home_side(who)) if t.kind(e) is not Kind.GUN]
    )
    if target == UNLISTED:
        armor = t.number("armor", _("Armor"), 1)
    elif is_trooper(target):
        armor = _figures.of_trooper(t, target, "armor")
    else:
        armor = pick_facing(t, target)
    usual = 5 if t.is_price_only(who) else min(reach, 5) or 1
    t.object_if(
        not combat.in_range(reach, t.distance(usual)),
        _("His range is %(steps)d steps."),
        steps=reach,
    )
    t.forecast(_("Chance to damage"), odds.shot(firepower, armor).chance())
    t.confirm(rolls=True)

    t.say(_("%(who)s fires at %(target)s."), who=t.name(who), target=common.target_name(t, target))
    _telling.open_attack(t, roller(t, who), common.target_name(t, target))
    [roll] = t.roll(_("Attacker"), combat.DIE)
    [against] = t.roll(_("Defender"), combat.DIE, by=roller(t, target))
    hit = combat.shot_hits(roll, firepower, against, armor)
    _telling.judge_contest(t, roll + firepower, against + armor, attacker_wins=hit)
    t.report.unlisted_damage += hit and target == UNLISTED
    wording = _("%(attack)s against %(defence)s, damage %(damage)d.")
    t.say(wording, attack=f"({roll}) + {firepower}", defence=f"({against}) + {armor}", damage=hit)
    if hit and is_trooper(target):
        common.kill(t, target)
    elif hit and target != UNLISTED:
        harm.damage(t, unit_of(target), 1)


def _shell(t: Table, unit: UnitId) -> None:
    name, side, rate = t.name(unit), t.owner(unit), limits.FIGURE
    if not t.is_price_only(unit):
        rate = pieces.machine(t, unit).fire_rate + pieces.bonus(t, unit).fire_rate
    turns.give(t, unit, "shoot", _figures.action_cost(t, unit, "shot_cost"), rate)
    short = t.kind(unit) is Kind.GUN and len(t.crew(unit)) < t.line(unit).crew_need.count
    t.object_if(short, _("%(who)s is short of crew."), who=name)
    if (left := t.ammo.get(unit)) is not None:
        wording = _("The shot takes %(cost)d ammo, and %(left)d is left.")
        t.object_if(not left, wording, cost=1, left=left)
        common.set_ammo(t, unit, left - 1)
    t.remark(_("Machines always fire plastic. Mortars only lob."))
    own = [who for who in t.pieces(side) if who != unit]
    target = common.pick_target(t, [*common.enemies(t, side), *own])
    outcomes = {
        "miss": _("A miss."),
        "stands": _("Hit: still standing"),
        "falls": _("Hit: it fell"),
    }
    if is_trooper(target):
        outcomes |= {"falls": _("Hit: he fell"), "leans": _("Hit: he leans")}
    outcome = t.pick("outcome", _("What the shell did"), list(outcomes.items()), chips=True)
    large = (
        target != UNLISTED
        and t.kind(target) is Kind.VEHICLE
        and t.flag("large", _("A large mortar shell"))
    )
    t.confirm(rolls=outcome == "leans")
    t.say(_("%(who)s fires at %(target)s."), who=name, target=common.target_name(t, target))
    t.say(outcomes[outcome])
    _telling.open_attack(t, roller(t, unit), common.target_name(t, target))
    _telling.add_to_headline(t, outcomes[outcome])
    t.report.is_attack = target != UNLISTED  # what that one lost is not known here
    if outcome != "miss" and target != UNLISTED:
        _land(t, target, outcome, large)


@only_for(Kind.VEHICLE, Kind.GUN)
def take_hit(t: Table, unit: UnitId, _value: str) -> None:
    """A shell from an enemy that the battle does not track."""
    fell = t.flag("fell", _("Hit: it fell"))
    large = t.kind(unit) is Kind.VEHICLE and t.flag("large", _("A large mortar shell"))
    t.confirm()
    _telling.open_test(t, _("Take damage"), t.name(unit))
    _land(t, unit, "falls" if fell else "stands", large)


def _land(t: Table, target: PieceId, outcome: str, large: bool) -> None:
    if is_trooper(target):
        if outcome == "falls":
            common.kill(t, target)
        elif outcome == "leans":
            harm.save(t, [target], combat.LEANING_SAVE)
        return
    if outcome == "falls":
        common.set_down(t, target, "1")
    if t.kind(target) is Kind.GUN:
        t.stunned[target] = True
        t.say(_("%(who)s misses its next activation."), who=t.name(target))
    else:
        harm.damage(t, target, combat.shell_damage(large=large, down=bool(t.down[target])))
