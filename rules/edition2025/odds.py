"""Exact odds: icepool rolls every die through the functions in `combat`."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from rules.chances import Spread, TooHeavy, certain, die, outcomes
from rules.dice import Dice
from rules.edition2025 import combat
from rules.rulebook.combat import GRENADE, grenade_catches, hits, hull_after
from rules.rulebook.odds import Harm, Resolution, Shot, Target, penetrations

MOST_BLAST_PAIRS = 64  # a shot's dice × its blast's, as each result of one meets each of the other


@lru_cache(maxsize=4096)
def _hit(shot: Shot, distance: Decimal, cover: int) -> Spread[bool]:
    if (dice := shot.range) is None:
        return _grenade(shot.throws, distance).seen_as(lambda n: grenade_catches(n, distance))
    best = _best_die(dice.count, dice.faces)
    return best.seen_as(lambda roll: hits(combat.reach([roll], dice, cover), distance))


def _best_die(count: int, faces: int) -> Spread[int]:
    """Of all the rolls with no die above n, those with none above n - 1 are taken away."""
    return Spread({n: n**count - (n - 1) ** count for n in range(1, faces + 1)})


@lru_cache(maxsize=256)
def _grenade(throws: int, distance: Decimal) -> Spread[int]:
    """Where it lands. Ruling: a thrower of rank 0 still rolls one die."""
    picked = die(6)
    for _more in range(throws - 1):
        picked = outcomes(lambda *rolls: combat.grenade_lands(rolls, distance), picked, die(6))
    return Spread.of(picked)


@lru_cache(maxsize=16384)
def _strike(target: Target, harm: Harm, shot: Shot, _cover: int) -> Spread[Harm]:
    """The blast strikes the target too, and faces the zone that the shot left it in."""
    dealt, blast = _dealt(target, harm, shot.power), shot.blast
    if blast:
        if shot.power.count * blast.power.count > MOST_BLAST_PAIRS:
            raise TooHeavy
        dealt = dealt.then(lambda first: _then_blast(target, harm, first, blast.power))
    return dealt.then(lambda n: RESOLUTION.suffer(target, harm, n))


def _then_blast(target: Target, harm: Harm, first: int, power: Dice) -> Spread[int]:
    if harm.damage + first >= target.strength or (first and target.kind == "squad"):
        return certain(first)
    return _dealt(target, Harm(harm.damage + first), power).seen_as(lambda more: first + more)


def _dealt(target: Target, harm: Harm, power: Dice) -> Spread[int]:
    through = penetrations(power, armor_faced(target, harm))
    if target.kind in ("trooper", "squad"):
        return through.seen_as(lambda n: min(n, target.lives))
    return through.seen_as(lambda n: n * combat.die_damage(power.faces))


def armor_faced(target: Target, harm: Harm) -> int:
    if target.zones:
        return combat.zone_armor(target.zones, hull_after(target.strength, harm.damage))
    return target.armor(harm)


@lru_cache(maxsize=1024)
def _pilot_dies(armor: int, hull: int) -> Spread[bool]:
    def dies(armor_roll: int, survival_roll: int) -> bool:
        safe = combat.passes_armor_test(armor_roll, hull)
        return not (safe or combat.survives(survival_roll, armor))

    return Spread.of(outcomes(dies, die(12), die(6)))


def thrower_risk(armor: int, rank: int, distance: Decimal) -> Fraction:
    caught = _grenade(rank, distance).chance(lambda n: grenade_catches(n, Decimal(0)))
    return caught * penetrations(GRENADE, armor).chance()


RESOLUTION: Resolution = Resolution(hit=_hit, strike=_strike, pilot_dies=_pilot_dies)
