"""Lives and a choice of weapons. Ingolf has armor 5, an axe of melee 7, and a D6+2 / 3D6 rifle."""

from fractions import Fraction

import pytest

from rules.battle.table import Impossible
from tests.games import Game
from tests.helpers import army, data_value, parsed


@pytest.fixture
def game():
    ours = army("ingolf-the-crooked", "anqui", "hirdmen", edition="2025", faction="snow-wolves")
    return Game(ours, army("mark-ballard", "line-clone-infantry", edition="2025"))


def status(game, unit):
    return game.play.status(game.board, unit)


def shoot(game, *dice):
    return game.do("volley:a1", *dice, target="b1", distance=3)


def test_each_penetrating_die_takes_a_life_whatever_its_size(game):
    game.send("turn:b")
    said = game.do("volley:b1", 12, 6, 12, target="a1", distance=3)
    assert "lives 4 → 2" in said
    assert "Lives lost: 2" in said
    assert (status(game, "a1").gauge, game["a1.1:dead"]) == (2, None)
    assert game.score("a").lost == 0


def test_each_point_of_melee_damage_takes_a_life_and_the_last_kills(game):
    game.do("fight:a1", 3, 1, target="b1.1")  # 3 + 7 against 1 + 6
    assert status(game, "b1").gauge == 1
    game.next_round()
    assert "is killed" in game.do("fight:a1", 6, 1, target="b1.1")
    assert game.score("b").lost == 100


def test_lives_are_marked_by_hand_and_a_slip_is_taken_back(game):
    game.send("gauge:a1:2")
    game.send("dead:a1.1:1")
    assert status(game, "a1").gauge == 0
    game.send("dead:a1.1:0")
    assert status(game, "a1").gauge == 2
    game.send("gauge:a1:0")
    assert game["a1.1:dead"]
    game.send("gauge:a1:3")
    assert (status(game, "a1").gauge, game["a1.1:dead"]) == (3, None)
    for command in ("gauge:a1:5", "gauge:a3:1", "wield:a3"):
        with pytest.raises(Impossible):
            game.send(command)


def test_his_first_weapon_is_free_and_he_may_swap_once(game):
    assert "holds: Rifle" in shoot(game, 1, 1, 1, 1)
    assert "(2) + 1 against" in game.do("fight:a1", 2, 1, target="b1.1")
    assert game.objections("wield:a1") == ""
    game.do("wield:a1")
    assert "volley" not in dict(status(game, "a1").orders)
    assert "Swaps left: 0" in status(game, "a1").facts[0]
    assert "no more swaps" in game.objections("wield:a1")


def test_choosing_the_weapon_that_he_holds_spends_no_swap(game):
    for _tap in range(2):
        game.do("wield:a1", **{"weapon-a1.1": 1})
    assert (game["a1.1:holding"], game["a1.1:swapped"]) == (1, None)


def test_shared_ammo_is_shown_and_marked_by_hand_alone(game):
    said = game.do("volley:a2", 1, target="b2", distance=9, shooters=["1"])
    assert ("Mark it yourself" in said, game["a2:ammo"]) == (True, 14)
    game.send("ammo:a2:13")
    assert game["a2:ammo"] == 13


def figures(client, topic, **query):
    page = client.get(f"/odds/2025/{topic}/", query)
    return dict(page.context["report"].figures), page


def test_the_odds_count_his_lives(client, db):
    """Each of four D12 beats armor 5 with 7/12, and the shot cannot miss."""
    shot = {"range": "D6", "power": "4D12", "distance": 1}
    whole, _page = figures(client, "shot", target="ingolf-the-crooked", **shot)
    assert whole["Kills him"] == Fraction(7, 12) ** 4
    wounded, _page = figures(client, "shot", target="ingolf-the-crooked", lives=1, **shot)
    assert wounded["Kills him"] == 1 - Fraction(5, 12) ** 4
    assert figures(client, "shot", armor=5, lives=4, **shot)[0] == whole
    assert client.get("/odds/2025/shot/?target=ingolf-the-crooked&lives=5").status_code == 422


def test_the_odds_take_one_of_his_weapons(client, db):
    duel = {"attacker": "ingolf-the-crooked", "target": "mark-ballard"}
    axe, page = figures(client, "melee", **duel)
    assert axe["Kills him"] == Fraction(6, 36)  # D6 + 7 beats D6 + 6 by four or more
    assert [x.text for x in parsed(page).select("[name=fighter] option")] == [
        "Pneumatic axe",
        "Rifle",
    ]
    assert figures(client, "melee", fighter=2, **duel)[0]["Kills him"] == 0
    _found, page = figures(client, "shot", attacker="ingolf-the-crooked", armor=3, distance=3)
    assert data_value(page, "chance") == "7/8"
