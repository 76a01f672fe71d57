"""Who won a game, through reports, corrections and stale pages."""

import pytest

from armybuilder.battles import writer as battles
from armybuilder.tournaments.models import Game
from rules.battle.command import Command
from tests.events import Page, add, figures, report
from tests.factories import BattleFactory

OVERRULED = "The organiser has overruled the points"


def finish_a_battle(game, winner="a"):
    """With 2 : 1 in scenario points."""
    page = game.a.page().press("[id^=fight] button")
    battle = Game.objects.get().battle
    scores = {"rounds": ["0"], "points-a": ["2"], "points-b": ["1"], "passed": ["start"]}
    battles.order(battle, "points", Command("scenario"), scores)
    battles.order(battle, "end", Command("end"), {"passed": ["start"], "winner-a": [winner]})
    return Page(game.a, page.path)


def test_corrected_points_take_the_win_with_them(tournament, game):
    report(game.a, "a", 3, 0, 1, 135)
    page = tournament.desk().press("[name=confirm]").save_points(game, 1, 0, 3, 135)
    assert game.now() == "b:1:0:3:135"
    assert figures(page)[game.other.name] == ("1", "1", "3", "135")
    assert OVERRULED not in page.text()


def test_points_outrank_a_winner_tapped_before_them(tournament, game):
    tournament.desk().press(f"#wins-a-{game.pk}").save_points(game, 1, 0, 3, 135)
    assert game.now() == "b:1:0:3:135"


def test_an_overruling_is_shown_and_lasts_until_it_is_given_up(client, tournament, game):
    page = tournament.desk().save_points(game, 3, 0, 1, 135).press(f"#wins-b-{game.pk}")
    assert OVERRULED in page.text("#pairings")
    assert OVERRULED in game.a.page().text("#pairings")
    assert OVERRULED in client.get(f"{tournament.get_absolute_url()}games.csv").text
    page = page.save_points(game, 3, 0, 1, 140)
    assert game.now() == "b:3:0:1:140"
    assert OVERRULED not in page.press(f"#by-points-{game.pk}").text()
    assert game.now() == "a:3:0:1:140"
    page = tournament.desk().press(f"#wins-b-{game.pk}")
    page.save_points(game, 3, 0, 1, 140, named_winner=None)
    assert game.now() == "a:3:0:1:140"


def test_a_tap_does_not_overrule_points_that_it_never_saw(tournament, helper, game):
    stale = tournament.desk()
    helper.desk().save_points(game, 3, 0, 1, 135)
    page = stale.press(f"#wins-b-{game.pk}")
    assert (page.status, game.now()) == (422, "a:3:0:1:135")
    assert "3/0 – 1/135" in page.text("#pairings")
    assert stale.press(f"#wins-a-{game.pk}").status == 200  # it says the same


@pytest.mark.parametrize(("tapped", "result"), [("a", "a:3:0:1:135"), ("b", "b::::")])
def test_the_reported_winners_name_brings_the_reported_points(tournament, game, tapped, result):
    report(game.b, "a", 3, 0, 1, 135)
    tournament.desk().press(f"#wins-{tapped}-{game.pk}")
    assert game.now() == result


def test_points_can_be_reported_after_the_winner_is_tapped(tournament, game):
    tournament.desk().press(f"#wins-a-{game.pk}")
    assert "If that is wrong, tell them" in report(game.b, "b", 1, 0, 3, 135).text("#mine")
    report(game.a, "a", 3, 0, 1, 135)
    tournament.desk().press("[name=confirm]")
    assert game.now() == "a:3:0:1:135"


