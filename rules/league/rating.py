"""Elo's rating. Nothing is rounded between games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rules.league.rounds import Round, in_order_of_play

START, K = 1000, 32
_SCORES = {"a": 1.0, "draw": 0.5, "b": 0.0}


def history(rounds: Iterable[Round]) -> Iterator[tuple[Round, dict[int, float]]]:
    """Each round in the order of play, with the ratings of its players afterwards.

    All its games are reckoned from the ratings before it. Byes are left out.
    """
    ratings: dict[int, float] = defaultdict(lambda: START)
    for each in in_order_of_play(rounds):
        changes: dict[int, float] = defaultdict(float)
        for game in each.counted:
            if game.other is not None:
                expected = 1 / (1 + 10 ** ((ratings[game.other] - ratings[game.one]) / 400))
                gain = K * (_SCORES[game.winner] - expected)
                changes[game.one] += gain
                changes[game.other] -= gain
        after = {player: ratings[player] + change for player, change in changes.items()}
        ratings |= after
        yield each, after
