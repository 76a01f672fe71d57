import pytest

from rules.battle.table import Impossible, NeedsInput, Table
from tests.games import Game
from tests.helpers import army

GATLING, ROCKET = 7, 2


@pytest.fixture
def game():
    """Crews: a1.1 in the Demolisher, a1.2 in Helix, a1.3 on the mortar; b1.1 and b1.2 pilot."""
    ours = army("light-assault-troopers", "demolisher", ("helix", {"equipment": (3,)}), "mortar")
    return Game(ours, army("heavy-cyber-infantry", "salamander", "sprut", faction="protectorate"))


def test_a_shot_spends_ammo_damages_and_tests_the_pilot(game):
    words = game.do("shoot:a2", 9, 3, 8, 11, 5, weapon=GATLING, target="b2", distance="8,5")
    assert game["a2:ammo"] == 17
    assert game["b2:hull"] == 5
    assert game["b1.1:dead"] is True
    assert game["b2:crew"] is None
    assert "9 carries 9 of 9 steps" in words


def test_real_dice_are_asked_for_one_roll_at_a_time(game):
    answers = {"weapon": ["7"], "target": ["b2"], "passed": ["start"], "real": ["1"], "dice": ["9"]}
    with pytest.raises(NeedsInput) as paused:
        game.send("shoot:a2", answers | {"passed": ["start", "roll-1"], "roll-1": ["3 8 21"]})
    [ask] = paused.value.asks
    assert ask.label == "Power: 3D20, die 1 of 3"
    assert ask.error
    assert paused.value.dice == [9]


def test_a_blast_attacks_friend_and_foe_separately(game):
    dice = (12, 1, 1, 1, 20, 4, 5)
    game.do("shoot:a2", *dice, weapon=ROCKET, target="b1.3", victims=["a1.4", "b1.4", "b1.3"])
    assert [game[f"{who}:dead"] for who in ("b1.3", "a1.4", "b1.4")] == [True, True, True]


def test_fire_rate_weapons_and_ammo_advise_and_can_be_overruled(game):
    game.do("shoot:a2", 1, weapon=GATLING)
    assert "Each weapon fires once" in game.objections("shoot:a2", weapon=GATLING)
    game.do("shoot:a2", 1, weapon=ROCKET)
    game.do("ammo:a2:3")
    objections = game.objections("shoot:a2", weapon=3)
    assert "fire rate" in objections
    assert "takes 4 ammo, and 3" in objections
    assert "Overruled" in game.do("shoot:a2", 1, weapon=3, overrule=9)
    assert game["a2:ammo"] == 0


def test_sides_alternate_and_a_unit_acts_once_a_round(game):
    assert "turn of Polaris" in game.objections("move:b2")
    game.do("move:a2")
    assert "already" in game.objections("move:a2")
    game.do("move:b2")  # which ends the Demolisher's activation
    assert "cannot act again" in game.objections("move:a2")
    game.next_round()
    assert (game["round"], game.objections("move:a2")) == (2, "")


def test_a_flyer_moves_twice_never_fights_and_crashes_without_its_pilot(game):
    assert "only while it has no pilot" in game.objections("fight:a2", target="b3")
    game.do("turn:b")
    game.do("move:b3")
    game.do("move:b3")
    assert "second move" in game.objections("fight:b3")
    game.next_round()
    game.do("shoot:a2", 12, 20, 1, 1, 6, 4, weapon=GATLING, target="b3")
    assert (game["b3:hull"], game.objections("fight:a2", target="b3")) == (10 - 1 - 4, "")


def test_melee_from_behind_and_no_shooting_while_in_it(game):
    words = game.do("fight:a1", 2, 6, 1, 3, who="a1.4", target="b2", rear=1)
    assert "(2, 6) + 4 against (1) + 7, damage 2" in words
    assert "in melee" in game.objections("shoot:a1", who="a1.4")


def test_a_destroyed_vehicles_surviving_pilot_goes_on_foot(game):
    game.do("fight:a2", 6, 1, 1, target="b2")
    assert game["b2:wreck"] is True
    assert "b1.1" in game.board.infantry("b")
    assert (game.score("b").lost, game.score("b").surviving) == (40, 180)


def test_capture_keeps_hull_and_acts_from_the_next_round(game):
    game.do("gauge:b2:4")
    game.do("leave:b2")
    game.do("board:a1", who="a1.4", machine="b2")
    assert (game.board.owner("b2"), game["b2:hull"], game.score("a").trophies) == ("a", 4, 40)
    assert "cannot act again" in game.objections("move:b2")


def test_a_pilot_rides_or_walks_but_never_both(game):
    game.do("move:a2")
    game.do("leave:a2")
    assert "never both" in game.objections("move:a1", troopers=["a1.1"])


