"""A unit with only a price takes the field, and a figure is asked only when it is needed."""

from fractions import Fraction

import pytest

from rules.battle.table import Impossible, NeedsInput
from tests.games import Game
from tests.helpers import army, by_price


def game_of(edition, *theirs, sized=True):
    """Side a has a squad of six of rank 3, its vehicle, and a squad that tells only its price."""
    ours = [by_price("squad", edition, rank=3, size=6), by_price("vehicle", edition, rank=2)]
    game = Game(
        army(*ours, by_price("squad", edition), edition=edition), army(*theirs, edition=edition)
    )
    if sized:
        game.send("size:a3:6")
    return game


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


def test_a_squad_that_does_not_say_is_asked_its_size_once_and_its_rank_for_panic():
    game = game_of("2025", "huscarls", "raptor", sized=False)
    game.send("turn:b")
    game.send("dead:a3.1:1")
    assert asked(pause(game, "volley:b2", target="a3")) == {"a3-size": "", "a3-armor": ""}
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
    game.send("gauge:a2:10")
    assert game["a3.1:formation"]
    assert game.score("a").lost == 85


@pytest.mark.parametrize(
    ("edition", "command"),
    [
        *(("2025", each) for each in ("volley:a3", "fight:b1", "grenade:a1", "ram:b2")),
        *(("2005", each) for each in ("volley:a3", "fight:a3")),
        *(("2002", each) for each in ("split:a3", "shoot:a3", "fight:b1", "save:a3")),
    ],
)
def test_an_order_that_counts_troopers_first_asks_how_many_there_are(edition, command):
    theirs = {"2025": ("huscarls", "raptor"), "2005": ("tribunators",)}
    game = game_of(edition, *theirs.get(edition, ["light-assault-clone-infantry"]), sized=False)
    assert [(ask.name, ask.value) for ask in pause(game, command).asks] == [("paper-a3-size", "")]
    sheet = pause(game, command, **paper(a3_size=4))
    assert sheet.settled == {"paper-a3-size": ["4"]}
    offered = {value for ask in sheet.asks for value, _label in ask.options}
    assert not offered & {"a3.5", "a3.6"}


def test_a_squad_larger_than_it_seemed_takes_no_panic_test():
    game = game_of("2025", "huscarls", sized=False)
    for row in (1, 2, 3):
        game.send(f"dead:a3.{row}:1")
    assert "has not lost half" in game.do("panic:a3", **paper(a3_size=8))
    assert game["a3:size"] == 8


def test_a_smaller_size_loses_no_casualty_and_leaves_no_ghost_in_melee(game):
    game.do("fight:a3", 1, 6, who="a3.6", target="b1.2", **paper(a3_melee=0))
    game.send("dead:a3.5:1")
    with pytest.raises(Impossible, match="trooper 5 is marked as a casualty"):
        game.send("size:a3:4")
    game.send("size:a3:5")
    assert game["b1.2:foes"] is None


@pytest.mark.parametrize("zones", ["12-9 8-5 4-1", "12–9, 8 – 5, 4–1", "1-4 5-8 9-12", "12,8,4"])
def test_zones_may_be_typed_as_the_card_prints_them(game, zones):
    aim = {"target": "a2", "distance": "1", **paper(a2_hull=9)}
    game.send("turn:b")
    assert "armor 12," in game.do("volley:b2", 1, 12, **aim, **paper(a2_zones=zones))
    for unclear in ("12-8-4", "12-8"):
        refused = pause(game, "volley:b2", passed="start", **aim, **paper(a2_zones=unclear))
        assert "paper-a2-zones" in [ask.name for ask in refused.asks if ask.error]


def test_a_shorter_range_leaves_the_distance_as_it_was_chosen(game):
    sheet = pause(game, "volley:a1", distance="15", **paper(a1_range="D12", a1_power="D6"))
    assert next(ask.value for ask in sheet.asks if ask.name == "distance") == "15"
    assert sheet.forecasts == [("No chance: it is out of reach", 0)]


def test_a_repair_stops_at_its_full_hull():
    ours = ["shidu-special-forces", "repair-helix", by_price("vehicle", "2025", rank=2)]
    game = Game(army(*ours, edition="2025"))
    game.send("gauge:a3:11")
    assert asked(pause(game, "repair:a2")) == {"a3-full": ""}
    assert "hull 11 → 12" in game.do("repair:a2", **paper(a3_full=12))


def test_nothing_is_objected_on_the_ground_of_a_figure_not_yet_typed():
    game = game_of("2002", "light-assault-clone-infantry")
    sheet = pause(game, "shoot:a1")
    assert (sheet.objections, sheet.remarks) == ([], [])
    assert pause(game, "shoot:a1", **paper(a1_range=2, a1_firepower=1)).objections
