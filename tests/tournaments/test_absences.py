"""Someone who never came, however the organiser finds it out."""

import pytest

from tests.events import add, enter, figures, report


@pytest.fixture
def game(tournament):
    """Of round 2. `absent` had round 1's bye, and `rival` won its game by 1/50."""
    phones = {name: enter(tournament, name) for name in "ABC"}
    tournament.do("pair", round=1)
    first, bye = tournament.games.all()
    tournament.desk().save_points(first, 1, 50, 0, 0).press("#pair button")
    game = tournament.games.exclude(other=None).get(round=2)
    game.absent, game.rival = bye.one, first.one
    game.side, game.phone = "a" if game.one == first.one else "b", phones[first.one.name]
    assert {game.one, game.other} == {game.absent, game.rival}
    return game


def drop(tournament, entrant):
    return tournament.desk().press(f"#dropping-{entrant.pk}")


@pytest.mark.parametrize("how", ["tapped", "reported", "confirmed"])
def test_a_bare_win_over_one_who_dropped_out_is_offered_as_a_forfeit(tournament, game, how):
    if how != "tapped":
        report(game.phone, game.side)
    page = drop(tournament, game.absent)
    if how != "reported":
        page = page.press(
            "[name=confirm]" if how == "confirmed" else f"#wins-{game.side}-{game.pk}"
        )
        assert "the bye counts as a win again" in page.text("body")
    shown = figures(page.press(f"#forfeiting-{game.pk}"))
    assert (shown[game.absent.name][1], shown[game.rival.name][1:]) == ("0", ("2", "2", "100"))


def test_a_game_with_points_is_not_offered_as_a_forfeit(tournament, game):
    report(game.phone, game.side, 1, 10, 1, 10)
    assert not drop(tournament, game.absent).has("[id^=forfeiting]")


@pytest.mark.parametrize("then", [[], ["#pair button"]])
def test_a_wrong_drop_is_undone_whole_after_the_round_is_taken_back(tournament, game, then):
    page = drop(tournament, game.absent)
    for button in ("#unpairing", *then, f"#dropping-{game.absent.pk}"):
        page = page.press(button)
    assert figures(page)[game.absent.name][1] == "1"


@pytest.mark.parametrize("is_paired_again", [False, True])
def test_a_player_can_come_back_after_the_round_is_taken_back(tournament, game, is_paired_again):
    game.phone.page().press("[id^=withdrawing]")
    page = tournament.desk().press("#unpairing")
    if is_paired_again:
        page.press("#pair button")
    game.phone.page().press("[id^=withdrawing]")
    assert not tournament.entrants.filter(dropped=True).exists()


@pytest.mark.parametrize("points", [(1, 0, 0, 0), (0, 0, 1, 0)])
def test_stale_points_do_not_replace_a_forfeit_with_the_same_winner(tournament, game, points):
    stale = tournament.desk().press(f"#wins-{game.side}-{game.pk}")
    tournament.do("result", game=game.pk, forfeit=game.side)
    refused = stale.save_points(game, *points)
    assert "clear the result first" in refused.text(".field-error")
    assert tuple(int(x["value"]) for x in refused.html.select(".points input")) == points
    assert figures(tournament.desk())[game.absent.name][1] == "0"


def test_points_posted_to_a_forfeit_leave_it_one(tournament, game):
    tournament.do("result", game=game.pk, forfeit=game.side)
    tournament.do("result", game=game.pk, scenario_a=1)
    game.refresh_from_db()
    assert (game.forfeit, game.result.has_points) == (True, False)


@pytest.mark.parametrize(("points", "stays"), [({}, True), ({"scenario_b": 1}, False)])
def test_only_both_players_points_undo_a_forfeit_still_being_sent(
    client, tournament, game, points, stays
):
    forfeit = {"do": "result", "game": game.pk, "forfeit": game.side}
    client.post(tournament.address, forfeit, headers={"Idempotency-Key": "k"})
    tournament.do("result", game=game.pk, after="k", scenario_a=0, **points)
    game.refresh_from_db()
    assert game.forfeit is stays


def test_nobody_wins_only_while_both_are_out(tournament, game):
    drop(tournament, game.one)
    stale = drop(tournament, game.other)
    tournament.do("drop", admit=game.other_id)
    assert stale.press(f"#void-{game.pk}").status == 422


@pytest.mark.parametrize("button", ["#void-{}", "#absent-both-{}"])
def test_a_forfeit_won_by_another_no_show_is_pointed_out(tournament, game, button):
    drop(tournament, game.rival).press("[id^=forfeiting]")
    page = drop(tournament, game.absent)
    assert "keeps the forfeit won in round 2" in page.text("body")
    assert figures(page.press(button.format(game.pk)))[game.absent.name][1] == "0"


def test_the_standings_files_say_who_dropped_out(client, tournament, game):
    drop(tournament, game.absent)
    lines = client.get(f"{tournament.get_absolute_url()}standings.csv").text.splitlines()
    assert [game.absent.name in line for line in lines if "dropped out" in line] == [True]


def test_clearing_a_forfeit_brings_back_the_reported_points(tournament, game):
    report(game.phone, "draw", 1, 10, 1, 10)
    tournament.do("result", game=game.pk, forfeit=game.side)
    tournament.desk().press(f"#clear-{game.pk}").press("[name=confirm]")
    game.refresh_from_db()
    assert (game.forfeit, game.result.winner) == (False, "draw")


def test_a_wrong_drop_is_undone_whole_though_the_round_is_taken_back_last(tournament):
    add(tournament, "ABC")
    tournament.do("pair", round=1)
    first, bye = tournament.games.all()
    tournament.desk().save_points(first, 1, 50, 0, 0)
    page = drop(tournament, bye.one).press("#pair button").press(f"#dropping-{bye.one_id}")
    assert "the bye of round 1 still does not count" in page.text("body")
    page = page.press("#unpairing")
    assert "the bye counts as a win again" in page.text("body")
    assert figures(page)[bye.one.name][1] == "1"


def test_taking_a_round_back_leaves_a_no_shows_bye_lost(tournament, game):
    assert figures(drop(tournament, game.absent).press("#unpairing"))[game.absent.name][1] == "0"


def test_a_wrong_forfeit_mended_a_round_later_brings_the_bye_back(tournament, game):
    tournament.do("result", game=game.pk, forfeit=game.side)
    tournament.do("pair", round=3)
    tournament.desk("rounds/2/").press(f"#clear-{game.pk}").save_points(game, 1, 0, 0, 0)
    assert tournament.games.get(round=1, other=None).counts


def test_correcting_an_earlier_game_leaves_a_bye_given_up_lost(tournament, game):
    first, bye = tournament.games.first(), tournament.games.get(round=2, other=None)
    drop(tournament, bye.one)
    tournament.desk().save_points(game, 1, 0, 0, 0).press("#pair button")
    tournament.desk("rounds/1/").save_points(first, 2, 50, 0, 0)
    assert not tournament.games.get(pk=bye.pk).counts
