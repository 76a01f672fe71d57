"""A finished battle between two members logs itself, once."""

from datetime import UTC, datetime

import pytest

from armybuilder.battles import writer
from armybuilder.battles.models import Battle
from armybuilder.site.http import new_token
from rules.battle.command import Command
from tests.events import Page, new_phone
from tests.factories import BattleFactory, RosterFactory
from tests.seasons import rows_of

OFFER = "#result [name=battle]"


def begin(one, other, **fields):
    rosters = (
        RosterFactory(owner=phone.player, units=[unit], **fields)
        for phone, unit in ((one, "tribunators"), (other, "raptor"))
    )
    battle = BattleFactory(roster=next(rosters), opponent=next(rosters))
    scores = {"rounds": ["0"], "points-a": ["2"], "points-b": ["1"], "passed": ["start"]}
    writer.order(battle, new_token(), Command("scenario"), scores)
    return battle


def end(battle, winner="a"):
    writer.order(battle, new_token(), Command("end"), {"passed": ["start"], "winner-a": [winner]})
    return battle


@pytest.fixture
def battle(club):
    battle = end(begin(club.phones["Wolf"], club.phones["Bear"]))
    battle.page = lambda name: Page(club.phones[name], battle.get_absolute_url())
    return battle


def test_both_may_log_it_and_it_is_one_game_with_its_points_and_lists(club, battle):
    wolfs, bears = battle.page("Wolf"), battle.page("Bear")
    wolfs.press(OFFER)
    wolfs.press(OFFER)
    assert (club.points(), battle.page("Wolf").has(OFFER)) == ({}, False)
    assert "Confirm this result in the league" in battle.page("Bear").text("#result")
    bears.press(OFFER)
    assert club.table() == {"Wolf": "1 1–0–0 3 2 1016", "Bear": "2 0–0–1 0 1 984"}
    assert rows_of(club.page(), "units") == ["Tribunators 1–0–0 1 100%", "Raptor 0–0–1 1 0%"]
    assert (club.league.games.count(), battle.page("Bear").has(OFFER)) == (1, False)
    assert "Logged in “Winter”" in battle.page("Bear").text("#result")


def test_it_joins_the_same_game_logged_by_hand(club, battle):
    club.log("Bear", "Wolf", "b")
    battle.page("Wolf").press(OFFER)
    assert (club.league.games.count(), club.points()) == (1, {"Wolf": 3, "Bear": 0})
    battle.page("Bear").press(OFFER)
    assert club.table()["Wolf"] == "1 1–0–0 3 2 1016"


def test_it_asks_before_counting_beside_a_game_that_counts(club, battle):
    club.play("Bear", "Wolf", "b")
    battle.page("Wolf").press(OFFER).press("#same-game")
    battle.page("Bear").press(OFFER)
    assert (club.league.games.count(), club.table()["Wolf"]) == (1, "1 1–0–0 3 2 1016")


def test_undo_of_the_same_game_parts_the_battle_from_it_again(club, battle):
    club.play("Bear", "Wolf", list_a="faction:mercenaries")
    battle.page("Wolf").press(OFFER).press("#same-game").press("#undo-offer")
    assert club.game().text("#lists") == "Bear Mercenaries Wolf No list"
    battle.page("Wolf").press(OFFER).press("#another-game")
    assert club.league.games.count() == 2


def test_its_day_is_the_phones(club, battle):
    club.desk().press("[value=settings]", starts_on="2026-10-04")
    Battle.objects.update(updated_at=datetime(2026, 10, 3, 20, tzinfo=UTC))
    battle.page("Wolf").press(OFFER, zone=-300)
    assert str(club.last.played_on) == "2026-10-04"


def test_a_battle_that_ends_otherwise_afterwards_corrects_its_game(club, battle):
    earlier = battle.page("Bear")
    battle.page("Wolf").press(OFFER)
    writer.undo(battle, new_token(), str(writer.last_undoable(battle).number))
    assert "not a finished one" in earlier.press(OFFER).text(".notices")
    end(battle, "b")
    assert "changed meanwhile" in earlier.press(OFFER).text(".notices")
    for name in ("Wolf", "Bear"):
        battle.page(name).press(OFFER)
    assert (club.league.games.count(), club.points()) == (1, {"Bear": 3, "Wolf": 0})


def test_it_is_offered_again_after_undo_but_never_counts_twice(club, battle):
    battle.page("Wolf").press(OFFER).press("#undo-offer")
    first = club.last
    battle.page("Wolf").press(OFFER)
    assert "logged again since" in club.game(game=first).press("#restoring").text()


def test_no_other_battle_is_offered(club, battle):
    wolf, bear = club.phones["Wolf"], club.phones["Bear"]
    cup = club.start("Wolf", "Bear")
    [game] = cup.play(("Wolf", "Bear"))
    game.battle = end(begin(wolf, bear))
    game.save()
    for other in (game.battle, end(begin(wolf, new_phone())), end(begin(wolf, wolf))):
        assert not Page(wolf, other.get_absolute_url()).has(OFFER)
    assert (
        club.phones["Fox"].post(club.path, {"do": "battle", "battle": battle.pk}).status_code == 422
    )
    for settings in ({"edition": "2025"}, {"edition": "2005", "ends_on": "2020-01-01"}):
        club.desk().press("[value=settings]", **settings)
        assert not battle.page("Wolf").has(OFFER)
