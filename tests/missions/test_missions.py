import io
from itertools import count

import pdfplumber
import pytest

from armybuilder.battles.models import Battle
from armybuilder.battles.reading import board_of
from armybuilder.formats.missions import missions
from rules.editions import EDITIONS
from tests.factories import BattleFactory, RosterFactory
from tests.helpers import data_value, labels, parsed, words

KEYS = count()
FIXED = [slug for slug, mission in missions().items() if mission.forces]


def start(client, address, **fields):
    url = client.post(address, fields).url

    def send(command, **answers):
        headers = {"HX-Request": "true", "Idempotency-Key": str(next(KEYS))}
        return client.post(url, {"do": command, **answers}, headers=headers)

    return send


def proposed(page):
    return parsed(page).select_one("[name^=winner][checked]")["value"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_rules_are_on_a_page(client, db, edition):
    page = client.get(f"/rules/{edition}/")
    assert all(x in words(page) for x in ("Setting up", "Melee", "Winning", "Our ruling"))
    assert len(parsed(page).select(".diagram")) >= 2


@pytest.mark.parametrize("slug", FIXED)
def test_a_fixed_mission_starts_crewed_with_the_right_side_to_play(client, player, slug):
    start(client, f"/missions/{slug}/")
    board, mission = board_of(Battle.objects.get()), missions()[slug]
    fielded = [each for force in mission.forces for each in force.units]
    empty = [unit for unit in board.machines() if not board.crew(unit)]
    assert empty == [unit for unit, each in zip(board.lines, fielded, strict=True) if each.unmanned]
    assert (board.turn, board.last_round) == (mission.first, mission.rounds or 0)


@pytest.mark.parametrize(("slug", "pages"), [("assault", 2), ("take-and-hold", 1)])
def test_a_mission_prints_on_one_sheet_and_then_its_cards(client, db, slug, pages):
    with pdfplumber.open(io.BytesIO(client.get(f"/missions/{slug}/print.pdf").content)) as pdf:
        assert len(pdf.pages) == pages
        assert "We have no map" in pdf.pages[0].extract_text()


@pytest.mark.parametrize(
    ("slug", "commands", "ticks", "winner"),
    [
        ("liberation", [], [], "draw"),
        ("liberation", [], ["freed", "shot-by-b"], "a"),
        ("bait", [], ["gone"], "b"),
        ("hunt", ["gauge:b2:0"], [], "draw"),
        ("hunt", ["gauge:b2:0", "dead:b1.1:1", "dead:b1.2:1", "dead:b1.3:1"], [], "a"),
        ("assault", [], [], "a"),
        ("assault", [], ["near"], "b"),
        ("recovery-vehicle", ["gauge:a2:0"], [], "draw"),
        ("trap", [], ["delivered"], "b"),
    ],
)
def test_the_result_is_proposed(client, player, slug, commands, ticks, winner):
    send = start(client, f"/missions/{slug}/")
    for command in commands:
        send(command)
    assert proposed(send("end", asking=1, ticks=ticks)) == winner


def test_markers_are_scored_each_round_and_the_last_round_ends_it(client, player):
    roster = RosterFactory(owner=player, units=["tribunators"])
    send = start(client, "/missions/take-and-hold/", army=roster.pk, markers=2)
    send("scenario", go="on:start", rounds=2)
    assert len(parsed(send("round::1")).select("[id^=ask-marker]")) == 2
    send("round::1", go="on:markers", **{"marker-1": "a", "marker-2": "a"})

    last = send("round::2", go="on:markers", **{"marker-2": "b"})
    assert ("3 : 1" in words(last), proposed(last)) == (True, "a")
    over = send("round::2", go="on:start", passed="markers", **{"marker-2": "b"})
    assert "Polaris Empire wins" in words(over)
    undone = send(parsed(over).select_one("#undo")["value"])
    assert (data_value(undone, "round"), board_of(Battle.objects.get()).scenario_points["a"]) == (
        "2",
        2,
    )


def test_a_friend_takes_a_side_by_invitation_and_nobody_else_can(client, stranger, player):
    start(client, "/missions/assault/")
    battle = Battle.objects.get()
    stranger.post(f"/b/{battle.join_token}/", {"side": "b"})
    assert [side.player for side in battle.sides.all()] == [player, stranger.player]
    assert type(client)().post(f"/b/{battle.join_token}/", {"side": "a"}).status_code == 422


@pytest.mark.parametrize("has_ready_armies", [True, False])
def test_the_crew_rule_does_not_decide_who_may_take_a_side(
    client, stranger, roster, has_ready_armies
):
    if has_ready_armies:
        start(client, "/missions/assault/")
    else:
        BattleFactory(roster=roster, opponent=roster)
    battle = Battle.objects.get()
    battle.checkpoint["ignores_rank"] = not has_ready_armies
    battle.save()
    assert (battle.join_token in client.get(battle.get_absolute_url()).text) == has_ready_armies
    stranger.post(f"/b/{battle.join_token}/", {"side": "b"})
    assert battle.sides.filter(player=stranger.player).exists() == has_ready_armies


def test_a_force_is_copied_to_my_armies(client, player):
    client.post("/missions/assault/copy/1/")
    assert len(labels(player.rosters.get())) == 2
