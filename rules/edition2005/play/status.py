"""The orders that only 2005 has."""

from dataclasses import replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from rules._deprecation import former_names
from rules.battle.ids import UnitId
from rules.battle.play import Status
from rules.battle.state import BattleState
from rules.rulebook.play import status as shared
from rules.statlist import Kind


def status(board: BattleState, unit: UnitId) -> Status:
    is_squad, plastic, attacks = board.kind(unit) is Kind.SQUAD, board.option("plastic"), []
    if shared.is_armed(board, unit) and not (plastic and is_squad):
        attacks.append(("shoot" if plastic else "volley", _("Shoot")))
    if is_squad and board.option("grenades"):
        attacks.append(("grenade", _("Grenade")))
    if is_squad and plastic and len(board.armies) == 1:
        attacks.append(("hit", _("Survival test")))
    found = shared.status(board, unit, attacks)
    return replace(found, can_fall=True) if plastic or board.down[unit] else found


if not TYPE_CHECKING:
    __getattr__ = former_names(
        __name__,
        standing="rules.rulebook.play.status.standing",
        worth="rules.rulebook.play.status.worth",
    )
