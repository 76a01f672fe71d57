"""Exact odds: icepool rolls every die through the functions in `combat`."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from rules.chances import Spread, TooHeavy, die
from rules.dice import Dice
from rules.edition2005 import combat
from rules.rulebook.odds import MOST_WORK as MOST_WORK
from rules.rulebook.odds import Harm as Harm
from rules.rulebook.odds import Resolution, penetrations
from rules.rulebook.odds import Shot as Shot
from rules.rulebook.odds import Target as Target
from rules.rulebook.odds import TargetKind as TargetKind

MOST_RANGE = 240  # dice × faces; summing more takes seconds


@lru_cache(maxsize=256)
def _range_total(count: int, faces: int) -> Spread[int]:
    if count * faces > MOST_RANGE:
        raise TooHeavy
    return Spread.of(count @ die(faces))


@lru_cache(maxsize=4096)
def hit(dice: Dice | None, distance: Decimal, aimed: bool = False) -> Spread[bool]:
    if dice is None:
        return Spread.of(die(6).map(lambda roll: combat.grenade_catches(roll, distance)))
    totals = _range_total(dice.count, dice.faces)
    return totals.seen_as(lambda n: combat.hits(combat.reach(n, dice, aimed=aimed), distance))


@lru_cache(maxsize=128)
def _pilot_dies(armor: int) -> Spread[bool]:
    return Spread.of(die(6).map(lambda roll: combat.survival(roll, armor) == "dies"))


@lru_cache(maxsize=16384)
def _strike(target: Target, harm: Harm, shot: Shot, cover: int) -> Spread[Harm]:
    dealt = damage(shot.power, target.armor(harm), cover)
    return dealt.then(lambda n: RESOLUTION.suffer(target, harm, n))


def thrower_risk(armor: int) -> Fraction:
    return hit(None, Decimal(0)).chance() * damage(combat.GRENADE, armor).chance()


RESOLUTION: Resolution = Resolution(
    hit=lambda shot, distance, _cover: hit(shot.range, distance, shot.aimed),
    strike=_strike,
    pilot_dies=lambda armor, _hull: _pilot_dies(armor),
)
damage = penetrations  # each deals 1
volley, melee = RESOLUTION.volley, RESOLUTION.melee
any_hit, expected = RESOLUTION.any_hit, RESOLUTION.expected
bystander_risk = RESOLUTION.bystander_risk
