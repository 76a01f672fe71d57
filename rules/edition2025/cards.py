"""Star System cards: an ammo track for each weapon, and the armor of each zone of the hull."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.card import Box, Face, Gauge, speed_gauge
from rules.edition2025.statlists import Gun, Squad, Vehicle, Weapon, figures_of
from rules.lines import Line
from rules.rulebook.cards import machine_face, squad_face


def face(line: Line) -> Face:
    figures = figures_of(line.entry)
    if isinstance(figures, Squad):
        plain = squad_face(figures)
        return replace(plain, heading=_("Hero"), emblem="hero") if figures.hero else plain
    plain = machine_face(figures, line.entry.mounted)
    boxes = tuple(map(_with_track, plain.boxes, figures.arsenal))
    return replace(plain, boxes=boxes, gauge=_zoned_hull(figures))


def _with_track(box: Box, weapon: Weapon) -> Box:
    burst = ngettext(
        "Burst: %d shot for 1 ammo",
        "Burst: %d shots at different targets for 1 ammo",
        weapon.burst,
    )
    notes = (burst % weapon.burst if weapon.burst else "", box.note)
    return replace(box, ammo=weapon.ammo, note=". ".join(filter(None, notes)))


def _zoned_hull(machine: Vehicle | Gun) -> Gauge:
    tops = sorted(machine.zones, reverse=True)
    zones = [
        (range(top, below, -1), machine.speed_at(top) if isinstance(machine, Vehicle) else None)
        for top, below in zip(tops, [*tops[1:], 0], strict=True)
    ]
    gauge = speed_gauge(_("Hull"), zones, wreck=0)
    *live, wreck = gauge.bands
    return replace(gauge, bands=(*(replace(band, armor=band.marks[0]) for band in live), wreck))
