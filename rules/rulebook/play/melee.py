"""Hand to hand."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from rules.battle import _telling, common
from rules.battle._throws import Roller, roller
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, UnitId, is_trooper
from rules.battle.play import Order
from rules.battle.table import Table, listed
from rules.rulebook import combat
from rules.rulebook.odds import Resolution, Target
from rules.rulebook.play import _arms, _figures, attacks, pieces, turns
from rules.rulebook.play.hulls import Wound
from rules.statlist import Kind


def fighting(
    resolution: Resolution,
    wound: Wound,
    *,
    has_support: bool = False,
    aftermath: Callable[[Table], None] = lambda t: None,
) -> Order:
    @only_for(Kind.SQUAD, Kind.VEHICLE)
    def fight(t: Table, unit: UnitId, _value: str) -> None:
        who = _attacker(t, unit)
        target = _target(t, who)
        rear = t.flag("rear", _("From behind"))
        attack = _trooper(t, who) if is_trooper(who) else _vehicle(t, who)
        defence, passive, figures = _defence(t, target, rear)
        ours, theirs = _supporters(t, who, target) if has_support else ([], [])
        attack += sum(_trooper(t, x) if is_trooper(x) else _figures.armor(t, x) for x in ours)
        defence += sum(_figures.armor(t, x) for x in theirs)
        passive = passive and not theirs
        harm = resolution.melee(attack, defence, figures, rear=rear, passive=passive)
        attacks.forecast(t, harm, figures, _("No chance: even a 6 cannot beat its defence"))
        t.confirm(rolls=True)

        t.say(
            _("%(who)s attacks %(target)s."), who=t.name(who), target=common.target_name(t, target)
        )
        _telling.open_attack(t, roller(t, who), common.target_name(t, target), _("Melee"))
        damage = _roll(t, attack, defence, None if passive else roller(t, target), rear=rear)
        t.report.unlisted_damage += damage if target == UNLISTED else 0
        wound(t, target, damage)
        for attacker in (who, *ours) if target != UNLISTED else ():
            for defender in (target, *theirs):
                t.foes[attacker] = [*t.foes[attacker], defender]
                t.foes[defender] = [*t.foes[defender], attacker]
        aftermath(t)

    return fight


def _attacker(t: Table, unit: UnitId) -> PieceId:
    who: PieceId = unit
    if t.kind(unit) is Kind.SQUAD:
        troopers = t.on_foot(unit)
        engaged_first = sorted(troopers, key=lambda man: not turns.is_in_melee(t, man))
        able = t.least_opposed(engaged_first, lambda man: turns.do(t, man, "fight"))
        who = t.pick("who", _("Attacker"), t.named(troopers), default=next(iter(able), ""))
    turns.do(t, who, "fight")
    t.object_if(
        pieces.chassis(t, who) == "flyer", _("A flyer gets a second move instead of a fight.")
    )
    return who


def _target(t: Table, who: PieceId) -> PieceId:
    """It opens on one that he is fighting already, and never on a flyer."""
    enemies = common.enemies(t, t.owner(who))
    likeliest = sorted(enemies, key=lambda x: (pieces.is_in_the_air(t, x), x not in t.foes[who]))
    return common.pick_target(t, enemies, default=next(iter(likeliest), ""))


def _supporters(t: Table, who: PieceId, target: PieceId) -> tuple[list[PieceId], list[PieceId]]:
    """Others in contact, on each side. Every attacker spends his fight."""

    def beside(piece: PieceId) -> list[tuple[PieceId, str]]:
        others = t.pieces(t.owner(piece)) if piece != UNLISTED else []
        able = (
            x for x in others if is_trooper(x) or (t.pilot(x) and not pieces.is_in_the_air(t, x))
        )
        return t.named(x for x in able if x != piece)

    ours = t.picks("support", _("Supporting the attack"), beside(who), folded=True)
    for each in ours:
        wording = _("%(who)s has done that already this round.")
        t.object_if("fight" in t.deeds[each], wording, who=t.name(each))
        t.object_if(t.panicking[each], _("%(who)s is running in panic."), who=t.name(each))
        t.deeds[each] = [*t.deeds[each], "fight"]
    return ours, t.picks("defenders", _("Supporting the defence"), beside(target), folded=True)


def _roll(t: Table, attack: int, defence: int, defender: Roller | None, *, rear: bool) -> int:
    """A gun or an empty vehicle has no `defender` to roll for it."""
    rolls = t.roll(_("Attacker"), 6, 2 if rear else 1)
    [against] = t.roll(_("Defender"), 6, by=defender) if defender else [0]
    damage = combat.melee_damage(rolls, attack, against, defence)
    if defender:
        _telling.judge_contest(t, max(rolls) + attack, against + defence, attacker_wins=damage > 0)
    else:
        wins = (damage > 0 and die == max(rolls) for die in rolls)
        t.judge(_telling.total_of(max(rolls) + attack), *wins)
    t.say(
        _("%(attack)s against %(defence)s, damage %(damage)d."),
        attack=f"({listed(rolls)}) + {attack}",
        defence=f"({against}) + {defence}" if defender else defence,
        damage=damage,
    )
    return damage


def _trooper(t: Table, who: PieceId) -> int:
    _arms.take_up(t, who, to_shoot=False)
    return _figures.melee(t, who)


def _vehicle(t: Table, unit: UnitId, *, from_behind: bool = False) -> int:
    hull, weapons = _figures.armor(t, unit), 0 if from_behind else _figures.melee(t, unit)
    return combat.vehicle_melee(hull, weapons, from_behind=from_behind)


def _defence(t: Table, target: PieceId, rear: bool) -> tuple[int, bool, Target]:
    """What it adds to its die, whether it rolls none, and what it is."""
    if target == UNLISTED:
        defence = t.number("defence", _("Adds to the die"), 3)
        return (
            defence,
            t.flag("passive", _("Rolls no die: a gun or an empty vehicle")),
            Target("trooper", (0,)),
        )
    figures = _figures.as_target(t, target)
    if is_trooper(target) or not t.pilot(target):
        return _figures.armor(t, target), not is_trooper(target), figures
    t.object_if(figures.kind == "flyer", _("A flyer can be fought only while it has no pilot."))
    return _vehicle(t, target, from_behind=rear), False, figures
