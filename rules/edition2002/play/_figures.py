"""The figures that an order needs: from the card, or from the player if it has only a price."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules import limits
from rules.battle import _paper
from rules.battle.ids import TrooperId, UnitId, row_of, unit_of
from rules.battle.table import Table, listed
from rules.edition2002 import combat
from rules.edition2002.play import pieces
from rules.layout import COLUMNS


def _asked(t: Table, who: UnitId | TrooperId, column: str) -> int:
    return _paper.figure(t, who, column, str(COLUMNS[column]))


def of_trooper(t: Table, who: TrooperId, column: str) -> int:
    if t.is_price_only(who):
        return _asked(t, who, column)
    return getattr(pieces.trooper(t, who), column) or 0


def action_cost(t: Table, unit: UnitId, column: str) -> int:
    if t.is_price_only(unit):
        return _asked(t, unit, column)
    return int(getattr(pieces.machine(t, unit), column))


def facing_armor(t: Table, vehicle: UnitId, facing: str) -> int:
    if t.is_price_only(vehicle):
        return _asked(t, vehicle, facing)
    return int(getattr(pieces.vehicle(t, vehicle).armor, facing))


def melee_armor(t: Table, vehicle: UnitId) -> int:
    if t.is_price_only(vehicle):
        return _paper.figure(t, vehicle, "melee_armor", _("Melee armor"), offered="0")
    return pieces.bonus(t, vehicle).melee_armor


def destroyed_at(t: Table, vehicle: UnitId) -> int:
    if t.is_price_only(vehicle):
        label = str(COLUMNS["destroyed_at"])
        return _paper.figure(t, vehicle, "destroyed_at", label, least=1, most=limits.GAUGE)
    return pieces.vehicle(t, vehicle).destroyed_at


def infantry_score(t: Table, troopers: Sequence[TrooperId]) -> int:
    early = t.option("early")
    recorded = (pieces.trooper(t, who) for who in troopers if not t.is_price_only(who))
    score = combat.infantry_score(recorded, early=early)
    wording = (
        _("Melee, armor and firepower of troopers %s, in all")
        if early
        else _("Melee and armor of troopers %s, in all")
    )
    for squad in dict.fromkeys(unit_of(who) for who in troopers if t.is_price_only(who)):
        rows = [row_of(who) for who in troopers if unit_of(who) == squad]
        # Named after them, so that a sum is not offered again once one of them has fallen.
        name = "-".join(["early" if early else "score", *map(str, rows)])
        score += _paper.figure(t, squad, name, wording % listed(rows), most=9999)
    return score
