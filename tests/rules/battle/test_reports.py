"""An attack's report tells what to do with the models."""

import pytest

from tests.games import Game
from tests.helpers import army, by_price


def star(*units):
    return army(*units, edition="2025")


def told(game):
    report = game.events[-1].report["en"]
    return [*report["effects"], *report["advice"]]


@pytest.fixture
def game():
    ours = star("heavy-clone-infantry", "raptor")
    return Game(ours, star("helion-militia", "salamander", "felician-guard"))


def test_a_grenade_whose_last_die_fails_still_tells_of_its_dead(game):
    game.do("grenade:a1", 3, 3, 20, 1, target="b1.2", victims=["b1.2", "b1.3"])
    assert told(game) == ["Killed: Helion Militia, trooper 2."]
    assert game.events[-1].report["ru"]["effects"] == [
        "Погибает: Ополчение планеты Гелион, боец 2."
    ]


def test_a_ram_tells_who_died_and_who_leaps(game):
    game.do("ram:a2", 2, 6, victims=["b1.2", "b1.3"])
    assert told(game) == [
        "Killed: Helion Militia, trooper 2.",
        "Move a step aside: Helion Militia, trooper 3.",
    ]


def test_a_miss_says_that_nothing_was_lost(game):
    game.do("volley:a1", 1, target="b1", shooters=["a1.3"])
    assert told(game) == ["No losses."]
    assert game.events[-1].report["en"]["headline"].endswith("→ Helion Militia. Hits: 0 of 1.")


@pytest.mark.parametrize(
    ("hull", "tests", "lines"),
    [
        (7, [1], ["Salamander: hull 7 → 3."]),
        (7, [12, 6], ["Salamander: hull 7 → 3.", "Salamander: the pilot is killed ({})."]),
        (
            2,
            [1],
            [
                "Salamander is destroyed.",
                "Salamander: the pilot lives, and gets out ({}).",
                "Its wreck stays on the table.",
            ],
        ),
    ],
)
def test_damage_wrecks_and_pilots(game, hull, tests, lines):
    game.send(f"gauge:b2:{hull}")
    pilot = game.board.name(game.board.pilot("b2"))
    game.do("volley:a1", 12, 12, 12, *tests, target="b2", shooters=["a1.3"])
    assert told(game) == [line.format(pilot) for line in lines]


def test_a_heros_lives():
    game = Game(star("heavy-clone-infantry"), star("ingolf-the-crooked"))
    game.do("volley:a1", 12, 12, 12, shooters=["a1.3"])
    assert told(game) == ["Ingolf the Crooked: lives 4 → 2."]


def test_an_attack_that_halves_a_squad_tells_who_runs():
    game = Game(star("heavy-clone-infantry"), star("helion-militia"))
    game.send("dead:b1.5:1")
    game.send("dead:b1.6:1")
    game.do("volley:a1", 12, 12, 12, 6, 1, 6, target="b1", shooters=["a1.3"])
    assert told(game) == [
        "Killed: Helion Militia, trooper 1.",
        "Panic: Helion Militia, troopers 2, 4. Steps toward the nearest edge: 5.",
        "Mark anyone who leaves the table as a casualty.",
    ]


def test_a_withdrawal_tells_who_is_still_engaged(game):
    game.do("fight:a1", 1, 6, who="a1.3", target="b1.2", support=["a1.4"])
    game.do("move:a1", 9, 8, troopers=["a1.3", "a1.4"])
    assert told(game) == [
        "Out of melee: Heavy Clone Infantry, trooper 3.",
        "Still in melee: Heavy Clone Infantry, trooper 4.",
    ]


def test_a_target_that_is_not_listed_gets_its_damage():
    game = Game(star("heavy-clone-infantry"))
    game.do("volley:a1", 12, 12, 1, armor=5, shooters=["a1.3"])
    assert told(game) == ["Damage to the target: 2."]


def test_a_hull_typed_for_this_attack_is_where_the_damage_starts():
    game = Game(star("heavy-clone-infantry"), star(by_price("vehicle")))
    paper = {"paper_b1_hull": 9, "paper_b1_zones": "9, 6, 3"}
    game.do("volley:a1", 12, 12, 1, target="b1", shooters=["a1.3"], **paper)
    assert told(game) == ["Own vehicle: hull 9 → 7."]


def test_a_2002_melee_tells_who_died_and_who_falls_back():
    ours, theirs = "sample-polaris-heavy-squad", "sample-protectorate-light-squad"
    game = Game(army(ours, edition="2002"), army(theirs, edition="2002"))
    contact = {"contact_fa1": ["a1.1"], "contact_fb1": ["b1.1", "b1.2"]}
    game.do("fight:a1", 12, 1, 12, 1, 12, 12, 12, target="fb1", **contact)
    assert told(game) == [
        "Killed: Protectorate Light Squad (sample), troopers 1, 2, 3.",
        "Protectorate Light Squad (sample) (4, 5, 6) falls back a step.",
    ]


def test_of_several_range_dice_only_those_that_reach_are_marked():
    game = Game(star(by_price("vehicle"), "tribunators-old"), star("helion-militia"))
    paper = {"paper_a1_range": "2D12", "paper_a1_power": "D6"}
    game.do("volley:a1", 2, 9, 1, **paper)
    assert game.events[-1].report["en"]["throws"][0][-2:] == [[2, 9], [False, True]]


def test_a_grenade_strikes_a_target_that_is_not_listed():
    game = Game(star("heavy-clone-infantry"))
    game.do("grenade:a1", 3, 3, 20, armor=5)
    assert told(game) == ["Damage to the target: 3."]
