"""Shots, targets and volleys. An edition says how one shot hits and what it then does."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.chances import Spread, TooHeavy, certain, die, outcomes
from rules.dice import Dice
from rules.rulebook import combat
from rules.rulebook.statlists import Blast

MOST_WORK = 9000  # power dice × states of the target, over a volley
_CRASH = Spread(dict.fromkeys(range(1, 7), 1))  # a D6 of further damage
TargetKind = Literal["trooper", "squad", "vehicle", "flyer", "gun"]


@dataclass(frozen=True)
class Shot:
    range: Dice | None  # None is a grenade
    power: Dice
    aimed: bool = False
    blast: Blast | None = None
    throws: int = 1  # a grenade's dice, of which the thrower picks one


class Harm(NamedTuple):
    damage: int = 0  # against a squad, troopers killed
    pilot_dead: bool = False


@dataclass(frozen=True)
class Target:
    kind: TargetKind
    armors: tuple[int, ...]  # a squad's, in the order they are shot at; else one armor or hull
    pilot_armor: int | None = None
    zones: tuple[int, ...] = ()  # a machine's, where the edition has them
    lives: int = 1  # a lone trooper's

    @property
    def strength(self) -> int:
        if self.kind == "trooper":
            return self.lives
        return len(self.armors) if self.kind == "squad" else self.armors[0]

    def armor(self, harm: Harm) -> int:
        if self.kind == "squad":
            return self.armors[harm.damage]
        if self.kind == "trooper":
            return self.armors[0]
        return combat.hull_after(self.armors[0], harm.damage)


@lru_cache(maxsize=4096)
def penetrations(power: Dice, armor: int, cover: int = 0) -> Spread[int]:
    """Binomial. Summing the dice gives the same, but a volley needs this for each hull."""
    rolls, count = range(1, power.faces + 1), power.count
    chance = Fraction(sum(combat.wounds(roll, power, armor, cover) for roll in rolls), len(rolls))
    yes, no = chance.numerator, chance.denominator - chance.numerator
    weights = {n: math.comb(count, n) * yes**n * no ** (count - n) for n in range(count + 1)}
    return Spread({n: weight for n, weight in weights.items() if weight})


@dataclass(frozen=True)
class Resolution:
    """How an edition turns attacks into harm."""

    hit: Callable[[Shot, Decimal, int], Spread[bool]]  # at a distance, against cover
    strike: Callable[[Target, Harm, Shot, int], Spread[Harm]]  # by a shot that has hit
    pilot_dies: Callable[[int, int], Spread[bool]]  # from his armor and the hull that is left

    def suffer(self, target: Target, harm: Harm, dealt: int) -> Spread[Harm]:
        """Marks the damage, then tests the pilot, and crashes a flyer that has lost him."""
        if target.kind == "trooper":
            lost = harm.damage + dealt
            return certain(Harm(min(lost, target.lives) if target.lives > 1 else lost))
        if target.kind == "squad":
            return certain(Harm(harm.damage + bool(dealt)))

        def total(more: int) -> int:
            return min(harm.damage + dealt + more, target.strength)

        def after_test(dead: bool) -> Spread[Harm]:
            crash = _CRASH if dead and target.kind == "flyer" else certain(0)
            return crash.seen_as(lambda more: Harm(total(more), dead))

        if not dealt or harm.pilot_dead or target.pilot_armor is None:
            return certain(Harm(total(0), harm.pilot_dead))
        return self.pilot_dies(target.pilot_armor, target.strength - total(0)).then(after_test)

    def volley(
        self, shots: Sequence[Shot], target: Target, distance: Decimal, cover: int = 0
    ) -> Spread[Harm]:
        """Shot after shot. A machine's hull, and so its armor, falls in between."""
        if sum(shot.power.count for shot in shots) * target.strength * 2 > MOST_WORK:
            raise TooHeavy

        def strike(harm: Harm, shot: Shot) -> Spread[Harm]:
            gone = harm.damage >= target.strength
            return certain(harm) if gone else self.strike(target, harm, shot, cover)

        def fire(before: Spread[Harm], shot: Shot) -> Spread[Harm]:
            struck = before.then(lambda harm: strike(harm, shot))
            return self.hit(shot, distance, cover).then(lambda yes: struck if yes else before)

        harm = certain(Harm())
        for shot in shots:
            harm = fire(harm, shot)
        return harm

    def any_hit(self, shots: Sequence[Shot], distance: Decimal, cover: int = 0) -> Fraction:
        missed = Fraction(1)
        for shot in shots:
            missed *= 1 - self.hit(shot, distance, cover).chance()
        return 1 - missed

    def expected(self, shot: Shot, target: Target, distance: Decimal, cover: int = 0) -> Fraction:
        harm = self.volley([shot], target, distance, cover)
        return harm.mean(lambda h: min(h.damage, target.strength))

    def bystander_risk(
        self, shots: Sequence[Shot], distance: Decimal, armor: int, cover: int = 0
    ) -> Fraction:
        """For a trooper in the open, within every blast's radius of a target in that cover."""
        spared = Fraction(1)
        for shot in shots:
            if shot.blast:
                kills = penetrations(shot.blast.power, armor).chance()
                spared *= 1 - self.hit(shot, distance, cover).chance() * kills
        return 1 - spared

    def melee(
        self, attack: int, defence: int, target: Target, *, rear: bool, passive: bool
    ) -> Spread[Harm]:
        dealt = outcomes(
            lambda defence_roll, *rolls: combat.melee_damage(rolls, attack, defence_roll, defence),
            0 if passive else die(6),
            *[die(6)] * (2 if rear else 1),
        )
        return Spread.of(dealt).then(lambda n: self.suffer(target, Harm(), n))