def test_both_reports_are_kept_and_a_dispute_is_shown(tournament, game):
    report(game.a, "a", 3, 0, 1, 135)
    report(game.b, "b", 1, 0, 2, 135)
    report(game.b, "b", 1, 0, 3, 135)
    for page in (tournament.desk(), game.a.page()):
        said = page.text(".reports")
        assert "The reports disagree" in said
        assert ("3/0 – 1/135" in said, "1/0 – 3/135" in said, "2/135" in said) == (1, 1, 0)
    assert tournament.do("result", game=game.pk, confirm="").status_code == 422
    game.a.page().press("[id^=agreeing]")
    page = tournament.desk()
    assert f"Reported by: {game.one}, {game.other} Winner: {game.other}" in page.text(".reports")
    page.press("[name=confirm]")
    assert game.now() == "b:1:0:3:135"


@pytest.mark.parametrize("second", ["a", "b"])
def test_confirm_records_nothing_if_the_reports_have_changed(tournament, game, second):
    report(game.a, "a", 3, 0, 1, 135)
    stale = tournament.desk()
    report(getattr(game, second), "b", 1, 0, 3, 135)
    page = stale.press("[name=confirm]")
    assert (page.status, game.now()) == (422, "::::")
    assert "1/0 – 3/135" in page.text(".reports")


def test_a_report_that_agrees_does_not_spoil_a_confirm(tournament, game):
    report(game.a, "a", 3, 0, 1, 135)
    stale = tournament.desk()
    report(game.b, "a")
    assert (stale.press("[name=confirm]").status, game.now()) == (200, "a:3:0:1:135")


def test_clearing_brings_the_reports_back_and_can_be_undone(tournament, game):
    report(game.a, "a", 3, 0, 1, 135)
    page = tournament.desk().press("[name=confirm]").press(f"#clear-{game.pk}")
    assert (game.now(), page.has("[name=confirm]")) == ("::::", True)
    page.press("#undo-offer")
    assert game.now() == "a:3:0:1:135"


def test_a_battle_names_its_players_reports_itself_and_keeps_its_points(tournament, game):
    page = finish_a_battle(game)
    assert f"{game.one} wins." in page.text("#result")
    assert "reported to “Winter Cup”" in page.text("#result")
    assert page.has(f'#result a[href="{tournament.get_absolute_url()}"]')
    game.a.post(
        tournament.get_absolute_url(), {"do": "report", "game": game.pk, "named_winner": "a"}
    )
    assert game.b.page().value("[id^=reporting] [name=scenario_a]") == "2"
    tournament.desk().press("[name=confirm]")
    assert game.now() == "a:2:0:1:0"
    assert "has recorded this game" in Page(game.b, page.path).text("#result")


def test_a_battle_says_which_player_owns_a_unit_that_both_field(game):
    page = game.a.page().press("[id^=fight] button")
    assert f"({game.one})" in page.text("#tiles-a")
    assert f"({game.other})" in page.text("#tiles-b")


def test_a_report_against_the_battle_is_a_dispute(tournament, game):
    finish_a_battle(game)
    report(game.b, "b", 1, 0, 2, 0)
    assert "The reports disagree" in tournament.desk().text(".reports")


def test_a_mistyped_figure_keeps_all_that_was_typed(tournament, game):
    for page in (
        tournament.desk().save_points(game, 3, "1o", 1, 135),
        report(game.a, "a", 3, "1o", 1, 135),
    ):
        assert [x["value"] for x in page.html.select("[open] .points input")] == [
            "3",
            "1o",
            "1",
            "135",
        ]
        assert page.value("[aria-invalid]") == "1o"
        assert "whole numbers" in page.text(".field-error")


def test_a_stale_save_stores_nothing_and_keeps_what_was_typed(tournament, helper, game):
    tournament.desk().save_points(game, 3, 0, 1, 135)
    stale = tournament.desk()
    helper.desk().save_points(game, 3, 50, 1, 135)
    page = stale.save_points(game, 3, 0, 4, 135)
    assert (page.status, game.now()) == (422, "a:3:50:1:135")
    page.press(f"#save-{game.pk}")
    assert game.now() == "b:3:50:4:135"


