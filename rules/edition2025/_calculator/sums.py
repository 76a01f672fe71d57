"""Arithmetic that both formulas use."""

import math
from fractions import Fraction

from django.utils.translation import gettext as _

from rules.calculator import Step
from rules.dice import Dice
from rules.text import rounded


def up5(points: Fraction | int) -> int:
    return math.ceil(Fraction(points, 5)) * 5


def last_step(working: str, points: Fraction | int) -> Step:
    """Nothing here is finer than a tenth, so the figure before rounding is exact."""
    working = f"{working} = {rounded(Fraction(points))}"
    if up5(points) != points:
        working = _("%s, rounded up to a multiple of 5") % working
    return Step(_("Cost"), working, str(up5(points)))


def shot(reach: Dice, power: Dice) -> str:
    return f"{reach.as_range()} / {power.as_power()}"
