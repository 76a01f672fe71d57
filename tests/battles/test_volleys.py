"""Volleys, and dice that are never lost or rolled again."""

from dataclasses import replace
from itertools import count, repeat

import pytest

from rules.text import Name
from tests.factories import BattleFactory, RosterFactory
from tests.games import Game
from tests.helpers import army, card, data_value, parsed, words

KEYS = count()


@pytest.fixture
def send(client, player, monkeypatch):
    ours = RosterFactory(owner=player, units=["tribunators", "raptor", "mortar"])
    theirs = RosterFactory(side="protectorate", units=["velian-militia", "salamander"])
    battle = BattleFactory(roster=ours, opponent=theirs)

    def post(command, rolls=None, **fields):
        dice = iter(rolls) if rolls is not None else repeat(1)
        monkeypatch.setattr("armybuilder.battles.writer.roll_die", lambda faces: next(dice))
        headers = {"HX-Request": "true", "Idempotency-Key": str(next(KEYS))}
        return client.post(battle.get_absolute_url(), {"do": command, **fields}, headers=headers)

    post.battle = battle
    post("turn:a")
    return post


def ticked(page, name):
    return [each["value"] for each in parsed(page).select(f"[name={name}][checked]")]


def test_the_sheet_leaves_out_crews_remembers_its_aim_and_is_undone_whole(send):
    assert ticked(send("volley:a1"), "shooters") == ["a1.2", "a1.3", "a1.5", "a1.6"]
    page = send("volley:a1", go="roll:start", target="b2", distance=9, shooters=["a1.2", "a1.3"])
    assert "Hits: 0 of 2" in words(page)
    assert len(parsed(page).select("#latest .die")) == 2

    sheet = send("volley:a1")
    assert [ticked(sheet, x) for x in ("target", "distance", "shooters")] == [
        ["b2"],
        ["9"],
        ["a1.5", "a1.6"],
    ]
    send(parsed(page).select_one("#undo")["value"])
    assert len(ticked(send("volley:a1"), "shooters")) == 4


def test_one_at_a_time_keeps_the_sheet_until_all_have_fired(send):
    pages = [send("volley:a1", go="roll:start", distance=9, singly=1) for _ in range(4)]
    assert [len(ticked(page, "shooters")) for page in pages] == [3, 2, 1, 0]


def test_a_shot_that_stops_at_its_blast_outlasts_a_reload_and_is_not_rolled_again(client, send):
    first = send("volley:a3", rolls=[6, 20, 20, 20], go="roll:start", target="b1", distance=2)
    assert "Who is within" in words(first)
    assert "Finish the attack of Mortar" in words(client.get(send.battle.get_absolute_url()))

    again = send("volley:a3", rolls=[], go="roll:start", target="b2")
    fields = {x["name"]: x["value"] for x in parsed(again).select("#order [type=hidden]")}
    done = send(fields.pop("do"), rolls=[], **fields, go="on:blast")

    assert "Velian Militia. Troopers killed: 1" in words(done)
    assert "Finish the attack" not in words(done)


def test_the_end_shows_the_score_and_proposes_the_side_that_is_ahead(send):
    assert ticked(send("end"), "winner") == ["draw"]
    send("gauge:a2:0")
    page = send("end")
    assert "160 surviving, 60 lost" in words(page)
    assert ticked(page, "winner") == ["b"]


def test_initiative_can_be_rolled_by_the_players(send):
    send("option::+own_dice")
    assert "Initiative" in parsed(send("round")).select_one("#order").text
    page = send("round", rolls=[], go="on:roll-1=9", **{"asking": 1, "real": 1, "roll-0": 3})
    assert "Initiative 3 : 9" in words(page)
    assert data_value(page, "round") == "2"


def test_a_flyers_pilot_can_be_tapped_out_and_back_without_a_crash():
    game = Game(army("tribunators", "thunder"))
    before, [pilot] = game.state, game["a2:crew"]
    assert game.send(f"dead:{pilot}:1").dice == []
    assert game.play.status(game.board, "a2").orders[0][0] == "crash"
    game.send(f"dead:{pilot}:0")
    assert game.state == before


def test_a_captured_vehicle_leaves_its_melee():
    game = Game(army("tribunators"), army("tribunators", "raptor"))
    game.do("leave:b2")
    game.do("fight:a1", 1, who="a1.1", target="b2")
    game.do("board:a1", who="a1.2", machine="b2")
    assert game["b2:foes"] is None


@pytest.mark.parametrize(("launches", "is_opposed"), [("mine", False), (None, True)])
def test_a_weapon_says_what_its_spring_gun_takes(launches, is_opposed):
    gun = card("mortar")
    tube = replace(gun.arsenal[0], name=Name("Труба", "Tube"), launches=launches)
    game = Game(army("tribunators", replace(gun, figures=replace(gun.figures, arsenal=(tube,)))))
    game.send("option::+plastic")
    assert ("Mines are for" in game.objections("shoot:a2", shell="mine")) is is_opposed


def test_odds_leave_a_gunner_out_of_his_squads_volley(client, player):
    RosterFactory(owner=player, units=["heavy-clone-infantry", "raptor", "mortar"])
    key = parsed(client.get("/odds/2005/shot/")).select_one("[name=attacker] optgroup option")[
        "value"
    ]
    page = client.get(
        "/odds/2005/shot/", {"attacker": key, "target": "velian-militia", "distance": 6}
    )
    assert parsed(page).select_one("#chance").text.strip() == "83.5%"
    assert "attacker=heavy" in parsed(page).select("[data-keeps-units]")[1]["href"]


def test_an_empty_distance_is_not_answered(client, db):
    assert client.get("/odds/2005/shot/", {"distance": ""}).status_code == 422
