"""From units on cards to the shots and targets that the odds take."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.chances import Threat, TooHeavy
from rules.edition import Advice
from rules.edition2005 import combat, odds
from rules.edition2005.odds import Shot, Target
from rules.edition2005.statlists import Gun, Squad, Vehicle, figures_of
from rules.lines import Line
from rules.text import DASH, rounded

DISTANCES = (3, 8, 14)
# Near the middle of the bundled cards.
TYPICAL_TROOPER, TYPICAL_VEHICLE = Target("trooper", (3,)), Target("vehicle", (12,))


def shots_of(line: Line, *, aimed: bool = False) -> dict[int, Shot]:
    """By trooper or arsenal number. Only troopers aim."""
    figures = figures_of(line.entry)
    if isinstance(figures, Squad):
        rows = ((n, figures.troopers[n - 1]) for n in line.on_foot if n not in line.duties)
        return {n: Shot(t.range, t.power, aimed) for n, t in rows if t.power}
    weapons = ((n, figures.arsenal[n - 1]) for n in line.entry.mounted)
    return {n: Shot(w.range, w.power, blast=w.blast) for n, w in weapons if w.power}


def volley_of(
    line: Line, target: Target, distance: Decimal, cover: int = 0, *, aimed: bool = False
) -> list[Shot]:
    """Every trooper once; or a machine's most promising weapons first, up to its fire rate."""
    figures, shots = figures_of(line.entry), list(shots_of(line, aimed=aimed).values())
    if isinstance(figures, Squad):
        return shots
    promise = {shot: odds.expected(shot, target, distance, cover) for shot in set(shots)}
    shots.sort(key=lambda shot: -promise[shot])
    return shots[:1] * figures.fire_rate if isinstance(figures, Gun) else shots[: figures.fire_rate]


def target_of(line: Line, pilot_armor: int | None) -> Target:
    figures = figures_of(line.entry)
    if isinstance(figures, Squad):
        rows = line.on_foot or line.entry.fielded
        return Target("squad", tuple(figures.troopers[n - 1].armor for n in rows))
    if isinstance(figures, Gun):
        return Target("gun", (figures.hull,))
    return Target(
        "flyer" if figures.chassis == "flyer" else "vehicle", (figures.hull,), pilot_armor
    )


def fire_threat(attacker: Line, defender: Line, distance: Decimal) -> Threat | None:
    pilot = defender.posts[0].hand if defender.posts else None
    target = target_of(defender, pilot.armor if pilot else None)
    if target.kind == "vehicle":  # only a flyer's damage depends on its pilot
        target = Target("vehicle", target.armors)
    shots = volley_of(attacker, target, distance)
    if not shots:
        return None
    damage = odds.volley(shots, target, distance).mean(lambda harm: harm.damage)
    return Threat(damage, damage / target.strength)


def weapon_advice(line: Line) -> Advice | None:
    vehicle = figures_of(line.entry)
    if not isinstance(vehicle, Vehicle) or not any(weapon.power for weapon in vehicle.arsenal):
        return None
    shots = {w.name: Shot(w.range, w.power) for w in vehicle.arsenal if w.power}
    rows = [
        (
            str(name),
            [_expected(shot, target) for target in (TYPICAL_TROOPER, TYPICAL_VEHICLE)],
            vehicle.ammo // combat.ammo_cost(shot.power),
        )
        for name, shot in shots.items()
    ]
    costs = sorted((combat.ammo_cost(s.power) for s in shots_of(line).values()), reverse=True)
    summary = ""
    if a_round := sum(costs[: vehicle.fire_rate]):
        rounds = vehicle.ammo // a_round
        wording = ngettext(
            "Firing all that it may, the ammo lasts %d round.",
            "Firing all that it may, the ammo lasts %d rounds.",
            rounds,
        )
        summary = wording % rounds
    targets = (
        _("Trooper, armor %d") % TYPICAL_TROOPER.armors,
        _("Vehicle, hull %d") % TYPICAL_VEHICLE.armors,
    )
    return Advice(targets, DISTANCES, rows, summary)


@lru_cache(maxsize=1024)
def _means(shot: Shot, target: Target) -> Sequence[Fraction]:
    return [odds.expected(shot, target, Decimal(distance)) for distance in DISTANCES]


def _expected(shot: Shot, target: Target) -> list[str]:
    try:
        return [rounded(mean) for mean in _means(shot, target)]
    except TooHeavy:
        return [DASH] * len(DISTANCES)
