"""The table and the rating, against figures worked out another way."""

from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from random import Random

import pytest

from rules.league.rating import history
from rules.league.records import Record, records
from rules.league.rounds import Round, in_order_of_play
from rules.league.table import table
from rules.tournament.standings import Played

DAY, NOON = date(2026, 10, 3), datetime(2026, 10, 3, 12, tzinfo=UTC)


def game(one, other, winner="a", scenario=(0, 0)):
    return Played(one, other, winner, ((scenario[0], 0), (scenario[1], 0)))


def round_of(*games, contest="cup", number=1, days=0, hours=0):
    when = {"day": DAY + timedelta(days), "began": NOON + timedelta(hours=hours)}
    return Round(contest=contest, number=number, games=games, **when)


def ratings(rounds):
    return {player: value for _round, after in history(rounds) for player, value in after.items()}


def test_a_win_is_three_a_draw_one_and_ties_go_by_scenario_points():
    games = game(1, 2, "a", (1, 0)), game(3, 4, "a", (4, 3)), game(5, 6, "draw", (2, 2))
    found = [(x.place, x.player, x.points, x.scenario) for x in table([round_of(*games)])]
    assert found == [
        (1, 3, 3, 4),
        (2, 1, 3, 1),
        (3, 5, 1, 2),
        (3, 6, 1, 2),
        (5, 4, 0, 3),
        (6, 2, 0, 0),
    ]


def test_a_bye_is_a_win_with_the_mean_of_that_tournaments_games_and_no_rating():
    rounds = [
        round_of(Played(1, None)),
        round_of(game(1, 2, "b", (1, 3)), number=2),
        round_of(game(1, 3, "a", (4, 0)), number=3),
        round_of(game(1, 3, "a", (100, 0)), contest="evening"),
    ]
    first = table(rounds)[0]
    assert (first.record, first.byes, first.scenario) == (Record(3, 0, 1), 1, Fraction(215, 2))
    assert ratings(rounds[:1]) == {}


def test_the_second_game_of_an_even_pair():
    """1016 expects 1 / (1 + 10^(-32/400)) = 0.54592 against 984, and so loses 32 × that."""
    rounds = [round_of(game(1, 2)), round_of(game(1, 2, "b"), number=2)]
    assert ratings(rounds[:1]) == {1: 1016, 2: 984}
    assert ratings(rounds) == pytest.approx({1: 998.5305, 2: 1001.4695}, abs=1e-4)


def test_the_games_of_a_round_are_taken_together():
    assert ratings([round_of(game(1, 2), game(1, 3))]) == {1: 1032, 2: 984, 3: 984}


def test_a_game_with_no_result_or_against_oneself_counts_nowhere():
    rounds = [round_of(game(1, 2, ""), game(3, 3))]
    assert (table(rounds), ratings(rounds)) == ([], {})


def test_the_day_orders_play_before_the_hour_and_a_tournament_keeps_its_rounds():
    logged_late = round_of(contest="yesterday", days=-1, hours=9)
    first, second = round_of(hours=2), round_of(number=2, hours=1)
    between, third = round_of(contest="evening", hours=3), round_of(number=3, hours=4)
    expected = [logged_late, first, second, between, third]
    assert in_order_of_play(expected[::-1]) == expected


def test_records_put_the_most_played_first():
    found = records([("x", "win"), ("y", "draw"), ("y", "loss"), ("z", "loss")])
    assert [(who, x.games, x.share) for who, x in found.items()] == [
        ("y", 2, Fraction(1, 4)),
        ("x", 1, 1),
        ("z", 1, 0),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_any_season_agrees_with_a_plain_calculation(seed):
    dice, rounds = Random(seed), []
    points, strength = dict.fromkeys(range(8), 0), dict.fromkeys(range(8), 1000.0)
    for hour in range(30):
        one, other = dice.sample(range(8), 2)
        score = dice.choice([0, 0.5, 1])
        rounds.append(
            round_of(
                game(one, other, {1: "a", 0.5: "draw", 0: "b"}[score]),
                contest=str(hour),
                hours=hour,
            )
        )
        weights = {x: 10 ** (strength[x] / 400) for x in (one, other)}
        for player, own in ((one, score), (other, 1 - score)):
            points[player] += {1: 3, 0.5: 1, 0: 0}[own]
            strength[player] += 32 * (own - weights[player] / sum(weights.values()))
    dice.shuffle(rounds)
    assert {x.player: x.points for x in table(rounds)} == points
    assert ratings(rounds) == pytest.approx(strength)
