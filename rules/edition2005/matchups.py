"""From units on cards to the shots and targets that the odds take."""

from functools import partial

from rules.edition import Advice
from rules.edition2005 import combat
from rules.edition2005.odds import RESOLUTION, Shot
from rules.edition2005.statlists import Vehicle, figures_of
from rules.lines import Line
from rules.rulebook import matchups as shared

DISTANCES = shared.DISTANCES
TYPICAL_TROOPER, TYPICAL_VEHICLE = shared.TYPICAL_TROOPER, shared.TYPICAL_VEHICLE
shots_of, target_of = shared.shots_of, shared.target_of
volley_of = partial(shared.volley_of, RESOLUTION)
fire_threat = partial(shared.fire_threat, RESOLUTION)


def weapon_advice(line: Line) -> Advice | None:
    vehicle = figures_of(line.entry)
    if not isinstance(vehicle, Vehicle):
        return None
    shots = {w.name: Shot(w.range, w.power) for w in vehicle.arsenal if w.power}
    weapons = [
        (str(name), shot, vehicle.ammo // combat.ammo_cost(shot.power))
        for name, shot in shots.items()
    ]
    costs = sorted((combat.ammo_cost(s.power) for s in shots_of(line).values()), reverse=True)
    a_round = sum(costs[: vehicle.fire_rate])
    return shared.advice(RESOLUTION, weapons, vehicle.ammo // a_round if a_round else None)
