"""2005 cards: one ammo gauge, and what each weapon takes from it."""

from dataclasses import replace

from django.utils.translation import pgettext

from rules.card import Box, Face, Stat
from rules.edition2005 import combat
from rules.edition2005.statlists import Squad, Weapon, figures_of
from rules.lines import Line
from rules.rulebook.cards import abilities, chassis_names, columns, machine_face, squad_face

__all__ = ["abilities", "chassis_names", "columns", "face"]


def face(line: Line) -> Face:
    figures = figures_of(line.entry)
    if isinstance(figures, Squad):
        return squad_face(figures)
    plain = machine_face(figures, line.entry.mounted)
    boxes = tuple(map(_with_ammo_cost, plain.boxes, figures.arsenal))
    return replace(plain, ammo=figures.ammo, boxes=boxes)


def _with_ammo_cost(box: Box, weapon: Weapon) -> Box:
    if not weapon.power:
        return box
    reach, power, *others = box.figures
    cost = Stat(pgettext("spent on a shot", "Ammo"), str(combat.ammo_cost(weapon.power)))
    return replace(box, figures=(reach, power, cost, *others))
