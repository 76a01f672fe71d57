"""Exact odds: icepool rolls every die through the functions in `combat`."""

from dataclasses import dataclass
from functools import lru_cache

from rules.chances import Spread, certain, die, outcomes
from rules.edition2002 import combat
from rules.edition2002.combat import DIE, Fate, Fight


@dataclass(frozen=True)
class Side:
    score: int
    armors: tuple[int, ...]  # of its troopers, those in contact first; or of a vehicle's pilot
    contact: int = 0
    strength: int | None = None  # the damage that destroys a vehicle; None for infantry


@lru_cache(maxsize=1024)
def shot(firepower: int, armor: int) -> Spread[bool]:
    hit = outcomes(lambda a, b: combat.shot_hits(a, firepower, b, armor), die(DIE), die(DIE))
    return Spread.of(hit)


@lru_cache(maxsize=256)
def save(armor: int, needed: int = combat.SAVE) -> Spread[bool]:
    return Spread.of(die(DIE).map(lambda roll: combat.saves(roll, armor, needed)))


@lru_cache(maxsize=1024)
def roll_off(advantage: int) -> Spread[int]:
    """The attacker's margin, with ties rolled again."""
    margins = outcomes(lambda a, b: combat.margin(a, advantage, b, 0), die(DIE), die(DIE))
    return Spread.of(margins.reroll([0], depth="inf"))


def fight(kind: Fight, attacker: Side, defender: Side) -> Spread[tuple[Fate, Fate]]:
    margins = roll_off(attacker.score - defender.score)
    return margins.seen_as(lambda won_by: combat.fates(kind, won_by, len(attacker.armors)))


def losses(side: Side, fate: Fate) -> Spread[int]:
    """Troopers killed, or damage taken."""
    if side.strength is not None:
        return certain(min(fate.damage, side.strength))
    near, far = side.armors[: side.contact], side.armors[side.contact :]
    dead = certain(len(near) if fate.contact_dies else 0)
    for armor in (*(near if fate.contact_saves else ()), *(far if fate.others_save else ())):
        dead = _with_save(dead, armor)
    return dead


def pilot_dies(side: Side, fate: Fate) -> Spread[bool]:
    if not fate.pilot_saves or not side.armors:
        return certain(False)
    return save(side.armors[0]).seen_as(lambda saved: not saved)


def _with_save(dead: Spread[int], armor: int) -> Spread[int]:
    return dead.then(lambda count: save(armor).seen_as(lambda saved: count + (not saved)))
