"""Each mission, played through its page to each of its endings."""

import pytest

from armybuilder.battles import writer
from armybuilder.battles.reading import armies_of
from armybuilder.formats.missions import missions
from armybuilder.site.http import new_token
from tests.battle_pages import BattlePage
from tests.factories import RosterFactory


def start(client, slug, **fields):
    return BattlePage(client, client.post(f"/missions/{slug}/", fields).url)


def kill(page, troopers):
    for who in troopers:
        page.send(f"dead:{who}:1")


def wipe_out(side):
    return lambda page: kill(
        page, [x for u in page.board.units(side=side) for x in page.board.living(u)]
    )


def wreck(unit):
    return lambda page: page.press(f"gauge-{unit}-0")


def halve_the_militia(page):
    kill(page, page.board.on_foot("b1")[:3])


def kill_the_pilot(page):
    kill(page, [page.board.pilot("b2")])


def replace_the_pilot(page):
    page.send("turn:b").press("board-b1").press("go-on", machine="b2")
    assert page.board.pilot("b2")


def capture_helix(page):
    page.send("turn:b").press("board-b1").press("go-on", machine="a2")


# The mission, what happens, what the players then tick, and who wins after the last round.
ENDINGS = [
    ("liberation", [], ["held"], "a"),
    ("liberation", [], ["freed"], "b"),
    ("liberation", [], ["held", "shot-by-a"], "b"),
    ("liberation", [], ["freed", "shot-by-b"], "a"),
    ("liberation", [], [], "draw"),
    ("bait", [], ["gone"], "b"),
    ("bait", [], [], "a"),
    ("bait", [wreck("a2")], [], "a"),
    ("hunt", [wipe_out("a")], [], "b"),
    ("hunt", [halve_the_militia, kill_the_pilot], [], "a"),
    ("hunt", [halve_the_militia, kill_the_pilot, replace_the_pilot], [], "a"),
    ("hunt", [halve_the_militia, wreck("b2")], [], "a"),
    ("hunt", [halve_the_militia], ["stopped"], "a"),
    ("hunt", [halve_the_militia], [], "draw"),
    ("hunt", [kill_the_pilot], [], "draw"),
    ("hunt", [halve_the_militia, kill_the_pilot, lambda page: page.press("undo")], [], "draw"),
    ("assault", [], [], "a"),
    ("assault", [], ["near"], "b"),
    ("assault", [wipe_out("b")], ["near"], "a"),
    ("recovery-vehicle", [], [], "a"),
    ("recovery-vehicle", [wipe_out("a")], [], "a"),
    ("recovery-vehicle", [wipe_out("a"), capture_helix], [], "b"),
    ("recovery-vehicle", [wreck("a2")], [], "draw"),
    ("trap", [], ["seized"], "a"),
    ("trap", [], ["delivered"], "b"),
    ("trap", [], [], "draw"),
]


@pytest.mark.parametrize(("slug", "happenings", "ticks", "winner"), ENDINGS)
def test_a_mission_ends_as_its_goals_say(client, player, slug, happenings, ticks, winner):
    page, rounds = start(client, slug), missions()[slug].rounds
    for happen in happenings:
        happen(page)
    for played in range(1, (rounds or 0) + 1):
        page.send(f"round::{played}")
    (page if rounds else page.press("end")).change(ticks=ticks)
    assert page.ticked("winner") == [winner]
    assert page.press("go-on").board.winner == winner


def test_every_mission_with_forces_has_its_endings_here():
    played = {(slug, winner) for slug, _happenings, _ticks, winner in ENDINGS}
    stated = {(slug, x.winner) for slug, each in missions().items() for x in each.outcomes}
    assert stated <= played


@pytest.mark.parametrize("slug", ["liberation", "assault", "trap"])
def test_a_side_wiped_out_with_rounds_to_go_loses(client, player, slug):
    page = start(client, slug)
    wipe_out("a")(page)
    assert page.press("end").ticked("winner") == ["b"]
    assert "Polaris Empire has nobody left" in page.text("#remarks")


@pytest.fixture
def holding(client, player):
    """Take and Hold at 5 : 5, in its last round."""
    roster = RosterFactory(owner=player, units=["tribunators"])
    page = start(client, "take-and-hold", army=roster.pk)
    writer.join(page.battle, player, new_token(), armies_of(page.battle.sides.all())["a"])
    for _round in range(5):
        page.send("round", go="on:markers", **{"marker-1": "a", "marker-2": "b"})
    return page


def ended(page):
    return page.board.winner, page.board.scenario_points["a"], page.board.scenario_points["b"]


@pytest.mark.parametrize("button", ["next-round", "end"])
@pytest.mark.parametrize(
    ("third", "ending"), [("b", ("b", 6, 7)), ("a", ("a", 7, 6)), ("-", ("draw", 6, 6))]
)
def test_the_last_rounds_markers_decide_take_and_hold(holding, button, third, ending):
    holding.press(button).change(marker_3=third)
    assert f"{ending[1]} : {ending[2]}" in holding.text("#order")
    assert ended(holding.press("go-on")) == ending
    assert ended(holding.press("undo")) == ("", 5, 5)


def test_a_winner_whom_the_sheet_had_yet_to_show_is_not_recorded(holding):
    holding.press("next-round").press("go-on", marker_3="b")
    assert (holding.board.winner, holding.ticked("winner")) == ("", ["b"])
    assert ended(holding.press("go-on")) == ("b", 6, 7)


def test_a_round_that_nobody_has_played_is_not_scored(holding):
    holding.press("undo").press("undo").press("next-round").press("go-on")
    assert ended(holding.press("end").press("go-on")) == ("draw", 4, 4)


def test_the_first_game_has_a_chance_with_its_first_shot_and_mentions_the_mortars(client, player):
    page = BattlePage(client, client.post("/first-game/").url)
    for unit in ("b1", "b2"):
        assert page.reload().press(f"volley-{unit}").text("#forecasts dd").split()[0] != "0%"
    page.send("turn:a").press("move-a1").press("go-on")
    assert "mortars" in page.text("#hint")
    page.press("volley-a1").press("go-real", shooters=page.ticked("shooters")[0]).roll(1)
    assert "tap “Mortar #1”" in page.text("#hint")


def test_the_markers_sheet_states_no_score_that_has_yet_to_be_made(holding):
    assert "Scenario points" not in holding.reload().press("undo").press("next-round").text(
        "#order"
    )