def test_a_gun_fires_through_its_gunner_in_place_of_his_own_shot(game):
    game.do("shoot:a4", 1)
    assert "already" in game.objections("shoot:a1", who="a1.3")


def test_repair_takes_a_whole_activation_and_helix_mends_two(game):
    game.do("gauge:a2:10")
    game.do("repair:a1", who="a1.4", machine="a2")
    assert "whole activation" in game.objections("shoot:a1", who="a1.4")
    game.do("repair:a3", machine="a2", overrule=9)
    assert game["a2:hull"] == 13
    game.do("gauge:a2:0")
    with pytest.raises(Impossible, match="Nothing needs repair"):
        game.do("repair:a1")


def test_a_plastic_shell_fells_a_machine_until_it_is_repaired(game):
    game.do("option::+plastic")
    game.do("shoot:a2", 11, 2, weapon=GATLING, shell="shell", target="b2", outcome="falls")
    assert (game["b2:hull"], game["b2:down"], game["a2:ammo"]) == (3, True, 18)
    assert "is down" in game.objections("move:b2")
    game.do("repair:b2")
    assert (game["b2:hull"], game["b2:down"]) == (4, None)


def test_panic_aiming_and_grenades_are_switches(game):
    for option in ("panic", "aiming", "grenades"):
        game.do(f"option::+{option}")
    assert "carries 12 of 12" in game.do(
        "shoot:a1", 5, 1, who="a1.4", aimed=1, target="b1.3", distance=12
    )
    game.do("shoot:a1", 1, 20, who="a1.5", grenade=1, target="b1.3", distance=4)
    assert (game["a1.5:dead"], game["b1.3:dead"]) == (True, None)
    game.do("hit:b2", 4, damage=1)
    assert (game["now:b1.1:panic"], game["b2:crew"]) == (True, None)


def test_a_player_with_nobody_left_is_out():
    game = Game(army("shidu-special-forces", "raptor"), army("reapers"))
    words = [game.do(f"dead:a1.{n}:1") for n in (4, 3, 2, 1)]
    assert ["is out" in each for each in words] == [False, False, False, True]
    game.do("end")
    assert game["winner"] == "b"


def test_a_target_that_died_meanwhile_is_not_replaced(game):
    game.do("dead:b1.3:1")
    with pytest.raises(NeedsInput) as paused:
        game.do("shoot:a2", 12, target="b1.3")
    assert [ask.name for ask in paused.value.asks if ask.error] == ["first-b1"]


def test_tapping_a_slip_back_restores_the_pilot(game):
    for slip, remedy in (("dead:a1.1:1", "dead:a1.1:0"), ("gauge:a2:0", "gauge:a2:10")):
        game.do(slip)
        assert game["a2:crew"] is None
        game.do(remedy)
        assert game["a2:crew"] == ["a1.1"]


def test_melee_lasts_until_one_of_the_two_moves(game):
    game.do("fight:a1", 1, 6, who="a1.4", target="b1.3")
    game.next_round()
    assert "in melee" in game.objections("shoot:a1", who="a1.4")
    game.do("move:a1", troopers=["a1.4"])
    assert game.objections("shoot:a1", who="a1.4") == ""


def test_a_pilot_walks_off_in_his_vehicles_activation_and_does_not_shoot_again(game):
    game.do("shoot:a2", 1, weapon=GATLING)
    game.do("leave:a2", walks=1)
    game.do("turn:a")
    assert game["now:a2:acted"] is True
    assert "already" in game.objections("shoot:a1", who="a1.1")


def test_an_overrule_does_not_cover_an_objection_that_came_later(game):
    game.do("turn:b")
    game.do("dead:a1.1:1")
    with pytest.raises(NeedsInput) as paused:
        game.do("move:a2", overrule=1)
    assert len(paused.value.objections) == 2


def test_a_launcher_takes_only_its_own_shells(game):
    game.do("option::+plastic")
    assert "mortars only" in game.objections("shoot:a2", weapon=GATLING, shell="mine")
    assert game.objections("shoot:a4", shell="mine") == ""


def test_a_lone_side_records_a_plastic_hit():
    game = Game(army("tribunators", "locust"))
    game.do("option::+plastic")
    game.do("hit:a2", 20, 3, shell="mine", fell=1)
    assert (game["a2:hull"], game["a2:down"]) == (6, True)


def test_who_is_on_foot_follows_each_change_and_a_trial_leaves_no_trace(game):
    table = Table(game.armies(), game.state, {}, lambda faces: 1)
    before = table.on_foot("a1")
    with table.trial():
        table.dead["a1.4"] = True
        assert set(table.on_foot("a1")) == set(before) - {"a1.4"}
        table.crews["a2"] = []
        assert "a1.1" in table.on_foot("a1")
        assert table.has_empty_machine
    assert table.on_foot("a1") == before
    assert (table.seat("a1.1"), table.has_empty_machine) == ("a2", False)
