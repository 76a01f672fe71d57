import pytest

from tests.games import Game
from tests.helpers import army

CLONES = "light-assault-clone-infantry"


@pytest.fixture
def game():
    """Crews: a1.1 and b1.1 pilot, and a1.2 and b1.2 man the mortars."""
    ours = army(CLONES, "robotech-1", "mortar", edition="2002")
    theirs = army(
        "sample-protectorate-light-squad",
        "robotech-1",
        "mortar",
        (None, {"plates": 5}),
        edition="2002",
    )
    game = Game(ours, theirs)
    for side in "ab":
        game.do(f"points:{side}", points=20)
    return game


def test_the_pool_follows_losses_and_trophies(game):
    game.do("dead:a1.6:1")
    game.do("leave:b3")
    game.do("board:a1", machine="b3", crew=["a1.3"])
    words = game.do("round", 4, 9)
    assert (game["a:points"], game["b:points"], game["turn"]) == (4 + 6 + 8 + 3 + 3, 9 + 17, "b")
    assert "9 + rating 17" in words


def test_orders_have_prices_and_come_once_an_activation(game):
    game.do("move:a1")
    assert game["a:points"] == 18
    assert "used up" in game.objections("move:a1")
    game.do("done:a1")
    game.do("move:b2")
    game.do("move:a1")
    game.do("points:a", points=0)
    assert "costs 1 AP, and 0" in game.objections("reform:a1")


def test_formations_split_and_merge(game):
    game.do("split:a1", staying=["a1.4", "a1.5", "a1.6"])
    game.do("move:a1")
    assert game["a:points"] == 20 - 1 - 1
    game.do("merge:a1")
    assert len({game[f"a1.{n}:formation"] or "fa1" for n in range(2, 7)}) == 1


def test_a_load_needs_enough_troopers(game):
    game.do("turn:b")
    assert game.objections("move:b1", guns=["b3"], plates=3) == ""
    assert "takes 6 troopers" in game.objections("move:b1", guns=["b3"], plates=4)


def test_a_trooper_shoots_twice_at_his_firepower_and_a_tie_misses(game):
    game.do("shoot:a1", 5, 6, who="a1.2", target="b1.3")
    assert game["b1.3:dead"] is None
    game.do("shoot:a1", 6, 5, who="a1.2", target="b2", facing="rear")
    assert (game["b2:damage"], game["a:points"]) == (1, 16)
    assert "used up" in game.objections("shoot:a1", who="a1.2")
    assert "range is 3" in game.objections("shoot:a1", who="a1.3", distance=4)


def test_shells_fell_stun_and_ammo_refills(game):
    game.do("shoot:a3", target="b2", outcome="falls", large=1)
    assert (game["b2:damage"], game["a3:ammo"]) == (4, 1)
    game.do("repair:b2")
    assert (game["b2:down"], game["b:points"]) == (None, 17)
    game.do("shoot:b2", target="a3", outcome="stands")
    assert "misses this activation" in game.objections("shoot:a3")
    game.do("done:a3")
    game.next_round()
    assert (game["a3:ammo"], game.objections("shoot:a3")) == (2, "")
    game.do("shoot:a3", 8, target="b1.3", outcome="leans")
    assert game["b1.3:dead"]


def test_infantry_melee_rerolls_ties_then_kills_and_saves(game):
    contact = {"contact_fa1": ["a1.2"], "contact_fb1": ["b1.2", "b1.3"]}
    # Scores 14 and 10: a tie, a win, then one save of the winner's and three of the loser's.
    game.do("fight:a1", 1, 5, 6, 6, 6, 6, 5, 12, target="fb1", **contact)
    assert [who for who in game.state if who.endswith(":dead")] == [
        "b1.2:dead",
        "b1.3:dead",
        "b1.5:dead",
    ]


def test_infantry_deals_a_vehicle_one_damage_a_trooper(game):
    game.do("fight:a1", 12, 1, target="b2")
    assert game["b2:damage"] == 5


def test_a_vehicle_against_infantry_in_the_open_and_in_cover(game):
    game.do("fight:a2", 6, 6, 6, 6, 5, target="fb1")
    assert game["b1.6:dead"]
    game.next_round()
    game.do("fight:a2", 6, 6, 6, 6, 6, 6, target="fb1", plates=3)
    assert game["b4:plates"] == 2
    game.next_round()
    game.do("fight:a2", 1, 12, 5, target="fb1", plates=2)
    assert (game["a2:damage"], game["a1.1:dead"]) == (1, True)


def test_the_losing_vehicle_takes_the_difference(game):
    game.do("option::+early")
    game.do("fight:a2", 5, 5, 12, target="b2", theirs="rear")
    assert game["b2:damage"] == (4 + 6) - (3 + 2)