def test_an_earlier_round_is_corrected_on_its_own_page(tournament, game):
    tournament.desk().press(f"#wins-a-{game.pk}").press("#pair button")
    assert not tournament.desk().has(f"#game-{game.pk}")
    assert tournament.desk(f"?typing={game.pk}").has(f"#game-{game.pk}")
    page = tournament.desk("rounds/1/").save_points(game, 0, 0, 1, 0)
    assert figures(page)[game.other.name][:2] == ("1", "1")
    assert tournament.desk("rounds/4/").status == 404


def test_taking_a_round_back_deletes_only_the_reports_that_it_named(tournament, game):
    stale = tournament.desk()
    report(game.a, "a")
    assert stale.press("#unpairing").status == 422
    assert tournament.do("unpair", round=1).status_code == 422
    assert tournament.do("swap", one=game.one_id, other=game.other_id).status_code == 422
    page = tournament.desk()
    assert page.text("#unpairing") == "Take this round back, and delete its reports (1)"
    page.press("#unpairing")
    assert not tournament.games.exists()


def test_a_stale_page_does_not_take_back_a_round_paired_anew(tournament, helper):
    add(tournament, "ABCD")
    stale = tournament.desk().press("#pair button")
    helper.desk().press("#unpairing").press("#pair button")
    assert (stale.press("#unpairing").status, tournament.games.count()) == (422, 2)


def test_a_report_from_before_a_swap_is_refused(tournament, game):
    stale, late = game.a.page(), add(tournament, ["Fox"])["Fox"]
    tournament.do("swap", one=game.other_id, other=late)
    assert stale.press("[id^=reporting] [value=b]").status == 422
    assert Game.objects.get().report is None


def test_level_scenario_points_alone_leave_the_named_winner(tournament, game):
    page = tournament.desk().press(f"#wins-a-{game.pk}").save_points(game, 1, "", 1, "")
    assert (game.now(), OVERRULED in page.text()) == ("a:1::1:", False)
    for each in (page, game.b.page()):
        assert "the organiser chose the winner" in each.text("#pairings")
    page.save_points(game, 1, 20, 1, 30)
    assert game.now() == "b:1:20:1:30"


def test_tapping_a_forfeits_winner_again_leaves_it_a_forfeit(tournament, game):
    page = tournament.desk().press(f"#absent-b-{game.pk}").press(f"#wins-a-{game.pk}")
    assert "Won by forfeit" in page.text("#pairings")


def test_unconfirmed_points_stay_in_sight_through_a_new_round_and_the_end(tournament, game):
    tournament.set(rounds=2)
    tournament.desk().press(f"#wins-a-{game.pk}")
    report(game.a, "a", 5, 500, 0, 0)
    page = tournament.desk().press("#pair button")
    assert "5/500" in page.text(f"#unfinished-{game.pk}")
    page.press("#pairings [value=draw]")
    assert "places may change" in game.b.page().text("#champion")
    assert figures(tournament.desk().press("[name=confirm]"))[game.one.name][2:] == ("5", "500")
    assert "places may change" not in game.b.page().text("#champion")


@pytest.mark.parametrize("is_disturbed", [False, True])
def test_a_tap_follows_its_pages_last_only_if_nobody_came_between(
    client, tournament, game, is_disturbed
):
    report(game.a, "a", 3, 0, 1, 135)
    seen = {"seen": tournament.desk().value(f"#winner-{game.pk} [name=seen]"), "was-winner": "a"}
    first = {"do": "result", "game": game.pk, "confirm": ""}
    client.post(tournament.address, first, headers={"Idempotency-Key": "first"})
    if is_disturbed:
        tournament.do("result", game=game.pk, army_a=7)
    tournament.do("result", game=game.pk, named_winner="b", after="first", **seen)
    assert game.now() == ("a:3:7:1:135" if is_disturbed else "b:3:0:1:135")


