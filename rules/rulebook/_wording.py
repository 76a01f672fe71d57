"""Words that several orders and pages share."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules.battle._report import troopers_of
from rules.battle.ids import TrooperId, unit_of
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


def flights(board: BattleState, troopers: Sequence[TrooperId]) -> list[str]:
    """Of one squad, in a line for each speed."""
    by_speed: dict[int, list[TrooperId]] = {}
    for who in troopers:
        by_speed.setdefault(pieces.trooper(board, who).speed, []).append(who)
    wording = (
        _("Panic: %(who)s. Move each his speed toward the nearest edge.")
        if any(map(board.is_price_only, troopers))
        else _("Panic: %(who)s. Steps toward the nearest edge: %(steps)d.")
    )
    lines = [
        wording % {"who": troopers_of(board, unit_of(men[0]), men), "steps": speed}
        for speed, men in by_speed.items()
    ]
    return [*lines, _("Mark anyone who leaves the table as a casualty.")]
