"""The combat rules, each stated once, from dice results to an outcome.

The odds enumerate these functions and battles call them, so the two cannot disagree.
"""

from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext_lazy as _

from rules.dice import Dice
from rules.rulebook.combat import GRENADE as GRENADE
from rules.rulebook.combat import GRENADE_RADIUS as GRENADE_RADIUS
from rules.rulebook.combat import grenade_catches as grenade_catches
from rules.rulebook.combat import hits as hits
from rules.rulebook.combat import hull_after as hull_after
from rules.rulebook.combat import melee_damage as melee_damage
from rules.rulebook.combat import steps as steps
from rules.rulebook.combat import vehicle_melee as vehicle_melee
from rules.rulebook.combat import wounds as wounds

Survival = Literal["lives", "panics", "dies"]
COVER_NAMES = {0: _("None, +0"), 1: _("Partly hidden, +1"), 3: _("Over half hidden, +3")}
COVERS = tuple(COVER_NAMES)
SHELLS = {"shell": 2, "mine": 3, "rocket": 4}


def reach(total: int, dice: Dice, *, aimed: bool = False) -> int:
    """How far a shot carries, from the sum of its range dice."""
    return (total + dice.modifier) * (2 if aimed else 1)


def damage(rolls: Sequence[int], power: Dice, armor: int, cover: int = 0) -> int:
    """All the dice of one shot face the same armor."""
    return sum(wounds(roll, power, armor, cover) for roll in rolls)


def ammo_cost(power: Dice) -> int:
    return power.count


def survival(roll: int, armor: int, *, panic: bool = False) -> Survival:
    if roll > armor:
        return "dies"
    return "panics" if panic and roll == armor else "lives"


def shell_damage(power: int, *, down: bool) -> int:
    return power * (2 if down else 1)


def shake_die(*, down: bool) -> int:
    return 20 if down else 12


def pilot_is_shaken(roll: int, hull: int) -> bool:
    """After a plastic hit: a shaken pilot takes a survival test."""
    return roll > hull
