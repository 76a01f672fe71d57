"""The combat rules that have never changed, from dice results to an outcome."""

import math
from collections.abc import Sequence
from decimal import Decimal

from rules.dice import Dice

GRENADE = Dice(1, 20)
GRENADE_RADIUS = 1


def steps(distance: Decimal) -> int:
    return math.ceil(distance)


def hits(carried: int, distance: Decimal) -> bool:
    return carried >= steps(distance)


def wounds(roll: int, power: Dice, armor: int, cover: int = 0) -> bool:
    return roll + power.modifier > armor + cover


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
