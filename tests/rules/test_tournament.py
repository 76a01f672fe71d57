"""Pairings against brute force, and places against a real tournament."""

import random
from collections import Counter

import pytest

from rules.tournament.pairing import pair
from rules.tournament.standings import Played, standings


def matchings(players):
    if not players:
        yield []
    for index, other in enumerate(players[1:], 1):
        for rest in matchings(players[1:index] + players[index + 1 :]):
            yield [(players[0], other), *rest]


def faults(pairs, ranked, games):
    met = Counter(frozenset((game.one, game.other)) for game in games)
    wins, places = {x.player: x.wins for x in ranked}, {x.player: n for n, x in enumerate(ranked)}
    byes, real = [x for x in pairs if x[1] is None], [x for x in pairs if x[1] is not None]
    return (
        sum(met[frozenset(each)] for each in byes),
        sum(met[frozenset(each)] for each in real),
        -sum(places[one] for one, _ in byes),
        sum(abs(wins[one] - wins[other]) for one, other in real),
        sum((wins[one] - wins[other]) ** 2 for one, other in real),
        sum(abs(places[one] - places[other]) for one, other in real),
    )


@pytest.mark.parametrize("seed", range(25))
def test_no_pairing_is_better_through_drops_byes_and_too_many_rounds(seed):
    chance, games = random.Random(seed), []
    everyone = list(range(chance.randint(2, 10)))
    active = set(everyone)
    for _round in range(6):
        ranked = [each for each in standings(everyone, games) if each.player in active]
        seats = [each.player for each in ranked] + [None] * (len(ranked) % 2)
        pairs = pair(ranked, games)
        assert Counter(player for each in pairs for player in each) == Counter(seats)
        assert faults(pairs, ranked, games) == min(
            faults(x, ranked, games) for x in matchings(seats)
        )
        games += [Played(*each, chance.choice(["a", "b", "b", "draw"])) for each in pairs]
        active -= {chance.choice(everyone)} if chance.random() < 0.3 else set()


def test_a_bye_is_a_win_with_the_mean_of_the_other_games_and_the_level_share_a_place():
    games = [Played(1, 2, "draw", ((3, 100), (3, 100))), Played(1, 2, "draw"), Played(1, None)]
    found = standings([1, 2, 3, 4], games)
    assert found[0].figures == (2, 4.5, 150)
    assert [each.place for each in found] == [1, 2, 3, 3]


def won(*pairs):
    return [Played(int(pair[0]), int(pair[1]), "a") for pair in pairs]


def places(players, games, **options):
    return {x.player: (x.place, x.parted_by) for x in standings(players, games, **options)}


def test_opponents_wins_part_those_who_are_level():
    games = won("13", "24", "35")  # 1, 2 and 3 have a win each
    found = standings([2, 1, 3, 4, 5], games)
    assert [(x.player, x.opponents_wins) for x in found[:3]] == [(1, 1), (3, 1), (2, 0)]
    assert places([2, 1, 3, 4, 5], games) == {
        1: (1, "meeting"),
        3: (2, "meeting"),
        2: (3, "opponents"),
        4: (4, ""),
        5: (4, ""),
    }


def test_a_ring_of_wins_and_those_who_have_not_all_met_share_a_place():
    assert set(places([1, 2, 3], won("12", "23", "31")).values()) == {(1, "")}
    assert set(places([1, 2, 3, 4], won("12", "23", "34", "41")).values()) == {(1, "")}


def test_without_tie_breaks_only_the_three_figures_count():
    found = places([1, 2, 3, 4, 5], won("13", "24", "35"), breaks_ties=False)
    assert [place for place, _why in found.values()] == [1, 1, 1, 4, 4]
