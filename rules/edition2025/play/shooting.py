"""Shots, blasts, grenades, and an ammo track for each weapon."""

from decimal import Decimal

from django.utils.translation import gettext as _

from rules.battle import _paper, common
from rules.battle.common import only_for
from rules.battle.ids import UNLISTED, PieceId, UnitId
from rules.battle.state import BattleState
from rules.battle.table import Impossible, Table
from rules.dice import Dice
from rules.edition2025 import combat, odds
from rules.edition2025.play import _zones, harm, panic
from rules.edition2025.statlists import Machine
from rules.rulebook._wording import thrower_fate
from rules.rulebook.combat import GRENADE, GRENADE_RADIUS, grenade_catches
from rules.rulebook.odds import Shot
from rules.rulebook.play import _figures, attacks, pieces, turns, volleys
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
        t.say(_("No rule says what this takes from the shared ammo. Mark it yourself."))
        return
    t.object_if(
        not left, _("The shot takes %(cost)d ammo, and %(left)d is left."), cost=1, left=left
    )
    _put_track(t, unit, weapon, max(left - 1, 0))


def _fire(t: Table, shot: Shot, aim: Aim) -> bool:
    assert shot.range
    rolls, target = t.roll(_("Range"), shot.range.faces, shot.range.count), aim.target
    dice = shot.range.as_range() + (f" −{aim.cover}" if aim.cover else "")
    if not volleys.carries(
        t, dice, rolls, combat.reach(rolls, shot.range, aim.cover), aim.distance
    ):
        return False
    pilot = harm.pilot_of(t, target)
    damage = harm.strike(t, target, shot.power, aim.armor)
    if blast := shot.blast:
        if target == UNLISTED or target in t.pieces():
            t.say(_("The blast catches %(who)s."), who=common.target_name(t, target))
            damage += harm.strike(t, target, blast.power, aim.armor)
        _paper.settle_sizes(t)
        others = (who for who in t.pieces() if who != target)
        _explode(t, attacks.caught_in_blast(t, blast.radius, others), blast.power)
    if pilot and damage and not t.dead[pilot]:
        harm.test_pilot(t, pilot, UnitId(target))
    return True


def _explode(t: Table, victims: list[PieceId], power: Dice) -> None:
    for who in victims:
        t.say(_("The blast catches %(who)s."), who=t.name(who))
        pilot = t.pilot(who)
        if harm.strike(t, who, power) and pilot:
            harm.test_pilot(t, pilot, UnitId(who))


@only_for(Kind.SQUAD)
def grenade(t: Table, squad: UnitId, _value: str) -> None:
    best_first = sorted(
        t.on_foot(squad), key=lambda x: ("shoot" in t.deeds[x], -pieces.trooper(t, x).rank)
    )
    thrower = t.pick("who", _("Throws a grenade"), t.named(best_first))
    turns.object_if_in_melee(t, thrower)
    turns.do(t, thrower, "shoot")
    t.object_if(t.threw_grenade[squad], _("A squad has one grenade for the whole game."))
    grounded = [who for who in t.pieces() if not pieces.is_in_the_air(t, who)]
    target = common.pick_target(t, (who for who in grounded if t.owner(who) != t.owner(squad)))
    distance, rank = t.distance(3), _figures.rank(t, thrower)
    if target != UNLISTED:
        figures, shot = _zones.as_target(t, target), Shot(None, GRENADE, throws=rank)
        attacks.forecast(t, odds.RESOLUTION.volley([shot], figures, distance), figures)
    risk = odds.thrower_risk(_figures.armor(t, thrower), rank, distance)
    t.forecast(thrower_fate(pieces.lives(t, thrower)), risk)
    t.confirm(rolls=True)

    t.threw_grenade[squad] = True
    rolls = t.roll(_("Grenade"), 6, max(rank, 1))
    options, best = (
        [(str(n), str(n)) for n in sorted(set(rolls))],
        combat.grenade_lands(rolls, distance),
    )
    lands = int(t.pick("lands", _("The die to keep"), options, default=str(best), chips=True))
    t.confirm("lands")
    wording = _("%(who)s throws a grenade %(roll)d steps; the target is at %(distance)s.")
    t.say(wording, who=t.name(thrower), roll=lands, distance=number(distance))
    places: dict[str, Decimal] = {target: distance, thrower: Decimal(0)}
    likely = [who for who, steps in places.items() if grenade_catches(lands, steps)]
    _explode(t, attacks.caught_in_blast(t, GRENADE_RADIUS, grounded, likely), GRENADE)
    panic.test_all(t)


GUNNERY = Gunnery(
    resolution=odds.RESOLUTION,
    covers=combat.COVER_NAMES,
    step=4,
    load=_load,
    fire=_fire,
    is_empty=lambda board, unit, weapon: tracks(board, unit).get(weapon) == 0,
    aftermath=panic.test_all,
    as_target=_zones.as_target,
)
