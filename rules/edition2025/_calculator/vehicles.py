"""A vehicle's price, from its figures; and its figures, from a body and a chassis."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from django.utils.translation import gettext as _

from rules.calculator import Quote, Step, Uncovered
from rules.dice import Dice
from rules.edition2025._calculator import vehicle_tables as tables
from rules.edition2025._calculator.sums import last_step, up5
from rules.edition2025.statlists import Vehicle, Weapon
from rules.rulebook.statlists import Chassis, SpeedBand


def covers(dice: Dice) -> bool:
    return dice.faces in tables.RANGE_DIE and dice.count in tables.FACTORS and dice.modifier >= 0


def _dice_points(dice: Dice, die: dict[int, int]) -> int:
    return die[dice.faces] * tables.FACTORS[dice.count] + 20 * dice.modifier


def priced(weapon: Weapon) -> tuple[int, str]:
    """Its points, and their working."""
    uncovered = Uncovered(_("The price formula has no price for “%s”.") % weapon.name)
    shape = (weapon.burst, weapon.blast)
    extra = next((x for x in tables.PROPERTIES.values() if (x.burst, x.blast) == shape), None)
    if weapon.repairs or weapon.tows or extra is None:
        raise uncovered
    if not (weapon.range and weapon.power):
        if extra.points or not 1 <= weapon.melee <= tables.BEST_MELEE:
            raise uncovered
        return weapon.melee, _("its melee value")
    if weapon.melee or not (covers(weapon.range) and covers(weapon.power)):
        raise uncovered
    terms = [
        (weapon.range.as_range(), _dice_points(weapon.range, tables.RANGE_DIE)),
        (weapon.power.as_power(), _dice_points(weapon.power, tables.POWER_DIE)),
        (_("burst") if extra.burst else _("blast"), extra.points),
        (_("ammo"), 10 * weapon.ammo),
    ]
    working = " + ".join(f"{label}:\xa0{points}" for label, points in terms if points)
    # Every term is a multiple of 10, so the spreadsheet's rounding up has nothing to do.
    return sum(points for _label, points in terms) // 10, f"({working})\xa0÷\xa010"


def quote(vehicle: Vehicle) -> Quote:
    if any(weapon.power and not weapon.ammo for weapon in vehicle.arsenal):
        raise Uncovered(_("The price formula does not cover weapons that share their ammo."))
    if len(vehicle.arsenal) > tables.SLOTS:
        raise Uncovered(_("The price formula covers at most five weapons."))
    flies, speed = vehicle.chassis == "flyer", max(band.speed for band in vehicle.speed)
    rate = 20 if flies else 10
    terms = [
        *((str(weapon.name), *priced(weapon)) for weapon in vehicle.arsenal),
        (_("Hull"), 10 * vehicle.hull, f"{vehicle.hull} × 10"),
        (_("Top speed"), rate * speed, f"{speed} × {rate}"),
    ]
    steps = [Step(label, working, str(points)) for label, points, working in terms]
    working = " + ".join(step.points for step in steps)
    total = Fraction(sum(points for _label, points, _working in terms))
    if flies:
        working, total = f"({working}) × 7/5", total * 7 / 5
    return Quote(up5(total), [*steps, last_step(working, total)], list(_caveats(vehicle)))


def _caveats(vehicle: Vehicle) -> Iterable[str]:
    if vehicle.chassis == "flyer":
        yield _(
            "The community's spreadsheet prices no flyer. "
            "This price is bronepehota.github.io's own invention."
        )
    if vehicle.note or any(weapon.note for weapon in vehicle.arsenal):
        yield _("What the card's notes say is not priced.")


def hull_of(body: str, chassis: Chassis) -> int:
    return tables.BODIES[body].hull + tables.DRIVES[chassis].hull


def printed_zones(hull: int) -> tuple[int, int]:
    """The tops of the lower two, or 0. A hull that no card prints takes the next one up."""
    return tables.PRINTED_ZONES[min(each for each in tables.PRINTED_ZONES if each >= hull)]


def vehicle(
    body: str, chassis: Chassis, zones: Sequence[int], arsenal: Iterable[Weapon]
) -> Vehicle:
    tops = [hull_of(body, chassis), *filter(None, zones)]
    speeds = (max(1, each + tables.DRIVES[chassis].speed) for each in tables.BODIES[body].speeds)
    unpriced = Vehicle(
        cost=0,
        rank=tables.RANK,
        fire_rate=tables.FIRE_RATE,
        hull=tops[0],
        chassis=chassis,
        arsenal=tuple(arsenal),
        speed=tuple(
            SpeedBand(hull_from=top, hull_to=below + 1, speed=speed)
            for top, below, speed in zip(tops, [*tops[1:], 0], speeds, strict=False)
        ),
    )
    return replace(unpriced, cost=quote(unpriced).price)
