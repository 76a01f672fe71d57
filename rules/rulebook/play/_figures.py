"""The figures that an attack needs: from the card, or from the player if it has only a price."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules import limits
from rules.battle import _paper
from rules.battle.ids import PieceId, TrooperId, UnitId, is_trooper
from rules.battle.state import BattleState
from rules.battle.table import Table
from rules.rulebook.odds import Shot, Target
from rules.rulebook.play import pieces
from rules.rulebook.statlists import Blast
from rules.statlist import PriceOnly


def armor(t: Table, who: PieceId) -> int:
    """A trooper's armor, or the hull that a machine has left."""
    if not t.is_price_only(who):
        return pieces.armor(t, who)
    if is_trooper(who):
        return _paper.figure(t, who, "armor", _("Troopers' armor"))
    if who not in t.hull:
        t.hull[who] = _paper.figure(t, who, "hull", _("Hull left"), least=1, most=limits.GAUGE)
    return t.hull[who]


def full_hull(t: Table, unit: UnitId) -> int:
    if not t.is_price_only(unit):
        return pieces.machine(t, unit).hull
    return _paper.figure(t, unit, "full", _("Full hull"), least=armor(t, unit), most=limits.GAUGE)


def melee(t: Table, who: PieceId) -> int:
    if t.is_price_only(who):
        label = _("Melee") if is_trooper(who) else _("Melee of all its weapons")
        return _paper.figure(t, who, "melee", label)
    if is_trooper(who):
        return pieces.trooper(t, who).melee
    return pieces.machine(t, who).melee(t.line(who).entry.mounted)


def knows_rank(board: BattleState, who: TrooperId) -> bool:
    card = board.line(who).entry.statlist
    return not (card and isinstance(card.figures, PriceOnly) and card.figures.rank is None)


def rank(t: Table, who: TrooperId) -> int:
    if knows_rank(t, who):
        return pieces.trooper(t, who).rank
    return _paper.figure(t, who, "rank", _("Army rank"))


def is_outranked(board: BattleState, who: TrooperId, machine: UnitId) -> bool:
    is_checked = knows_rank(board, who) and not board.ignores_rank
    return is_checked and board.candidate(who).rank < pieces.machine(board, machine).rank


def shot(t: Table, unit: UnitId, *, may_blast: bool) -> Shot:
    """Of a unit with only a price."""
    reach, power = (
        _paper.dice(t, unit, "range", _("Range")),
        _paper.dice(t, unit, "power", _("Power")),
    )
    label = _("Blast power, if any")
    if not (may_blast and (blast := _paper.dice_if_any(t, unit, "blast", label))):
        return Shot(reach, power)
    radius = _paper.figure(t, unit, "radius", _("Blast radius"))
    return Shot(reach, power, blast=Blast(radius=radius, power=blast))


def as_target(t: Table, who: PieceId) -> Target:
    target = replace(pieces.as_target(t, who), armors=(armor(t, who),))
    if (pilot := t.pilot(who)) and t.is_price_only(pilot):
        # Only a flyer's damage depends on its pilot. Any other is asked about when he tests.
        return replace(target, pilot_armor=armor(t, pilot) if target.kind == "flyer" else None)
    return target
