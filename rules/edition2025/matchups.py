"""From units on cards to the shots and targets that the odds take."""

from functools import partial

from rules.edition import Advice
from rules.edition2025 import combat
from rules.edition2025.odds import RESOLUTION
from rules.edition2025.statlists import Vehicle, figures_of
from rules.lines import Line
from rules.rulebook import matchups as shared
from rules.rulebook.odds import Shot

fire_threat = partial(shared.fire_threat, RESOLUTION)


def weapon_advice(line: Line) -> Advice | None:
    vehicle = figures_of(line.entry)
    if not isinstance(vehicle, Vehicle):
        return None
    weapons = [
        (str(w.name), Shot(w.range, w.power, blast=w.blast), w.ammo)
        for w in vehicle.arsenal
        if w.power
    ]
    rounds = combat.rounds_of_fire([ammo for _name, _shot, ammo in weapons], vehicle.fire_rate)
    return shared.advice(RESOLUTION, list(dict.fromkeys(weapons)), rounds or None)
