"""The combat rules that Star System changes, each stated once, from dice results to an outcome."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import count

from django.utils.translation import gettext_lazy as _

from rules.dice import Dice
from rules.rulebook.combat import grenade_catches, wounds

COVER_NAMES = {0: _("In full view"), 1: _("Up to half hidden, −1"), 2: _("Over half hidden, −2")}
COVERS = tuple(COVER_NAMES)


def reach(rolls: Sequence[int], dice: Dice, cover: int = 0) -> int:
    """How far a shot carries: its best range die, less the target's cover."""
    return max(rolls) + dice.modifier - cover


def zone_armor(zones: Sequence[int], hull: int) -> int:
    """The top number of the zone that the hull is in."""
    return min((top for top in zones if top >= hull), default=hull)


def die_damage(faces: int) -> int:
    """Ruling: a die that the rules do not name counts as the next larger one, or as a D20."""
    return 1 if faces <= 6 else 2 if faces <= 12 else 3


def damage(rolls: Sequence[int], power: Dice, armor: int) -> int:
    """To a machine. All the dice of one shot face the same armor."""
    return sum(wounds(roll, power, armor) for roll in rolls) * die_damage(power.faces)


def passes_armor_test(roll: int, hull: int) -> bool:
    """On a D12, against the hull after the damage."""
    return roll <= hull


def survives(roll: int, armor: int) -> bool:
    """On a D6, for a pilot who failed the armor test."""
    return roll <= armor and roll < 6


def grenade_lands(rolls: Sequence[int], distance: Decimal) -> int:
    """The die that a thrower would pick: one that catches the target, and the farthest of those."""
    return max(rolls, key=lambda roll: (grenade_catches(roll, distance), roll))


def withdraws(roll: int) -> bool:
    """From melee, on a D12."""
    return roll >= 9


def dodges_ram(roll: int) -> bool:
    return roll >= 5


def must_test_panic(dead: int, members: int) -> bool:
    return 2 * dead >= members > dead


def panics(roll: int, rank: int) -> bool:
    return roll > rank


def rounds_of_fire(tracks: Sequence[int], fire_rate: int) -> int:
    """How long a vehicle can fire all that it may, each weapon once a round."""
    a_round = min(fire_rate, len(tracks))
    if not a_round:
        return 0
    return next(n for n in count(1) if sum(min(ammo, n) for ammo in tracks) < n * a_round) - 1
