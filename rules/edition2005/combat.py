"""The combat rules, each stated once, from dice results to an outcome.

The odds enumerate these functions and the table companion calls them, so the two cannot disagree.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from rules.dice import Dice

Survival = Literal["lives", "panics", "dies"]
COVERS = (0, 1, 3)
GRENADE = Dice(1, 20)
GRENADE_RADIUS = 1
SHELLS = {"shell": 2, "mine": 3, "rocket": 4}


def steps(distance: Decimal) -> int:
    return math.ceil(distance)


def reach(total: int, dice: Dice, *, aimed: bool = False) -> int:
    """How far a shot carries, from the sum of its range dice."""
    return (total + dice.modifier) * (2 if aimed else 1)


def hits(carried: int, distance: Decimal) -> bool:
    return carried >= steps(distance)


def wounds(roll: int, power: Dice, armor: int, cover: int = 0) -> bool:
    return roll + power.modifier > armor + cover


def damage(rolls: Sequence[int], power: Dice, armor: int, cover: int = 0) -> int:
    """All the dice of one shot face the same armor."""
    return sum(wounds(roll, power, armor, cover) for roll in rolls)


def ammo_cost(power: Dice) -> int:
    return power.count


def survival(roll: int, armor: int, *, panic: bool = False) -> Survival:
    if roll > armor:
        return "dies"
    return "panics" if panic and roll == armor else "lives"


def hull_after(hull: int, taken: int) -> int:
    return max(hull - taken, 0)


def grenade_catches(roll: int, distance: Decimal) -> bool:
    """For someone that far along the throw; the thrower is at 0."""
    return abs(roll - distance) <= GRENADE_RADIUS


def melee_damage(attack_rolls: Sequence[int], attack: int, defence_roll: int, defence: int) -> int:
    """From behind there are two attack rolls. A passive defender's roll is 0."""
    return max(max(attack_rolls) + attack - defence_roll - defence, 0)


def vehicle_melee(hull: int, weapons: int, *, from_behind: bool = False) -> int:
    return hull + (0 if from_behind else weapons)


def shell_damage(power: int, *, down: bool) -> int:
    return power * (2 if down else 1)


def shake_die(*, down: bool) -> int:
    return 20 if down else 12


def pilot_is_shaken(roll: int, hull: int) -> bool:
    """After a plastic hit: a shaken pilot takes a survival test."""
    return roll > hull
