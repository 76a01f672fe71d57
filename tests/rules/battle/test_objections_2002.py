"""Each rule that players may overrule: silent while it is kept, and worded when it is broken."""

import pytest

from rules.battle.ids import UNLISTED
from tests.games import Game
from tests.helpers import army


@pytest.fixture
def game():
    """Crews: a1.1 pilots, a1.2 mans the mortar, and a1.3 and a1.4 the fixed gun."""
    ours = army(
        "light-assault-clone-infantry",
        "robotech-1",
        "mortar",
        "sample-fixed-gun",
        (None, {"plates": 4}),
        edition="2002",
        name="Red",
    )
    game = Game(ours, army("sample-protectorate-light-squad", edition="2002"))
    for side in "ab":
        game.do(f"points:{side}", points=20)
    return game


def test_a_side_waits_for_its_turn_while_the_other_has_points(game):
    assert game.objections("move:a1") == ""
    assert game.objections("move:b1") == "It is the turn of Red."
    game.do("points:a", points=0)
    assert game.objections("move:b1") == ""


def test_an_order_comes_once_an_activation(game):
    game.do("move:a1")
    assert game.objections("reform:a1") == ""
    assert game.objections("move:a1") == "That order is used up for this activation."


def test_an_order_needs_its_points(game):
    game.do("points:a", points=2)
    game.send("turn:a")
    assert game.objections("move:a2") == ""
    game.do("points:a", points=1)
    game.send("turn:a")
    assert game.objections("move:a2") == "It costs 2 AP, and 1 are left."


def test_a_gun_that_was_hit_misses_one_activation(game):
    game.do("hit:a3")
    assert game.objections("shoot:a3") == "Mortar was hit, and misses this activation."
    game.do("done:a3")
    game.do("turn:a")
    assert game.objections("shoot:a3") == ""


def test_a_fallen_machine_may_only_be_repaired(game):
    game.do("down:a2:1")
    assert game.objections("repair:a2") == ""
    assert game.objections("move:a2") == "ROBOTECH-1 is down, and needs repair."


def test_a_vehicle_needs_a_pilot(game):
    assert game.objections("move:a2") == ""
    game.do("dead:a1.1:1")
    assert game.objections("move:a2") == "ROBOTECH-1 has no pilot."


def test_a_stationary_gun_is_not_taken_along(game):
    assert game.objections("move:a1", guns=["a3"]) == ""
    assert game.objections("move:a1", guns=["a4"]) == "Fixed Gun (sample) is stationary."


def test_a_load_needs_its_troopers(game):
    assert game.objections("move:a1", guns=["a3"], plates=3) == ""
    assert game.objections("move:a1", guns=["a3"], plates=4) == "That load takes 6 troopers."


def test_a_trooper_shoots_within_his_range(game):
    assert game.objections("shoot:a1", who="a1.5", distance=3) == ""
    assert game.objections("shoot:a1", who="a1.5", distance=4) == "His range is 3 steps."


def test_a_gun_needs_its_whole_crew(game):
    assert game.objections("shoot:a4") == ""
    game.do("leave:a4")
    assert game.objections("shoot:a4") == "Fixed Gun (sample) is short of crew."


def test_a_shell_needs_ammo(game):
    game.do("ammo:a3:1")
    assert game.objections("shoot:a3") == ""
    game.do("ammo:a3:0")
    assert game.objections("shoot:a3") == "The shot takes 1 ammo, and 0 is left."


def test_cover_is_no_more_than_the_defenders_plates():
    ours = army("light-assault-clone-infantry", "robotech-1", (None, {"plates": 9}), edition="2002")
    game = Game(ours, army("light-assault-clone-infantry", (None, {"plates": 4}), edition="2002"))
    assert game.objections("fight:a2", target="fb1", plates=4) == ""
    assert game.objections("fight:a2", target="fb1", plates=5) == "Plates standing: 4."
    assert game.objections("fight:a2", target=UNLISTED, plates=5) == ""
