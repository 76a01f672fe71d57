"""Shots, blasts, grenades, and an ammo track for each weapon."""

from decimal import Decimal

from django.utils.translation import gettext as _

from rules.battle import _paper, _telling, common
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, UnitId
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.dice import Dice
from rules.edition2025 import combat, odds
from rules.edition2025.play import _zones, harm, panic
from rules.edition2025.statlists import Machine
from rules.rulebook._wording import thrower_fate
from rules.rulebook.combat import GRENADE, GRENADE_RADIUS, grenade_catches, hits
from rules.rulebook.odds import Shot, Target
from rules.rulebook.play import _figures, _fire, attacks, pieces, turns, volleys
from rules.rulebook.play.volleys import Aim, Gunnery
from rules.statlist import Kind
from rules.text import number


def tracks(board: BattleState, unit: UnitId) -> dict[int, int]:
    """The ammo that is left, by arsenal number."""
    return {n: full - board.spent[unit].count(n) for n, full in _full_tracks(board, unit).items()}


def _full_tracks(board: BattleState, unit: UnitId) -> dict[int, int]:
    machine = pieces.machine(board, unit)
    arsenal = machine.arsenal if isinstance(machine, Machine) else ()
    return {n: weapon.ammo for n, weapon in enumerate(arsenal, 1) if weapon.ammo}


def _put_track(t: Table, unit: UnitId, weapon: int, left: int) -> None:
    name = f"{t.name(unit)}, {pieces.weapons(t, unit)[weapon].name}"
    t.say(_("%(who)s: ammo %(old)d → %(new)d."), who=name, old=tracks(t, unit)[weapon], new=left)
    others = [n for n in t.spent[unit] if n != weapon]
    t.spent[unit] = sorted(others + [weapon] * (_full_tracks(t, unit)[weapon] - left))


@only_for(Kind.VEHICLE, Kind.GUN)
def set_track(t: Table, unit: UnitId, value: str) -> None:
    """A value of 2=4 leaves the second weapon four shots."""
    (box, _sign, left), full = value.partition("="), _full_tracks(t, unit)
    if box not in map(str, full):
        raise Impossible(_("The card has no such choice."))
    _put_track(t, unit, int(box), common.mark(left, full[int(box)]))


@only_for(Kind.VEHICLE, Kind.GUN)
def set_shared_ammo(t: Table, unit: UnitId, value: str) -> None:
    machine = pieces.machine(t, unit)
    if not (isinstance(machine, Machine) and machine.shared_ammo):
        raise Impossible(_("The card has no such choice."))
    common.set_ammo(t, unit, common.mark(value, machine.shared_ammo))


def _load(t: Table, unit: UnitId, weapon: int) -> None:
    if (left := tracks(t, unit).get(weapon)) is None:
        _telling.advise(
            t, _("No rule says what this takes from the shared ammo. Mark it yourself.")
        )
        return
    t.object_if(
        not left, _("The shot takes %(cost)d ammo, and %(left)d is left."), cost=1, left=left
    )
    _put_track(t, unit, weapon, max(left - 1, 0))


def _resolve(t: Table, shot: Shot, aim: Aim) -> bool:
    assert shot.range
    rolls, target = t.roll(_("Range"), shot.range.faces, shot.range.count), aim.target
    dice = shot.range.as_range() + (f" −{aim.cover}" if aim.cover else "")
    singly = [hits(combat.reach([roll], shot.range, aim.cover), aim.distance) for roll in rolls]
    carried = combat.reach(rolls, shot.range, aim.cover)
    if not volleys.carries(t, dice, rolls, carried, aim.distance, singly):
        return False
    pilot = harm.pilot_of(t, target)
    damage = harm.strike(t, target, shot.power, aim.armor)
    if blast := shot.blast:
        if target == UNLISTED or target in t.pieces():
            _fire.blast_catches(t, target)
            damage += harm.strike(t, target, blast.power, aim.armor)
        _paper.settle_sizes(t)
        others = (who for who in t.pieces() if who != target)
        _explode(t, attacks.caught_in_blast(t, blast.radius, others, near=target), blast.power)
    if pilot and damage and not t.dead[pilot]:
        harm.test_pilot(t, pilot, UnitId(target))
    return True


def _explode(t: Table, victims: list[PieceId], power: Dice) -> None:
    for who in victims:
        _fire.blast_catches(t, who)
        pilot = t.pilot(who)
        if harm.strike(t, who, power) and pilot:
            harm.test_pilot(t, pilot, UnitId(who))


@only_for(Kind.SQUAD)
def grenade(t: Table, squad: UnitId, _value: str) -> None:
    troopers = t.on_foot(squad)
    best_first = sorted(troopers, key=lambda x: (bool(t.seat(x)), -pieces.trooper(t, x).rank))
    able = _fire.able_to_shoot(t, best_first)
    thrower = t.pick("who", _("Throws a grenade"), t.named(troopers), default=next(iter(able), ""))
    turns.object_if_in_melee(t, thrower)
    turns.do(t, thrower, "shoot")
    t.object_if(t.threw_grenade[squad], _("A squad has one grenade for the whole game."))
    grounded = [who for who in t.pieces() if not pieces.is_in_the_air(t, who)]
    enemies = (who for who in grounded if t.owner(who) != t.owner(squad))
    target = common.pick_target(t, enemies, _fire.last_target(t, squad))
    distance, rank = t.distance(3), _figures.rank(t, thrower)
    if target == UNLISTED:
        figures = Target("trooper", (t.number("armor", _("Armor or hull"), 3),))
    else:
        figures = _zones.as_target(t, target)
    _fire.forecast(t, odds.RESOLUTION, [Shot(None, GRENADE, throws=rank)], figures, distance)
    risk = odds.thrower_risk(_figures.armor(t, thrower), rank, distance)
    t.forecast(thrower_fate(pieces.lives(t, thrower)), risk)
    t.confirm(rolls=True)

    t.threw_grenade[squad] = True
    _fire.open_throw(t, thrower, target)
    rolls = t.roll(_("Grenade"), 6, max(rank, 1))
    options, best = (
        [(str(n), str(n)) for n in sorted(set(rolls))],
        combat.grenade_lands(rolls, distance),
    )
    lands = int(t.pick("lands", _("The die to keep"), options, default=str(best), chips=True))
    if len(options) > 1:
        t.remark(_("It flies that many steps. Steps to the target: %s.") % number(distance))
    t.confirm("lands")
    _fire.grenade_lands(t, thrower, lands, distance)
    places: dict[str, Decimal] = {target: distance, thrower: Decimal(0)}
    likely = [who for who, steps in places.items() if grenade_catches(lands, steps)]
    if UNLISTED in likely:
        _fire.blast_catches(t, UNLISTED)
        harm.strike(t, UNLISTED, GRENADE, figures.armors[0])
    _explode(t, attacks.caught_in_blast(t, GRENADE_RADIUS, grounded, likely, target), GRENADE)
    panic.test_all(t)


GUNNERY = Gunnery(
    resolution=odds.RESOLUTION,
    covers=combat.COVER_NAMES,
    step=4,
    reach=lambda dice: combat.reach([dice.faces], dice),
    load=_load,
    fire=_resolve,
    is_empty=lambda board, unit, weapon: tracks(board, unit).get(weapon) == 0,
    aftermath=panic.test_all,
    as_target=_zones.as_target,
)
