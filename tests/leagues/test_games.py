"""Logging, confirming, disputing and correcting an evening game."""

from datetime import timedelta

import pytest
from django.utils import timezone

from armybuilder.leagues.writer import results
from rules import limits
from tests.events import Page, new_phone
from tests.factories import RosterFactory
from tests.seasons import rows_of

WON = {"Wolf": 3, "Bear": 0}
LOST = {"Bear": 3, "Wolf": 0}


def says(club, name, winner, **points):
    button = "draw" if winner == "draw" else f"wins-{winner}"
    return club.game(name).press(f"#{button}-{club.last.pk}", **points)


@pytest.mark.parametrize("who", ["Bear", None])
def test_a_game_counts_once_the_opponent_or_an_organiser_confirms(club, who):
    page = club.log("Wolf", "Bear")
    assert "It waits for Bear or an organiser" in page.text(".notices")
    assert (club.points(), page.has("[name=confirm]")) == ({}, False)
    assert "Not confirmed yet" in club.page().text("#latest-games")
    (club.page(who) if who else club.desk()).press("[name=confirm]")
    assert club.points() == WON


@pytest.mark.parametrize("who", ["Wolf", "Fox", "a stranger"])
def test_nobody_else_can_confirm_it(club, who):
    club.log("Wolf", "Bear")
    phone = club.phones.get(who) or new_phone()
    for fields in ({"confirm": "a::::"}, {"named_winner": "a"}):
        phone.post(club.path, {"do": "result", "game": club.last.pk, **fields})
    assert club.points() == {}


def test_a_player_logs_only_their_own_games_and_an_organiser_any(club):
    fields = {"one": club.key("Wolf"), "other": club.key("Bear"), "named_winner": "a"}
    assert club.phones["Fox"].post(club.path, {"do": "log", **fields}).status_code == 422
    assert "Choose two different" in club.do("log", **fields | {"other": fields["one"]}).text()
    club.desk().press("#log-a", **fields)
    assert club.points() == WON


def test_a_dispute_counts_for_nobody_until_one_gives_way(club):
    club.log("Wolf", "Bear")
    assert "The reports disagree" in says(club, "Bear", "b").text()
    assert club.points() == {}
    club.page("Wolf").press("[name=confirm]")
    assert club.points() == LOST


def test_a_game_that_the_opponent_denies_goes_to_the_organiser(club):
    club.log("Wolf", "Bear")
    club.game("Bear").press("#unplayed")
    assert "Reported by: Bear This game was not played" in club.desk().text("#questions")
    club.desk().press("[name=confirm][value='::::']")
    assert not club.page().has("#latest-games")
    club.game().press("#restoring")
    assert "The reports disagree" in club.desk().text("#questions")


def test_a_confirmation_of_what_has_changed_stores_nothing(club):
    club.log("Wolf", "Bear", "b")
    stale = club.page("Bear"), club.desk(), club.game()
    says(club, "Wolf", "a")
    for page, button in zip(stale, ("[name=confirm]", "[name=confirm]", "#unplayed"), strict=True):
        assert "This has changed meanwhile" in page.press(button).text()
    assert (club.points(), club.last.removed_at) == ({}, None)


def test_two_who_confirm_at_once_both_succeed(club):
    club.log("Wolf", "Bear")
    assert [x.press("[name=confirm]").status for x in (club.page("Bear"), club.desk())] == [
        200,
        200,
    ]
    assert club.points() == WON


def test_the_players_correct_a_game_together_and_it_stands_meanwhile(club):
    club.play("Wolf", "Bear")
    says(club, "Bear", "b")
    assert club.points() == WON
    assert "A correction waits" in club.page().text("#latest-games")
    club.page("Wolf").press(f"#confirming-{club.last.pk}-1")
    assert club.points() == LOST


def test_a_correction_that_is_refused_and_withdrawn_leaves_no_trace(club):
    club.play("Wolf", "Bear")
    says(club, "Bear", "b")
    club.page("Wolf").press(f"#keeping-{club.last.pk}")
    assert "The reports disagree" in club.desk().text("#questions")
    club.page("Bear").press("[name=confirm]")
    assert (club.points(), club.last.reports) == (WON, {})


