"""Shots with dice, grenades and plastic shells."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from rules._deprecation import former_names
from rules.battle import _paper, _telling, common
from rules.battle._throws import Roller, roller
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, TrooperId, UnitId, is_trooper, row_of, unit_of
from rules.battle.state import BattleState
from rules.battle.table import Table, listed
from rules.dice import Dice
from rules.edition2005 import combat, odds
from rules.edition2005.odds import Shot, Target
from rules.edition2005.play import harm
from rules.edition2005.statlists import Blast, Weapon
from rules.rulebook.play import _figures, _fire, attacks, pieces, turns, volleys
from rules.rulebook.play.volleys import Aim, Gunnery
from rules.statlist import Kind
from rules.text import fold


@only_for(Kind.SQUAD, Kind.VEHICLE, Kind.GUN)
def shoot(t: Table, unit: UnitId, _value: str) -> None:
    if t.kind(unit) is Kind.SQUAD:
        _trooper_shoots(t, unit)
    else:
        _machine_shoots(t, unit)


@only_for(Kind.SQUAD)
def grenade(t: Table, squad: UnitId, _value: str) -> None:
    troopers = t.on_foot(squad)
    able = _fire.able_to_shoot(t, sorted(troopers, key=lambda who: bool(t.seat(who))))
    who = t.pick("who", _("Throws a grenade"), t.named(troopers), default=next(iter(able), ""))
    turns.object_if_in_melee(t, who)
    turns.do(t, who, "shoot")
    _grenade(t, who)


def _trooper_shoots(t: Table, squad: UnitId) -> None:
    def option(who: TrooperId) -> tuple[TrooperId, str]:
        man = pieces.trooper(t, who)
        arms = (
            f" · {man.range.as_range()} / {man.power.as_power()}" if man.range and man.power else ""
        )
        return who, _("Trooper") + f" {row_of(who)}{arms}"

    able = [who for who in t.on_foot(squad) if pieces.trooper(t, who).power or t.option("grenades")]
    able = _fire.able_to_shoot(t, sorted(able, key=lambda who: not pieces.trooper(t, who).power))
    who = t.pick(
        "who", _("Who fires"), list(map(option, able)), lacking=_("It has nothing to shoot with.")
    )
    man = pieces.trooper(t, who)
    turns.object_if_in_melee(t, who)
    if not man.power or (t.option("grenades") and t.flag("grenade", _("Throws a grenade"))):
        turns.do(t, who, "shoot")
        _grenade(t, who)
        return
    aimed = t.option("aiming") and t.flag("aimed", _("Aims"))
    turns.do(t, who, turns.WHOLE if aimed else "shoot")
    t.object_if(t.option("plastic"), _("With plastic shells, troopers' own weapons do not fire."))
    _shoot(t, who, roller(t, who), Shot(man.range, man.power, aimed))


def _machine_shoots(t: Table, unit: UnitId) -> None:
    fired = t.fired[unit]
    if t.is_price_only(unit) and t.option("plastic"):
        attacks.declare_weapon(t, unit, len(fired) + 1)
        _plastic(t, unit, None)
        return
    guns = {n: weapon for n, weapon in pieces.weapons(t, unit).items() if weapon.power}
    options = [
        (str(n), _label(guns[n]) + (" · " + _("has fired") if n in fired else ""))
        for n in sorted(guns, key=lambda n: n in fired)
    ]
    chosen = int(t.pick("weapon", _("Fires"), options, lacking=_("It has nothing to shoot with.")))
    weapon = guns[chosen]
    attacks.declare_weapon(t, unit, chosen)
    if t.option("plastic"):
        _plastic(t, unit, weapon)
    elif weapon.power:
        _spend(t, unit, combat.ammo_cost(weapon.power))
        blast = weapon.blast if t.option("blasts") else None
        by = roller(t, unit, str(weapon.name))
        _shoot(t, unit, by, Shot(weapon.range, weapon.power, blast=blast))


def _label(weapon: Weapon) -> str:
    dice = (
        f"{weapon.range.as_range()} / {weapon.power.as_power()}"
        if weapon.range and weapon.power
        else ""
    )
    return f"{weapon.name} · {dice}"


def _spend(t: Table, unit: UnitId, cost: int) -> None:
    if t.option("ammo") and not t.is_price_only(unit):
        left = t.ammo[unit]
        t.object_if(
            left < cost,
            _("The shot takes %(cost)d ammo, and %(left)d is left."),
            cost=cost,
            left=left,
        )
        common.set_ammo(t, unit, left - cost)


def _aim(t: Table, shooter: PieceId) -> tuple[PieceId, Target, Decimal, int]:
    last = _fire.last_target(t, unit_of(shooter))
    target = common.pick_target(t, common.enemies(t, t.owner(shooter)), last)
    if target == UNLISTED:
        figures = Target("trooper", (t.number("armor", _("Armor or hull"), 3),))
    else:
        figures = _figures.as_target(t, target)
    options = [(str(cover), str(name)) for cover, name in combat.COVER_NAMES.items()]
    return target, figures, t.distance(), int(t.pick("cover", _("Cover"), options, chips=True))


def _shoot(t: Table, shooter: PieceId, by: Roller, shot: Shot) -> None:
    target, figures, distance, cover = _aim(t, shooter)
    _fire.forecast(t, odds.RESOLUTION, [shot], figures, distance, cover)
    t.confirm(rolls=True)
    t.say(_("%(who)s fires at %(target)s."), who=by, target=common.target_name(t, target))
    _telling.open_attack(t, by, common.target_name(t, target))
    _resolve(t, shot, Aim(target, distance, cover, figures.armors[0]))


def _resolve(t: Table, shot: Shot, aim: Aim) -> bool:
    assert shot.range
    rolls = t.roll(_("Range"), shot.range.faces, shot.range.count)
    carried = combat.reach(sum(rolls), shot.range, aimed=shot.aimed)
    dice = shot.range.as_range() + (" ×2" if shot.aimed else "")
    if not volleys.carries(t, dice, rolls, carried, aim.distance):
        return False
    armor = aim.armor if aim.target == UNLISTED else _figures.armor(t, aim.target)
    _strike(t, aim.target, shot.power, armor, aim.cover)
    if shot.blast:
        _blast(t, shot.blast, spared=aim.target)
    return True


def _strike(t: Table, target: PieceId, power: Dice, armor: int, cover: int = 0) -> None:
    rolls = t.roll(_("Power"), power.faces, power.count)
    damage = combat.damage(rolls, power, armor, cover)
    _telling.judge_power(t, [combat.wounds(roll, power, armor, cover) for roll in rolls])
    t.report.unlisted_damage += damage if target == UNLISTED else 0
    wording = _("Power %(dice)s: %(rolls)s against armor %(armor)d, damage %(damage)d.")
    t.say(wording, dice=power.as_power(), rolls=listed(rolls), armor=armor + cover, damage=damage)
    harm.wound(t, target, damage)


def _blast(t: Table, blast: Blast, *, spared: PieceId, caught: tuple[str, ...] = ()) -> None:
    _paper.settle_sizes(t)
    everyone = [who for who in t.pieces() if who != spared]
    for who in attacks.caught_in_blast(t, blast.radius, everyone, caught, spared):
        _fire.blast_catches(t, who)
        _strike(t, who, blast.power, _figures.armor(t, who))


def _grenade(t: Table, thrower: TrooperId) -> None:
    target, figures, distance, cover = _aim(t, thrower)
    _fire.forecast(t, odds.RESOLUTION, [Shot(None, combat.GRENADE)], figures, distance, cover)
    t.forecast(_("Kills the thrower"), odds.thrower_risk(_figures.armor(t, thrower)))
    t.confirm(rolls=True)
    _fire.open_throw(t, thrower, target)
    [roll] = t.roll(_("Grenade"), 6)
    _fire.grenade_lands(t, thrower, roll, distance)
    if combat.grenade_catches(roll, distance):
        _fire.blast_catches(t, target)
        _strike(t, target, combat.GRENADE, figures.armors[0], cover)
    caught = (thrower,) if combat.grenade_catches(roll, Decimal(0)) else ()
    _blast(
        t, Blast(radius=combat.GRENADE_RADIUS, power=combat.GRENADE), spared=target, caught=caught
    )


def _shells_for(weapon: Weapon) -> set[str]:
    """A card that does not say what a launcher takes is judged by its name."""
    if weapon.launches:
        return {"shell", weapon.launches}
    name = fold(f"{weapon.name.ru} {weapon.name.en}")
    marks = {"mine": ("миномет", "mortar"), "rocket": ("ракет", "rocket")}
    return {"shell", *(shell for shell, words in marks.items() if any(w in name for w in words))}


def _plastic(t: Table, unit: UnitId, weapon: Weapon | None) -> None:
    shells = harm.shell_names()
    shell = t.pick("shell", _("Plastic shells"), list(shells.items()), chips=True)
    wording = _("Mines are for mortars only, and rockets for rocket launchers.")
    t.object_if(weapon and shell not in _shells_for(weapon), wording)
    _spend(t, unit, combat.SHELLS[shell])
    # A shell goes where it will, so it may hit anyone.
    own = [who for who in t.pieces(t.owner(unit)) if who != unit]
    target = common.pick_target(t, [*common.enemies(t, t.owner(unit)), *own])
    fell = _("Hit: he fell or leans") if is_trooper(target) else _("Hit: it fell")
    outcomes = {"miss": _("A miss."), "stands": _("Hit: still standing"), "falls": fell}
    outcome = t.pick("outcome", _("What the shell did"), list(outcomes.items()), chips=True)
    t.confirm(rolls=outcome != "miss")
    t.say(_("%(who)s fires at %(target)s."), who=t.name(unit), target=common.target_name(t, target))
    t.say(f"{shells[shell]}. {outcomes[outcome]}")
    _telling.open_attack(t, roller(t, unit), common.target_name(t, target))
    _telling.add_to_headline(t, outcomes[outcome])
    if outcome != "miss":
        harm.plastic_hit(t, target, combat.SHELLS[shell], fell=outcome == "falls")


def _load(t: Table, unit: UnitId, weapon: int) -> None:
    power = pieces.weapons(t, unit)[weapon].power
    _spend(t, unit, combat.ammo_cost(power) if power else 0)


def _affords(board: BattleState, unit: UnitId, weapons: Sequence[int]) -> bool:
    powers = (pieces.weapons(board, unit)[weapon].power for weapon in weapons)
    cost = sum(combat.ammo_cost(power) for power in powers if power)
    return not board.option("ammo") or cost <= board.ammo[unit]


GUNNERY = Gunnery(
    resolution=odds.RESOLUTION,
    covers=combat.COVER_NAMES,
    step=5,
    load=_load,
    fire=_resolve,
    is_empty=lambda board, unit, weapon: not _affords(board, unit, [weapon]),
    affords=_affords,
)


if not TYPE_CHECKING:
    __getattr__ = former_names(__name__, forecast="rules.rulebook.play.attacks.forecast")
