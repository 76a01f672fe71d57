"""Each rule that players may overrule: silent while it is kept, and worded when it is broken."""

import pytest

from tests.games import Game
from tests.helpers import army

GATLING, ROCKET, OTHER_ROCKET = 7, 2, 3
SQUAD = "Light Assault Troopers"
NEVER_BOTH = "A pilot moves with his vehicle or on foot in a round, never both."


@pytest.fixture
def game():
    """Crews: a1.1 in the Demolisher, a1.2 in Helix, a1.3 on the mortar; b1.1 and b1.2 pilot."""
    ours = army(
        "light-assault-troopers", "demolisher", ("helix", {"equipment": (3,)}), "mortar", name="Red"
    )
    return Game(ours, army("heavy-cyber-infantry", "salamander", "sprut", faction="protectorate"))


def lock_in_melee(game, who):
    """An attack from the other side that does no harm, and then a fresh round."""
    game.do("turn:b")
    game.do("fight:b1", 1, 6, who="b1.3", target=who)
    game.next_round()


def panic(game, who):
    game.do("option::+panic")
    assert "panics" in game.do("hit:a1", 3, who=who)  # a roll equal to his armor


def test_a_unit_acts_once_a_round(game):
    assert game.objections("move:a2") == ""
    game.do("done:a2")
    game.do("turn:a")
    assert game.objections("move:a2") == "Demolisher cannot act again this round."


def test_a_side_waits_for_its_turn_while_the_other_has_units_to_act(game):
    assert game.objections("move:b2") == "It is the turn of Red."
    for unit in ("a1", "a2", "a3"):
        game.do(f"done:{unit}")
        game.do("turn:a")
    assert game.objections("move:b2") == ""


def test_a_vehicle_moves_once(game):
    game.do("move:a2")
    assert game.objections("shoot:a2") == ""
    assert game.objections("move:a2") == "Demolisher has done that already this round."


def test_a_flyer_moves_twice(game):
    game.do("turn:b")
    game.do("move:b3")
    assert game.objections("move:b3") == ""
    game.do("move:b3")
    assert game.objections("move:b3") == "Sprut has done that already this round."


def test_a_trooper_who_has_moved_does_not_aim(game):
    game.do("option::+aiming")
    assert game.objections("shoot:a1", who="a1.4", aimed=1) == ""
    game.do("move:a1", troopers=["a1.4"])
    assert game.objections("shoot:a1", who="a1.4") == ""
    assert game.objections("shoot:a1", who="a1.4", aimed=1) == (
        f"Aiming and repair take the whole activation of {SQUAD}, trooper 4."
    )


def test_a_panicking_trooper_does_not_shoot(game):
    panic(game, "a1.4")
    assert game.objections("shoot:a1", who="a1.5") == ""
    assert game.objections("shoot:a1", who="a1.4") == f"{SQUAD}, trooper 4 is running in panic."


def test_a_panicking_trooper_does_not_board(game):
    game.do("leave:a2")
    panic(game, "a1.4")
    assert game.objections("board:a1", who="a1.5") == ""
    assert game.objections("board:a1", who="a1.4") == f"{SQUAD}, trooper 4 is running in panic."


def test_a_vehicle_needs_a_pilot(game):
    assert game.objections("move:a2") == ""
    game.do("leave:a2")
    assert game.objections("move:a2") == "Demolisher has no pilot."


def test_a_fallen_vehicle_may_only_be_repaired(game):
    game.do("down:a2:1")
    assert game.objections("repair:a2") == ""
    assert game.objections("move:a2") == "Demolisher is down, and needs repair."


def test_a_fallen_gun_does_not_fire(game):
    assert game.objections("shoot:a4") == ""
    game.do("down:a4:1")
    assert game.objections("shoot:a4") == "Mortar is down, and needs repair."


@pytest.mark.parametrize(("walker", "objection"), [("a1.5", ""), ("a1.4", NEVER_BOTH)])
def test_a_pilot_who_has_walked_does_not_ride(game, walker, objection):
    game.do("leave:a2")
    game.do("move:a1", troopers=[walker])
    game.do("board:a1", who="a1.4", machine="a2")
    game.do("turn:a")
    # A vehicle that has just been boarded draws an objection in any case.
    boarded = "Demolisher cannot act again this round."
    assert game.objections("move:a2") == f"{objection} {boarded}".strip()


def test_a_pilot_who_has_ridden_does_not_walk_with_his_squad(game):
    game.do("move:a2")
    game.do("leave:a2")
    game.do("turn:a")
    assert game.objections("move:a1", troopers=["a1.4"]) == ""
    assert game.objections("move:a1", troopers=["a1.1"]) == NEVER_BOTH


def test_a_pilot_who_has_ridden_does_not_walk_off(game):
    assert game.objections("leave:a2", walks=1) == ""
    game.do("move:a2")
    assert game.objections("leave:a2") == ""
    assert game.objections("leave:a2", walks=1) == NEVER_BOTH


