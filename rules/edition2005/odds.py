"""Exact odds: icepool rolls every die through the functions in `combat`."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

import icepool
from icepool import d

from rules.chances import Spread, TooHeavy, certain
from rules.dice import Dice
from rules.edition2005 import combat
from rules.edition2005.statlists import Blast

MOST_RANGE = 240  # dice × faces; summing more takes seconds
MOST_WORK = 9000  # power dice × states of the target, over a volley
TargetKind = Literal["trooper", "squad", "vehicle", "flyer", "gun"]


@dataclass(frozen=True)
class Shot:
    range: Dice | None  # None is a grenade
    power: Dice
    aimed: bool = False
    blast: Blast | None = None


class Harm(NamedTuple):
    damage: int = 0  # against a squad, troopers killed
    pilot_dead: bool = False


@dataclass(frozen=True)
class Target:
    kind: TargetKind
    armors: tuple[int, ...]  # a squad's, in the order they are shot at; else one armor or hull
    pilot_armor: int | None = None

    @property
    def strength(self) -> int:
        return len(self.armors) if self.kind in ("trooper", "squad") else self.armors[0]

    def armor(self, harm: Harm) -> int:
        if self.kind == "squad":
            return self.armors[harm.damage]
        if self.kind == "trooper":
            return self.armors[0]
        return combat.hull_after(self.armors[0], harm.damage)


@lru_cache(maxsize=256)
def _range_total(count: int, faces: int) -> Spread[int]:
    if count * faces > MOST_RANGE:
        raise TooHeavy
    return Spread.of(count @ d(faces))


@lru_cache(maxsize=4096)
def hit(dice: Dice | None, distance: Decimal, aimed: bool = False) -> Spread[bool]:
    if dice is None:
        return Spread.of(d(6).map(lambda roll: combat.grenade_catches(roll, distance)))
    totals = _range_total(dice.count, dice.faces)
    return totals.seen_as(lambda n: combat.hits(combat.reach(n, dice, aimed=aimed), distance))


@lru_cache(maxsize=4096)
def damage(power: Dice, armor: int, cover: int = 0) -> Spread[int]:
    one_die = d(power.faces).map(lambda roll: int(combat.wounds(roll, power, armor, cover)))
    return Spread.of(power.count @ one_die.simplify())


@lru_cache(maxsize=128)
def _pilot_dies(armor: int) -> Spread[bool]:
    return Spread.of(d(6).map(lambda roll: combat.survival(roll, armor) == "dies"))


def _suffer(target: Target, harm: Harm, dealt: int) -> Spread[Harm]:
    if target.kind == "trooper":
        return certain(Harm(harm.damage + dealt))
    if target.kind == "squad":
        return certain(Harm(harm.damage + bool(dealt)))

    def total(more: int) -> int:
        return min(harm.damage + dealt + more, target.strength)

    def after_test(dead: bool) -> Spread[Harm]:
        crash = Spread.of(d(6)) if dead and target.kind == "flyer" else certain(0)
        return crash.seen_as(lambda more: Harm(total(more), dead))

    if not dealt or harm.pilot_dead or target.pilot_armor is None:
        return certain(Harm(total(0), harm.pilot_dead))
    return _pilot_dies(target.pilot_armor).then(after_test)


@lru_cache(maxsize=16384)
def _struck(target: Target, harm: Harm, power: Dice, cover: int) -> Spread[Harm]:
    if harm.damage >= target.strength:
        return certain(harm)
    return damage(power, target.armor(harm), cover).then(lambda n: _suffer(target, harm, n))


def volley(
    shots: Sequence[Shot], target: Target, distance: Decimal, cover: int = 0
) -> Spread[Harm]:
    """Shot after shot. A machine's hull, and so its armor, falls in between."""
    if sum(shot.power.count for shot in shots) * target.strength * 2 > MOST_WORK:
        raise TooHeavy

    def fire(before: Spread[Harm], shot: Shot) -> Spread[Harm]:
        struck = before.then(lambda harm: _struck(target, harm, shot.power, cover))
        return hit(shot.range, distance, shot.aimed).then(lambda yes: struck if yes else before)

    harm = certain(Harm())
    for shot in shots:
        harm = fire(harm, shot)
    return harm


def any_hit(shots: Sequence[Shot], distance: Decimal) -> Fraction:
    missed = Fraction(1)
    for shot in shots:
        missed *= 1 - hit(shot.range, distance, shot.aimed).chance()
    return 1 - missed


def expected(shot: Shot, target: Target, distance: Decimal, cover: int = 0) -> Fraction:
    return volley([shot], target, distance, cover).mean(lambda h: min(h.damage, target.strength))


def thrower_risk(armor: int) -> Fraction:
    return hit(None, Decimal(0)).chance() * damage(combat.GRENADE, armor).chance()


def bystander_risk(shots: Sequence[Shot], distance: Decimal, armor: int) -> Fraction:
    """For a trooper in the open, within every blast's radius of the target."""
    blasts = [Shot(s.range, s.blast.power, s.aimed) for s in shots if s.blast]
    return volley(blasts, Target("trooper", (armor,)), distance).chance(lambda harm: harm.damage)


def melee(attack: int, defence: int, target: Target, *, rear: bool, passive: bool) -> Spread[Harm]:
    dealt = icepool.map(
        lambda defence_roll, *rolls: combat.melee_damage(rolls, attack, defence_roll, defence),
        0 if passive else d(6),
        *[d(6)] * (2 if rear else 1),
    )
    return Spread.of(dealt).then(lambda n: _suffer(target, Harm(), n))
