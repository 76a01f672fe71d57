"""A unit with only a price takes the field, and a figure is asked only when it is needed."""

from fractions import Fraction

import pytest

from rules.battle.table import NeedsInput
from tests.games import Game
from tests.helpers import army, by_price


def game_of(edition, *theirs):
    """Side a has a squad of six of rank 3, its vehicle, and a squad that tells only its price."""
    ours = [by_price("squad", edition, rank=3, size=6), by_price("vehicle", edition, rank=2)]
    return Game(
        army(*ours, by_price("squad", edition), edition=edition), army(*theirs, edition=edition)
    )


@pytest.fixture
def game():
    return game_of("2025", "huscarls", "raptor")


def pause(game, command, **answers):
    with pytest.raises(NeedsInput) as stopped:
        game.send(command, {name: v if isinstance(v, list) else [v] for name, v in answers.items()})
    return stopped.value


def asked(stopped):
    return {
        ask.name.removeprefix("paper-"): ask.value for ask in stopped.asks if "paper" in ask.name
    }


def paper(**figures):
    return {f"paper-{name.replace('_', '-', 1)}": str(value) for name, value in figures.items()}


def test_it_pilots_moves_and_is_scored_with_no_question(game):
    assert game["a2:crew"] == ["a1.1"]
    assert "moves" in game.do("move:a2")
    assert game["a2:hull"] is None
    assert "hull 9" in game.do("gauge:a2:9")
    game.send("gauge:a2:0")
    assert game.score("a").lost == 85
    game.send("size:a3:4")
    for row in range(1, 5):
        assert game.score("a").lost == 85
        game.send(f"dead:a3.{row}:1")
    assert game.score("a").lost == 170


def test_its_shot_asks_for_its_dice_and_shows_no_odds_without_them(game):
    blank = pause(game, "volley:a1", target="b2")
    assert (asked(blank), blank.forecasts) == ({"a1-range": "", "a1-power": ""}, [])
    assert not any(ask.error for ask in blank.asks)
    refused = pause(game, "volley:a1", passed="start", **paper(a1_range="D6", a1_power="x"))
    assert [ask.name for ask in refused.asks if ask.error] == ["paper-a1-power"]

    dice = paper(a1_range="д6", a1_power="1к20") | {"target": "b2", "distance": "1"}
    odds = dict(pause(game, "volley:a1", shooters="a1.2", **dice).forecasts)
    assert odds["Chance to damage"] == Fraction(11, 20)
    game.do("volley:a1", 1, 20, 1, shooters=["a1.2"], **dice)
    assert game["b2:hull"] == 6
    assert asked(pause(game, "volley:a1")) == {"a1-range": "д6", "a1-power": "1к20"}


def test_a_shot_at_it_asks_for_hull_and_zones_and_later_for_its_pilots_armor(game):
    game.send("turn:b")
    aim = {"target": "a2", "distance": "1"}
    assert asked(pause(game, "volley:b2", **aim)) == {"a2-hull": "", "a2-zones": ""}
    aim |= paper(a2_hull=10, a2_zones="12, 8 4")
    assert "armor 12, damage 0" in game.do("volley:b2", 1, 12, **aim)

    game.next_round("b")
    assert asked(pause(game, "volley:b2", target="a2")) == {"a2-zones": "12, 8 4"}
    stopped = pause(game, "volley:b2", passed="start", dice="1 13 12", **aim)
    assert (asked(stopped), stopped.dice) == ({"a1-armor": ""}, [1, 13, 12])
    answers = {name: [value] for name, value in (aim | paper(a1_armor=2)).items()}
    game.send("volley:b2", answers | {"passed": ["start", stopped.stage], "dice": ["1 13 12 3"]})
    assert (game["a2:hull"], game["a1.1:dead"]) == (7, True)


def test_a_squad_that_does_not_say_is_asked_its_size_once_and_its_rank_for_panic(game):
    game.send("turn:b")
    game.send("dead:a3.1:1")
    assert asked(pause(game, "volley:b2", target="a3")) == {"a3-size": "6", "a3-armor": ""}
    aim = {"target": "a3", "distance": "1", **paper(a3_size=4, a3_armor=2)}
    stopped = pause(game, "volley:b2", passed="start", dice="1 3", **aim)
    assert asked(stopped) == {"a3-rank": ""}
    answers = {name: [value] for name, value in (aim | paper(a3_rank=2)).items()}
    event = game.send(
        "volley:b2", answers | {"passed": ["start", stopped.stage], "dice": ["1 3 2 3"]}
    )
    assert "runs his speed" in " ".join(event.words["en"])
    assert "a3-size" not in asked(pause(game, "volley:b2", target="a3"))


def test_melee_asks_only_for_what_each_side_adds(game):
    assert asked(pause(game, "fight:a1", target="b1.2")) == {"a1-melee": ""}
    assert asked(pause(game, "fight:b1", target="a2")) == {"a2-hull": "", "a2-melee": ""}
    assert asked(pause(game, "fight:b1", target="a2", rear="1")) == {"a2-hull": ""}
    assert "(3) + 9 against" in game.do("fight:a1", 3, 1, target="b1.2", **paper(a1_melee=9))


def test_in_2005_its_hull_is_its_armor():
    game = game_of("2005", "tribunators", "raptor")
    assert asked(pause(game, "volley:b1", target="a2")) == {"a2-hull": ""}
    game.send("gauge:a2:8")
    assert asked(pause(game, "volley:b1", target="a2")) == {}
    game.send("option::+plastic")
    assert "fires at" in game.do("shoot:a2", target="b2")


def test_in_2002_it_counts_whole_pays_what_its_card_says_and_is_wrecked_by_hand():
    game = game_of("2002", "light-assault-clone-infantry")
    before = game["a:points"]
    assert asked(pause(game, "move:a2")) == {"a2-maneuver_cost": ""}
    game.send("move:a2", {"paper-a2-maneuver_cost": ["3"], "passed": ["start"]})
    assert game["a:points"] == before - 3
    assert asked(pause(game, "fight:a1")) == {"a1-score-1-2-3-4-5-6": ""}
    game.send("dead:a1.2:1")
    game.send("gauge:a2:19")
    assert game.score("a").lost == 0
    game.send("wreck:a2:1")
    assert game.score("a").lost == 85