def test_players_cannot_overrule_an_organiser(club):
    club.log("Wolf", "Bear")
    club.desk().press("[name=confirm]")
    says(club, "Wolf", "b")
    assert "Sent to the organiser" in says(club, "Bear", "b").text()
    club.game("Bear").press("#unplayed")
    assert club.points() == WON


def test_points_that_only_one_has_given_wait_while_the_winner_counts(club):
    club.log("Wolf", "Bear")
    says(club, "Bear", "a", scenario_a=1, scenario_b=0)
    assert club.table()["Wolf"] == "1 1–0–0 3 0 1016"
    club.page("Wolf").press(f"#confirming-{club.last.pk}-1")
    assert club.table()["Wolf"] == "1 1–0–0 3 1 1016"


def test_a_game_that_both_log_is_one_game(club):
    club.log("Wolf", "Bear", "a", (3, 100, 1, 50))
    page = club.log("Bear", "Wolf", "b", (1, 50, 3, 100), list_a="faction:protectorate")
    assert "logged already" in page.text(".notices")
    assert club.table() == {"Wolf": "1 1–0–0 3 3 1016", "Bear": "2 0–0–1 0 1 984"}
    assert rows_of(club.page(), "factions") == ["Trade Protectorate 0–0–1 1 0%"]


@pytest.mark.parametrize(
    ("first", "second", "scenario", "waits"),
    [
        ((3, "", "", ""), (0, "", 3, ""), 3, False),
        ((3, "", 1, ""), (1, 50, 3, 100), 3, True),
        ((3, "", 1, ""), (), 0, True),
    ],
)
def test_what_both_logs_say_counts_at_once(club, first, second, scenario, waits):
    club.log("Wolf", "Bear", "a", first)
    club.log("Bear", "Wolf", "b", second)
    assert club.table()["Wolf"] == f"1 1–0–0 3 {scenario} 1016"
    assert club.desk().has("#questions") == waits


def test_refusing_points_is_not_shown_as_agreeing_to_them(club):
    club.log("Wolf", "Bear", "a", (5, "", 0, ""))
    club.log("Bear", "Wolf", "b")
    club.page("Bear").press(f"#keeping-{club.last.pk}")
    assert "The reports disagree" in club.desk().text("#questions")
    assert "Reported by: Wolf Winner: Wolf Scenario points 5 : 0" in club.desk().text("#questions")
    club.page("Wolf").press("[name=confirm]")
    assert (club.table()["Wolf"], club.last.reports) == ("1 1–0–0 3 0 1016", {})


@pytest.mark.parametrize(("answer", "points"), [("#same-game", 3), ("#another-game", 6)])
def test_logging_a_game_that_may_count_already_asks(club, answer, points):
    club.do("log", one=club.key("Wolf"), other=club.key("Bear"), named_winner="a", scenario_a=2)
    asked = club.log("Bear", "Wolf", "b")
    assert "Is this the same game? The same game (Winner: Wolf) Another game" in asked.text("#log")
    asked.press(answer)
    if answer == "#another-game":
        assert "another game that day" in club.page("Wolf").text("#mine")
        club.page("Wolf").press("[name=confirm]")
    assert (club.points()["Wolf"], club.desk().has("#questions")) == (points, False)


def test_two_who_both_log_a_win_are_in_dispute_and_a_slip_is_mended_by_logging_again(club):
    club.log("Wolf", "Bear")
    club.log("Bear", "Wolf").press("#same-game")
    assert "Disputed" in club.page().text("#latest-games")
    club.log("Wolf", "Bear", "b").press("#same-game")
    assert (club.points(), club.league.games.count()) == (LOST, 1)


def test_an_organisers_log_without_points_leaves_reported_points_waiting(club):
    club.log("Wolf", "Bear", "a", (9, "", 0, ""))
    says(club, "Bear", "a", scenario_a=2, scenario_b=1)
    club.desk().press("#log-a", one=club.key("Wolf"), other=club.key("Bear")).press("#same-game")
    assert (club.table()["Wolf"], len(club.last.reports)) == ("1 1–0–0 3 0 1016", 2)


