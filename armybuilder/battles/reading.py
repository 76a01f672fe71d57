"""Battle rows to values."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from armybuilder.battles.models import Battle, Side
from armybuilder.formats import frozen
from armybuilder.formats.missions import missions
from rules.battle import log
from rules.battle.ids import SIDES, SideId, UnitId, unit_id
from rules.battle.play import BattleRules, score
from rules.battle.scenario import with_scenario
from rules.battle.state import BattleState
from rules.battle.stored import StoredState
from rules.battle.table import Impossible
from rules.card import Card
from rules.editions import EDITIONS
from rules.evaluation import Evaluation
from rules.printing.cards import card_of
from rules.text import plain_number


def play_of(edition: str) -> BattleRules:
    if (play := EDITIONS[edition].play) is None:
        raise Impossible(_("Battles of the %s edition cannot be tracked here.") % EDITIONS[edition])
    return with_scenario(play(), missions())


def state_of(battle: Battle) -> log.State:
    if battle.checkpoint is None:
        return log.replay(event.value for event in battle.events.all())
    return dict(battle.checkpoint)


def is_open_to_a_guest(battle: Battle, sides: Iterable[Side] = ()) -> bool:
    """One player holds both of a mission's ready armies. `sides` spares a query."""
    mission = missions().get(StoredState(state_of(battle)).mission)
    players = [side.player_id for side in sides or battle.sides.all()]
    is_one_players = len(players) == len(SIDES) and len(set(players)) == 1
    return is_one_players and mission is not None and bool(mission.forces)


def armies_of(sides: Iterable[Side]) -> dict[SideId, Evaluation]:
    return {SideId(side.letter): _thawed(side.document, get_language()) for side in sides}


def cards_of(sides: Iterable[Side]) -> dict[UnitId, Card]:
    return {
        unit_id(SideId(side.letter), place): card
        for side in sides
        for place, card in enumerate(_cards(side.document, get_language()), 1)
    }


def board_of(battle: Battle, sides: Iterable[Side] = ()) -> BattleState:
    """`sides` spares a query, if they have been read."""
    state = state_of(battle)
    # A side that joined between the two reads has no state yet; the next poll brings it.
    joined = StoredState(state).sides
    armies = {
        side: army
        for side, army in armies_of(sides or battle.sides.all()).items()
        if side in joined
    }
    return BattleState(armies, state)


def scores_of(board: BattleState, edition: str) -> dict[str, dict[str, str]]:
    """By today's rules, in the form that a finished battle keeps."""
    scores = {side: score(play_of(edition), board, side) for side in board.armies}
    return {side: {k: plain_number(v) for k, v in asdict(x).items()} for side, x in scores.items()}


@lru_cache(maxsize=256)
def _thawed(document: str, language: str) -> Evaluation:
    return frozen.thaw(json.loads(document), None).then


@lru_cache(maxsize=128)
def _cards(document: str, language: str) -> list[Card]:
    result = _thawed(document, language)
    return [card_of(result.edition, line) for line in result.lines]