def test_a_stale_page_does_not_take_back_a_round_whose_battle_has_begun(tournament, game):
    stale = tournament.desk()
    game.a.page().press("[id^=fight] button")
    assert stale.press("#unpairing").status == 422


def test_a_win_on_points_corrected_to_level_points_is_a_draw(tournament, game):
    report(game.a, "a", 3, "", 1, "")
    tournament.desk().press("[name=confirm]").save_points(game, 2, "", 2, "")
    assert game.now() == "draw:2::2:"


@pytest.mark.parametrize("then", [{"named_winner": "b"}, {"scenario_a": 2}, {"clear": "result"}])
def test_a_stale_tap_that_changed_nothing_lets_nothing_through(client, tournament, game, then):
    shown = {"game": game.pk, "seen": tournament.desk().value(f"#winner-{game.pk} [name=seen]")}
    tournament.desk().save_points(game, 3, 135, 0, 40)
    first = {"do": "result", "named_winner": "a", "was-winner": "", **shown}
    assert (
        client.post(tournament.address, first, headers={"Idempotency-Key": "k"}).status_code < 400
    )
    assert tournament.do("result", after="k", **shown, **then).status_code == 422
    assert game.now() == "a:3:135:0:40"


def test_a_slip_does_not_turn_a_forfeit_into_a_game(tournament, game):
    page = tournament.desk().press(f"#absent-b-{game.pk}").press(f"#wins-b-{game.pk}")
    assert (page.status, game.now()) == (422, "a::::")
    assert "clear the result first" in page.text()
    assert "Won by forfeit" in page.press(f"#wins-a-{game.pk}").text("#pairings")


def test_a_battle_begun_is_named_before_its_pairing_is_changed(tournament, game):
    late = add(tournament, ["Fox"])["Fox"]
    stale = tournament.desk()
    game.a.page().press("[id^=fight] button")
    page = stale.press("#swapping", one=game.one_id, other=late)
    assert (page.status, stale.has("#in-battle")) == (422, False)
    assert "Tables with a battle begun: 1." in page.text("#mend")
    assert page.press("#swapping", one=game.one_id, other=late).status == 200


def test_a_cleared_game_of_an_earlier_round_is_pointed_to(tournament, game):
    tournament.desk().press(f"#wins-a-{game.pk}").press("#pair button")
    tournament.desk("rounds/1/").press(f"#clear-{game.pk}")
    link = tournament.desk().html.select_one(f"#reopened-{game.pk} a")
    assert link.text.strip() == f"Round 1: {game} has no result"
    Page(tournament.desk().client, link["href"].partition("#")[0]).press(f"#wins-b-{game.pk}")
    assert not tournament.desk().has(f"#reopened-{game.pk}")


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_players_points_can_be_sent_after_the_round_has_gone(tournament, game, rounds):
    tournament.set(rounds=rounds)
    tournament.do("result", game=game.pk, named_winner="a")
    tournament.do("pair", round=2)
    button, typed = f"#wins-a-{game.pk}a", {"scenario_a": 3, "scenario_b": 1}
    assert not game.a.page().has(button)
    page = Page(game.a, f"{tournament.get_absolute_url()}?typing={game.pk}")
    page = page.press(button, **typed, army_a="1o")
    assert page.value("[aria-invalid]") == "1o"
    assert "Sent to the organiser" in page.press(button, army_a=10).text("body")
    assert "3/10" in tournament.desk().text(".reports")


def test_only_the_player_who_starts_a_battle_needs_room_for_it(tournament, game, monkeypatch):
    BattleFactory(roster__owner=game.a.player)
    monkeypatch.setattr("armybuilder.battles.quotas.BATTLES.most", 1)
    path, fields = f"{tournament.get_absolute_url()}battle/", {"game": game.pk}
    assert "at most 1 battles" in game.a.post(path, fields, follow=True).text
    assert tournament.games.get().battle is None
    game.b.post(path, fields)
    assert tournament.games.get().battle.sides.count() == 2
