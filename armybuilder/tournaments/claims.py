"""What a game's players and its battle say of it."""

from collections.abc import Iterable
from decimal import Decimal

from armybuilder.battles.models import Battle
from armybuilder.battles.reading import state_of
from armybuilder.tournaments.models import Game
from armybuilder.tournaments.results import BATTLE, Claim, Result, claims_from
from rules.battle.ids import SIDES
from rules.battle.stored import StoredState


def claims_of(games: Iterable[Game]) -> dict[int, tuple[Claim, ...]]:
    """By game. Once a game has its points, claims no longer matter."""
    open_games = [x for x in games if x.other_id and not x.forfeit and not x.result.by_points]
    keys = [game.battle_id for game in open_games if game.battle_id]
    ended = Battle.objects.filter(scores__isnull=False).in_bulk(keys)
    found = {}
    for game in open_games:
        said = list(game.reports.items())
        if game.battle_id in ended:
            said.append((BATTLE, result_of(ended[game.battle_id])))
        found[game.pk] = claims_from(said)
    return found


def result_of(battle: Battle) -> Result:
    """The cost destroyed stands for army points."""
    assert battle.scores
    state, points = StoredState(state_of(battle)), []
    for side, enemy in zip(SIDES, reversed(SIDES), strict=True):
        points += [state.scenario_points[side], int(Decimal(battle.scores[enemy]["lost"]))]
    return Result(state.winner, tuple(points))
