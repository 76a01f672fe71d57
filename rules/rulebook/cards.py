"""The parts of a card, laid out after the printed ones."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from rules.card import Box, Face, Row, Stat, speed_gauge
from rules.lines import Line
from rules.rulebook.statlists import Gun, Squad, Trooper, Vehicle, Weapon, figures_of
from rules.text import DASH, span

CHASSIS = {
    "wheeled": gettext_lazy("wheeled"),
    "tracked": gettext_lazy("tracked"),
    "walker": gettext_lazy("walker"),
    "flyer": gettext_lazy("flyer"),
}


def squad_face(squad: Squad) -> Face:
    rows = (Row(n, _cells(trooper)) for n, trooper in enumerate(squad.troopers, 1))
    return Face(heading=_("Squad"), emblem="squad", columns=columns(), rows=tuple(rows))


def columns() -> tuple[Stat, ...]:
    return (
        Stat(pgettext("army rank", "AR"), _("Army rank")),
        Stat(pgettext("speed", "Sp"), _("Speed")),
        Stat(pgettext("column", "Range"), _("Range")),
        Stat(pgettext("column", "Power"), _("Power")),
        Stat(pgettext("melee", "Ml"), _("Melee")),
        Stat(pgettext("abilities", "Ab"), _("Abilities")),
        Stat(pgettext("armor", "Arm"), _("Armor")),
    )


def chassis_names() -> dict[str, str]:
    return {chassis: str(name) for chassis, name in CHASSIS.items()}


def abilities(trooper: Trooper) -> str:
    marks = (
        pgettext("repair", "Rp") if trooper.repair else "",
        pgettext("jump pack", "Jp%d") % trooper.jump if trooper.jump else "",
        trooper.ability,
    )
    return " ".join(filter(None, marks))


def _cells(trooper: Trooper) -> tuple[str, ...]:
    return (
        str(trooper.rank),
        str(trooper.speed),
        trooper.range.as_range() if trooper.range else DASH,
        trooper.power.as_power() if trooper.power else DASH,
        str(trooper.melee),
        abilities(trooper) or DASH,
        str(trooper.armor),
    )


def machine_face(machine: Vehicle | Gun, mounted: tuple[int, ...]) -> Face:
    """Without its ammo, which each edition counts in its own way."""
    stats = [Stat(_("Army rank"), str(machine.rank)), Stat(_("Fire rate"), str(machine.fire_rate))]
    bands: list[tuple[range, int | None]]
    emblem: str
    if isinstance(machine, Vehicle):
        stats.append(Stat(_("Melee"), str(machine.melee(mounted))))
        bands = [(b.marks, b.speed) for b in sorted(machine.speed, key=lambda b: -b.hull_from)]
        weights = {"light": _("Light vehicle"), "heavy": _("Heavy vehicle"), None: _("Vehicle")}
        heading, emblem = weights[machine.weight], machine.chassis or "vehicle"
        if machine.chassis:
            heading += f", {CHASSIS[machine.chassis]}"
    else:
        bands = [(range(machine.hull, 0, -1), None)]
        mounts = {True: _("Mobile gun"), False: _("Stationary gun"), None: _("Gun")}
        heading, emblem = mounts[machine.mobile], "gun"
    return Face(
        heading=heading,
        emblem=emblem,
        stats=tuple(stats),
        boxes=tuple(_box(n, weapon, n in mounted) for n, weapon in enumerate(machine.arsenal, 1)),
        gauge=speed_gauge(_("Hull"), bands, wreck=0),
    )


def _box(number: int, weapon: Weapon, mounted: bool) -> Box:
    figures, notes = [], []
    if weapon.range and weapon.power:
        figures += [
            Stat(pgettext("column", "Range"), weapon.range.as_range()),
            Stat(pgettext("column", "Power"), weapon.power.as_power()),
        ]
    if weapon.melee:
        figures.append(Stat(_("Melee"), str(weapon.melee)))
    if weapon.repairs:
        figures.append(Stat(_("Repair"), str(weapon.repairs)))
    if blast := weapon.blast:
        notes.append(
            ngettext(
                "Blast: %(steps)d step, %(power)s",
                "Blast: %(steps)d steps, %(power)s",
                blast.radius,
            )
            % {"steps": blast.radius, "power": blast.power.as_power()}
        )
    if weapon.tows:
        notes.append(_("Can tow"))
    if weapon.note:
        notes.append(str(weapon.note))
    return Box(number, str(weapon.name), tuple(figures), ". ".join(notes), mounted)


def glance(line: Line) -> list[str]:
    """Armor or hull, speed, and the weapon that hits hardest."""
    figures, speed = figures_of(line.entry), pgettext("speed", "Sp")
    arms: Sequence[Trooper | Weapon]
    if isinstance(figures, Squad):
        arms = figures.troopers
        found = [f"{pgettext('armor', 'Arm')} {span(each.armor for each in figures.troopers)}"]
        found.append(f"{speed} {span(each.speed for each in figures.troopers)}")
    else:
        arms = [figures.arsenal[box - 1] for box in line.entry.mounted]
        found = [pgettext("hull", "Hull") + f" {figures.hull}"]
        if isinstance(figures, Vehicle):
            found.append(f"{speed} {figures.speed_at(figures.hull)}")
    if rolls := [(each.range, each.power) for each in arms if each.range and each.power]:
        reach, power = max(rolls, key=lambda r: (r[1].count * r[1].faces, r[0].count * r[0].faces))
        found.append(f"{reach.as_range()}/{power.as_power()}")
    return found