def test_logging_it_again_without_points_changes_nothing(club):
    club.log("Wolf", "Bear", "a", (3, "", 1, ""))
    club.log("Wolf", "Bear").press("#same-game")
    assert "The reported points wait" in club.log("Bear", "Wolf", "b").text(".notices")
    club.log("Bear", "Wolf", "b").press("#same-game")
    assert {side: said.key for side, said in club.last.reports.items()} == {"a": "a:3::1:"}


def test_each_game_of_the_day_is_offered_and_one_that_waits_comes_first(club):
    club.play("Bear", "Wolf")
    club.log("Wolf", "Bear").press("#another-game")
    asked = club.log("Bear", "Wolf")
    assert (
        asked.text("[name=twin]")
        == "The same game (Winner: Wolf) The same game (Winner: Bear) Another game"
    )
    assert "The reports disagree" in asked.press("#same-game").text(".notices")


def test_a_second_log_sets_its_own_faction_but_not_the_opponents(club):
    club.log("Wolf", "Bear", list_a="faction:polaris", list_b="faction:protectorate")
    page = club.log(
        "Bear", "Wolf", "b", list_a="faction:mercenaries", list_b="faction:protectorate"
    )
    assert "Not all of its mission and lists" in page.text(".notices")
    assert club.game().text("#lists") == "Wolf Polaris Empire Bear Mercenaries"


def test_restoring_a_game_that_was_logged_again_says_so(club):
    first = club.play("Wolf", "Bear")
    club.game().press("#unplayed")
    club.play("Wolf", "Bear")
    assert "another game that day" in club.game(game=first).press("#restoring").text(".notices")


def test_a_stale_correction_keeps_its_points(club):
    club.play("Wolf", "Bear")
    earlier = club.game("Wolf")
    says(club, "Bear", "b")
    refused = earlier.press(f"#wins-a-{club.last.pk}", scenario_a=4)
    assert "changed meanwhile" in refused.text("#correct")
    assert refused.value("#correct [name=scenario_a]") == "4"


def test_nobody_replaces_the_army_that_their_opponent_gave(club):
    club.log("Wolf", "Bear")
    army = RosterFactory(owner=club.phones["Bear"].player, units=["raptor"])
    club.game("Bear").press("#saving-details", list_b=army.pk)
    assert club.game("Wolf").press("#saving-details", list_b="faction:polaris").status == 422


def test_a_retry_logs_it_once(club):
    fields = {"do": "log", "other": club.key("Bear"), "named_winner": "a", "once": "x"}
    assert [club.phones["Wolf"].post(club.path, fields).status_code for _ in "12"] == [302, 302]
    assert club.league.games.count() == 1


def test_undo_takes_back_a_log_a_confirmation_and_a_removal(club):
    assert not club.log("Wolf", "Fox").press("#undo-offer").has("#latest-games")
    club.log("Wolf", "Bear")
    club.page("Bear").press("[name=confirm]").press("#undo-offer")
    assert club.points() == {}
    club.page("Bear").press("[name=confirm]")
    removed = club.game().press("#unplayed")
    assert club.points() == {}
    removed.press("#undo-offer")
    assert club.points() == WON


def test_undo_is_for_whoever_spoke_last_and_not_for_long(club, monkeypatch):
    club.log("Wolf", "Bear")
    confirmed = club.page("Bear").press("[name=confirm]")
    confirmed.client = club.phones["Wolf"]
    assert confirmed.press("#undo-offer").status == 422
    confirmed.client = club.phones["Bear"]
    monkeypatch.setattr(results, "UNDO_LASTS", timedelta(0))
    assert "too late for Undo" in confirmed.press("#undo-offer").text()
    assert club.points() == WON


