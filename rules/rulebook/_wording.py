"""Words that several orders and pages share."""

from django.utils.translation import gettext as _

from rules.battle.ids import TrooperId
from rules.battle.state import BattleState
from rules.rulebook.play import pieces


def thrower_fate(lives: int) -> str:
    """His own grenade has one die, so it takes one life."""
    return _("Wounds the thrower") if lives > 1 else _("Kills the thrower")


def flight(board: BattleState, who: TrooperId) -> str:
    if board.is_price_only(who):
        return _("He panics and runs his speed toward the nearest edge. Off the table, he is lost.")
    wording = _("He panics and runs %(steps)d toward the nearest edge. Off the table, he is lost.")
    return wording % {"steps": pieces.trooper(board, who).speed}
