"""A machine's zones of armor, which the player gives if its card has only a price."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from rules import limits
from rules.battle import _paper
from rules.battle.ids import PieceId, UnitId, is_trooper
from rules.battle.table import Table
from rules.rulebook.odds import Target
from rules.rulebook.play import _figures, pieces


def zones(t: Table, unit: UnitId) -> tuple[int, ...]:
    if not t.is_price_only(unit):
        return pieces.machine(t, unit).zones
    hull = _figures.armor(t, unit)

    def read(typed: str) -> tuple[int, ...]:
        tops = _tops(typed)
        if max(tops) < hull:
            raise ValueError(_("Its hull is %d, so its first zone is at least that.") % hull)
        return tops

    ask = _paper.question(t, unit, "zones", _("Armor of each zone, like 12, 8, 4"), "number")
    return t.from_paper(ask, read, (hull,))


def _tops(typed: str) -> tuple[int, ...]:
    """From “12, 8, 4”, or from “12-9 8-5 4-1” as the card prints them."""
    parts = re.split(r"[\s,.;/]+", re.sub(r"\s*[-–—]\s*", "-", typed.strip(" ,.;")))
    ends = [[_paper.read_whole(x, 1, limits.GAUGE) for x in part.split("-")] for part in parts]
    if any(len(each) > 1 for each in ends):
        marks = sorted(mark for each in ends for mark in range(min(each), max(each) + 1))
        if max(map(len, ends)) > 2 or marks != list(range(1, marks[-1] + 1)):
            raise ValueError(_("Enter the top mark of each zone, like 12, 8, 4."))
    return tuple(map(max, ends))


def as_target(t: Table, who: PieceId) -> Target:
    """Of a shot or a blast."""
    target = _figures.as_target(t, who)
    return target if is_trooper(who) else replace(target, zones=zones(t, who))
