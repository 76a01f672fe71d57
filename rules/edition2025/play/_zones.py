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
        parts = re.split(r"[\s,.;/-]+", typed.strip(" ,.;"))
        tops = tuple(_paper.read_whole(part, 1, limits.GAUGE) for part in parts)
        if max(tops) < hull:
            raise ValueError(_("Its hull is %d, so its first zone is at least that.") % hull)
        return tops

    ask = _paper.question(t, unit, "zones", _("Armor of each zone, like 12 8 4"), "number")
    return t.from_paper(ask, read, (hull,))


def as_target(t: Table, who: PieceId) -> Target:
    """Of a shot or a blast."""
    target = _figures.as_target(t, who)
    return target if is_trooper(who) else replace(target, zones=zones(t, who))