def test_a_move_needs_somebody_to_make_it(game):
    assert game.objections("move:a1", troopers=["a1.4"]) == ""
    assert game.objections("move:a1", troopers=[]) == "There is nobody to choose."


def test_a_gunner_does_not_jump():
    game = Game(army("heavy-assault-troopers", "mortar"))
    assert game.objections("move:a1", troopers=["a1.2"], jump=1) == ""
    assert game.objections("move:a1", troopers=["a1.1"]) == ""
    assert game.objections("move:a1", troopers=["a1.1"], jump=1) == (
        "Heavy Assault Troopers, trooper 1 cannot jump: he has no pack, or has a gun."
    )


def test_a_flyer_does_not_fight(game):
    game.do("turn:b")
    assert game.objections("fight:b2") == ""
    assert game.objections("fight:b3") == "A flyer gets a second move instead of a fight."


def test_a_piloted_flyer_is_out_of_reach(game):
    assert game.objections("fight:a2", target="b2") == ""
    assert game.objections("fight:a2", target="b3") == (
        "A flyer can be fought only while it has no pilot."
    )
    game.do("leave:b3")
    assert game.objections("fight:a2", target="b3") == ""


def test_a_vehicle_is_boarded_only_at_its_rank():
    game = Game(army("security-clone-infantry", "raptor", "demolisher", "twin-cannon"))
    for unit in ("a2", "a3", "a4"):
        while game.board.crew(unit):
            game.do(f"leave:{unit}")
    assert game.objections("board:a1", who="a1.6", machine="a2") == ""
    assert game.objections("board:a1", who="a1.6", machine="a4") == ""
    assert game.objections("board:a1", who="a1.6", machine="a3") == (
        "The rank of Security Clone Infantry, trooper 6 is too low."
    )


@pytest.mark.parametrize(
    ("gun", "objection"),
    [("mortar", ""), ("twin-cannon", "The rank of Security Clone Infantry, trooper 6 is too low.")],
)
def test_a_gun_is_fired_only_at_its_rank(gun, objection):
    game = Game(army("security-clone-infantry", gun))
    while game.board.crew("a2"):
        game.do("leave:a2")
    game.do("board:a1", who="a1.6", machine="a2")
    assert game.objections("shoot:a2") == objection


@pytest.mark.parametrize(
    ("engaged", "command", "name"),
    [
        ("a1.4", "shoot:a1", f"{SQUAD}, trooper 4"),
        ("a2", "shoot:a2", "Demolisher"),
        ("a1.3", "shoot:a4", f"{SQUAD}, trooper 3"),
        ("a1.4", "repair:a1", f"{SQUAD}, trooper 4"),
        ("a2", "repair:a1", "Demolisher"),
    ],
    ids=["trooper", "vehicle", "gunner", "repairer", "repaired"],
)
def test_melee_stops_shooting_and_repair_until_the_foe_is_dead(game, engaged, command, name):
    game.do("gauge:a2:10")
    lock_in_melee(game, engaged)
    assert game.objections(command, who="a1.4") == f"{name} is in melee."
    game.do("dead:b1.3:1")
    assert game.objections(command, who="a1.4") == ""


def test_troopers_do_not_shoot_in_a_game_with_plastic_shells(game):
    assert game.objections("shoot:a1") == ""
    game.do("option::+plastic")
    assert game.objections("shoot:a1") == "With plastic shells, troopers' own weapons do not fire."


def test_a_weapon_fires_once(game):
    game.do("shoot:a2", 1, weapon=GATLING)
    assert game.objections("shoot:a2", weapon=ROCKET) == ""
    assert game.objections("shoot:a2", weapon=GATLING) == "Each weapon fires once a round."


def test_a_machine_keeps_to_its_fire_rate(game):
    game.do("shoot:a2", 1, weapon=GATLING)
    assert game.objections("shoot:a2", weapon=OTHER_ROCKET) == ""
    game.do("shoot:a2", 1, weapon=ROCKET)
    assert game.objections("shoot:a2", weapon=OTHER_ROCKET) == (
        "Demolisher has used up its fire rate."
    )


def test_a_shot_needs_its_ammo_while_ammo_is_counted(game):
    game.do("ammo:a2:4")
    assert game.objections("shoot:a2", weapon=ROCKET) == ""
    game.do("ammo:a2:3")
    assert game.objections("shoot:a2", weapon=ROCKET) == "The shot takes 4 ammo, and 3 is left."
    game.do("option::-ammo")
    assert game.objections("shoot:a2", weapon=ROCKET) == ""


@pytest.mark.parametrize(("shell", "launcher"), [("mine", "a4"), ("rocket", "a2")])
def test_mines_and_rockets_need_their_launchers(game, shell, launcher):
    game.do("option::+plastic")
    assert game.objections(f"shoot:{launcher}", weapon=ROCKET, shell=shell) == ""
    assert game.objections("shoot:a2", weapon=GATLING, shell=shell) == (
        "Mines are for mortars only, and rockets for rocket launchers."
    )
