"""From units on cards to the shots and targets that the odds take."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.chances import Threat, TooHeavy
from rules.edition import Advice
from rules.lines import Line
from rules.rulebook.odds import Resolution, Shot, Target, TargetKind
from rules.rulebook.statlists import Gun, Squad, figures_of
from rules.text import DASH, rounded

DISTANCES = (3, 8, 14)
# Near the middle of the bundled cards.
TYPICAL_TROOPER, TYPICAL_VEHICLE = Target("trooper", (3,)), Target("vehicle", (12,))


def shots_of(line: Line, *, aimed: bool = False) -> dict[int, Shot]:
    """By trooper, or by the number of a hero's or a machine's weapon. Only troopers aim."""
    figures = figures_of(line.entry)
    if isinstance(figures, Squad):
        free = [n for n in line.on_foot if n not in line.duties]
        numbers = figures.hand_weapons if free and figures.hand_weapons else free
        rows = ((n, figures.fighters[n - 1]) for n in numbers)
        return {n: Shot(t.range, t.power, aimed) for n, t in rows if t.power}
    weapons = ((n, figures.arsenal[n - 1]) for n in line.entry.mounted)
    return {n: Shot(w.range, w.power, blast=w.blast) for n, w in weapons if w.power}


def volley_of(
    resolution: Resolution,
    line: Line,
    target: Target,
    distance: Decimal,
    cover: int = 0,
    *,
    aimed: bool = False,
) -> list[Shot]:
    """Every trooper once; or a machine's most promising weapons first, up to its fire rate."""
    figures, shots = figures_of(line.entry), list(shots_of(line, aimed=aimed).values())
    if isinstance(figures, Squad) and not figures.hand_weapons:
        return shots
    promise = {shot: resolution.expected(shot, target, distance, cover) for shot in set(shots)}
    shots.sort(key=lambda shot: -promise[shot])
    if isinstance(figures, Squad):
        return shots[:1]  # he holds one
    return shots[:1] * figures.fire_rate if isinstance(figures, Gun) else shots[: figures.fire_rate]


def target_of(line: Line, pilot_armor: int | None) -> Target:
    figures = figures_of(line.entry)
    if isinstance(figures, Squad):
        if (card := line.entry.statlist) and card.lives > 1:
            return Target("trooper", (figures.troopers[0].armor,), lives=card.lives)
        rows = line.on_foot or line.entry.fielded
        return Target("squad", tuple(figures.troopers[n - 1].armor for n in rows))
    if isinstance(figures, Gun):
        return Target("gun", (figures.hull,), zones=figures.zones)
    kind: TargetKind = "flyer" if figures.chassis == "flyer" else "vehicle"
    return Target(kind, (figures.hull,), pilot_armor, figures.zones)


def fire_threat(
    resolution: Resolution, attacker: Line, defender: Line, distance: Decimal
) -> Threat | None:
    pilot = defender.seats[0].occupant if defender.seats else None
    target = target_of(defender, pilot.armor if pilot and pilot.recorded else None)
    if target.kind == "vehicle":  # only a flyer's damage depends on its pilot
        target = replace(target, pilot_armor=None)
    shots = volley_of(resolution, attacker, target, distance)
    if not shots:
        return None
    damage = resolution.volley(shots, target, distance).mean(lambda harm: harm.damage)
    return Threat(damage, damage / target.strength)


def advice(
    resolution: Resolution, weapons: Sequence[tuple[str, Shot, int]], rounds: int | None
) -> Advice | None:
    """`weapons` are names, shots and rounds of ammo; `rounds` is for all of them together."""
    if not weapons:
        return None
    typical = (TYPICAL_TROOPER, TYPICAL_VEHICLE)
    rows = tuple(
        (name, tuple(tuple(_expected(resolution, shot, target)) for target in typical), ammo)
        for name, shot, ammo in weapons
    )
    summary = ""
    if rounds is not None:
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
def _means(resolution: Resolution, shot: Shot, target: Target) -> Sequence[Fraction]:
    return [resolution.expected(shot, target, Decimal(distance)) for distance in DISTANCES]


def _expected(resolution: Resolution, shot: Shot, target: Target) -> list[str]:
    try:
        return [rounded(mean) for mean in _means(resolution, shot, target)]
    except TooHeavy:
        return [DASH] * len(DISTANCES)