def test_a_game_logged_late_takes_its_days_place_in_the_rating(club):
    club.play("Wolf", "Bear")
    club.play("Bear", "Wolf", played_on=str(timezone.localdate() - timedelta(3)))
    assert club.table()["Wolf"].endswith(" 1001")
    club.game().press("#saving-details", played_on=str(timezone.localdate()))
    assert club.table()["Wolf"].endswith(" 999")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"played_on": "2999-01-01"}, "a date that has come"),
        ({"played_on": "2019-12-31"}, "The season begins on Jan. 1, 2020"),
        ({"played_on": "2020-07-01"}, "The season ended on June 30, 2020"),
        ({"played_on": "2020-02-02", "army_a": "many"}, "Points are whole numbers"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(club, typed, cause):
    club.desk().press("[value=settings]", starts_on="2020-01-01", ends_on="2020-06-30")
    page = club.log("Wolf", "Bear", scenario_a=4, list_b="faction:polaris", **typed)
    assert cause in page.text("#log .field-error")
    assert page.text("#log [selected]") == "Bear Polaris Empire"
    assert (page.value("#scenario_a-new"), page.value("#played-on")) == ("4", typed["played_on"])


def test_lists_are_costed_in_the_leagues_format_and_show_no_name_or_note(club):
    club.desk().press("[value=settings]", budget=100)
    army = RosterFactory(owner=club.phones["Wolf"].player, name="Secret", units=["raptor"] * 2)
    club.play("Wolf", "Bear", list_a=army.pk, mission="take-and-hold")
    club.game("Bear").press("#saving-details", list_b="faction:polaris")
    page = club.game("Fox")
    assert "Polaris Empire · 120 Not legal in the league's format Raptor × 2" in page.text("#lists")
    assert "Secret" not in str(page.html)
    assert rows_of(club.page(), "units") == ["Raptor 1–0–0 1 100%"]
    assert rows_of(club.page(), "factions") == ["Polaris Empire 1–0–1 2 50%"]


def test_a_list_must_be_ones_own_and_of_the_edition(club):
    old = RosterFactory(owner=club.phones["Wolf"].player, edition="2002")
    assert "plays the 2005 edition" in club.log("Wolf", "Bear", list_a=old.pk).text()
    assert club.log("Wolf", "Bear", list_a=RosterFactory().pk).status == 422


def test_once_it_counts_a_player_changes_only_their_own_list(club):
    club.log("Wolf", "Bear")
    earlier = club.game("Wolf")
    club.page("Bear").press("[name=confirm]")
    for change in ({"played_on": "2020-01-01"}, {"list_b": "faction:polaris"}):
        assert "only an organiser" in earlier.press("#saving-details", **change).text()
    assert earlier.press("#saving-details", list_a="faction:polaris").status == 200


def test_an_old_page_does_not_put_back_a_mission(club):
    club.play("Wolf", "Bear")
    earlier = club.game()
    club.game().press("#saving-details", mission="take-and-hold")
    earlier.press("#saving-details", played_on="2020-01-01")
    assert (club.last.mission, str(club.last.played_on)) == ("take-and-hold", "2020-01-01")
    assert "changed meanwhile" in earlier.press("#saving-details", played_on="2021-01-01").text()


def test_limits_are_named(club, monkeypatch):
    monkeypatch.setattr(limits, "UNCONFIRMED", 1)
    monkeypatch.setattr(limits, "LEAGUE_GAMES", 2)
    club.log("Wolf", "Bear")
    assert "1 of your games wait" in club.log("Wolf", "Fox").text()
    club.do("remove", entrant=club.key("Bear"))
    assert club.log("Wolf", "Fox").status == 200
    assert "at most 2 evening games" in club.log("Fox", "Wolf").press("#another-game").text()


def test_an_open_page_hears_of_a_game_and_of_a_tournaments_result(club):
    def poll(since):
        answer = new_phone().get(club.path, {"since": since}, headers={"HX-Request": "true"})
        return answer.status_code == 200 and Page(None, "", answer).value("[name=since]")

    cup = club.start("Wolf", "Bear")
    version = poll("")
    assert not poll(version)
    for change in (
        lambda: club.log("Wolf", "Fox"),
        lambda: cup.play(("Wolf", "Bear", 1, 0)),
        lambda: club.organiser.post(f"{cup.address}delete/"),
    ):
        change()
        assert (version := poll(version))
