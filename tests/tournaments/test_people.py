"""Entrants and organisers: coming, leaving, and losing a phone."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from armybuilder.accounts import ownership
from armybuilder.battles.models import Side
from armybuilder.ops import housekeeping
from armybuilder.tournaments.models import Entrant, HandedList, Tournament
from tests.events import Page, add, enter, figures, new_phone, report
from tests.helpers import edit, words


def names(tournament):
    return [each.name for each in tournament.present]


def private_link(tournament, entrant):
    page = tournament.desk(f"players/{entrant.pk}/")
    assert page.has(".qr svg")
    return page.value("#entry-link")


def settle_round(tournament):
    for game in tournament.games.exclude(other=None):
        if not game.is_settled:
            tournament.do("result", game=game.pk, named_winner="a")


@pytest.fixture
def five(tournament):
    """Round 1's two games and its bye."""
    add(tournament, "ABCDE")
    tournament.do("pair", round=1)
    return list(tournament.games.all())


def test_a_private_link_moves_an_entry_and_its_battle_to_a_new_phone(tournament, game):
    battle = game.a.page().press("[id^=fight] button").path
    link, phone = private_link(tournament, game.one), Client()
    page = Page(phone, link)
    assert Entrant.objects.get(pk=game.one_id).player == game.a.player  # opening it does nothing
    assert page.press("main .primary").text("#mine h2") == game.one.name
    assert (phone.get(battle).status_code, game.a.get(battle).status_code) == (200, 404)
    assert not game.a.page().has("#mine")


@pytest.mark.parametrize(("button", "holds"), [("#renewing", True), ("#releasing", False)])
def test_a_renewed_private_link_replaces_the_old_one(tournament, game, button, holds):
    old, page = private_link(tournament, game.one), tournament.desk(f"players/{game.one_id}/")
    page.press(button)
    new = private_link(tournament, game.one)
    assert (Client().post(old).status_code, Client().get(new).status_code) == (404, 200)
    assert game.a.page().has("#mine") is holds
    assert (page.press(button).status, private_link(tournament, game.one)) == (422, new)


def test_no_private_link_is_on_the_public_page(tournament, game):
    secrets = [tournament.helper_token, str(tournament.pk), game.one.token, game.other.token]
    assert [each for each in secrets if each in str(game.a.page().html)] == []


def test_a_guest_is_offered_an_account_and_comes_back(tournament, game):
    assert tournament.desk().has("#guest a")
    page = Page(game.a, game.a.page().html.select_one("#guest a")["href"])
    page = page.press("main .primary", username="w", password1="horse 42 x", password2="horse 42 x")
    assert (page.has("#mine"), page.has("#guest")) == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        "Пётр\nAnn Lee\n007",
        "\ufeff1. Пётр\r\n2) Ann  Lee\r\n\r\n3.\t007\r\n",
        "- Пётр,\n- Ann\u00a0Lee,\n• 007",
        "Пётр, Ann Lee; 007",
        "Пётр, Ann Lee,\r\n007\r\n",
        "1. Пётр 2. Ann Lee 3) 007",
        "1)Пётр, 2)Ann Lee, 3)\u00a0007",
        "1) Пётр,2) Ann Lee,3) 007",
        "1. Пётр, 2. Ann Lee,\n3. 007",
    ],
)
def test_many_names_as_people_paste_them(tournament, text):
    tournament.do("add-many", names=text)
    assert names(tournament) == ["Пётр", "Ann Lee", "007"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Иванов, Пётр,\n2. Сидоров, Пётр", ["Иванов, Пётр", "Сидоров, Пётр"]),
        ("Пётр (Полярис, 500),\nАнна (Тверь)", ["Пётр (Полярис, 500)", "Анна (Тверь)"]),
        ("Пётр (Полярис, 500), Анна", ["Пётр (Полярис, 500)", "Анна"]),
        ("1) Пётр, 2) Анна", ["Пётр", "Анна"]),
        ("Анна (Омск; 500) Ж., Пётр", ["Анна (Омск; 500) Ж.", "Пётр"]),
        ("1. Пётр, 500.\n2. Анна (1, 2. тур)", ["Пётр, 500.", "Анна (1, 2. тур)"]),
        ("Пётр, Анна, Олег :)", ["Пётр", "Анна", "Олег :)"]),
        ("Пётр :(, Анна,\nОлег, Иван))", ["Пётр :(", "Анна", "Олег", "Иван))"]),
    ],
)
def test_a_comma_in_brackets_or_a_numbered_line_parts_no_name(tournament, text, expected):
    tournament.do("add-many", names=text)
    assert names(tournament) == expected


def test_one_name_is_entered_once_however_it_is_spelled(tournament):
    page = tournament.do("add-many", names="Пётр\nПЕТР\nC\nC++")
    assert "Players added: 3. Entered already, so not added again: ПЕТР." in words(page)
    assert tournament.do("add", player="Петр\u200b").status_code == 422
    page = Page(Client(), tournament.get_absolute_url()).press("#entering", player="петр")
    assert "ask the organiser for your link" in page.text("#enter")


def test_too_many_names_add_none_and_stay_typed(tournament):
    text = "\n".join(f"Player {n}" for n in range(257))
    page = tournament.desk().press("#adding-many", names=text)
    assert (names(tournament), page.html.select_one("#names").text) == ([], text)
    assert "at most 256" in page.text(".field-error")


def test_renaming(tournament, helper):
    path = f"players/{add(tournament, ['Петр', 'Ann'])['Петр']}/"
    stale = helper.desk(path)
    assert tournament.desk(path).press("#renaming", player="ann").status == 422
    tournament.desk(path).press("#renaming", player="Пётр")
    assert stale.press("#renaming", player="Pete").status == 422
    assert names(tournament) == ["Пётр", "Ann"]


def test_removing_can_be_undone_and_is_tidied_later(tournament):
    wolf = enter(tournament, "Wolf", ["tribunators"])
    page = tournament.desk(f"players/{wolf.entrant.pk}/").press("#removing")
    assert (names(tournament), wolf.page().has("#mine")) == ([], False)
    assert "Legal" in page.press("#undo-offer").text("#lists")
    tournament.do("remove", entrant=wolf.entrant.pk)
    Entrant.objects.update(removed_at=timezone.now() - timedelta(days=31))
    housekeeping.tidy()
    assert not HandedList.objects.exists()


def test_one_who_has_been_paired_cannot_be_removed(tournament, game):
    assert "can only be dropped" in words(tournament.do("remove", entrant=game.one_id))


def test_a_player_withdraws_and_may_return_until_the_next_round(tournament, game):
    page = game.a.page().press("[id^=withdrawing]")
    assert f"{game.one} has dropped out" in tournament.desk().text(".vacancy")
    page.press("[id^=withdrawing]")
    assert not tournament.desk().has(".vacancy")
    page = game.a.page().press("[id^=withdrawing]")
    add(tournament, ["Fox"])
    tournament.desk().press("[id^=forfeiting]").press("#pair button")
    assert "Only the organiser" in page.press("[id^=withdrawing]").text()


def test_a_player_cannot_undo_the_organisers_drop(tournament, game):
    tournament.do("drop", drop=game.one_id)
    assert (
        game.a.post(tournament.get_absolute_url(), {"do": "withdraw", "on": 0}).status_code == 422
    )


def test_a_forfeit_is_a_win_with_the_mean_of_the_other_games(tournament, game):
    page = tournament.desk().save_points(game, 3, 100, 1, 50).press("#pair button")
    page = page.press(f"#dropping-{game.other_id}").press("[id^=forfeiting]")
    assert figures(page) == {
        game.one.name: ("1", "2", "6", "200"),
        game.other.name: ("2", "0", "1", "50"),
    }
    assert "Won by forfeit" in game.a.page().text("#pairings")


def test_the_opponent_of_one_who_drops_can_play_the_bye(tournament, five):
    first, _second, bye = five
    page = tournament.desk().press(f"#dropping-{first.one_id}").press("[id^=seating]")
    assert tournament.games.filter(table=1, one=first.other, other=bye.one).exists()
    assert (tournament.games.count(), figures(page)[bye.one.name][1]) == (2, "0")


def test_a_game_that_both_have_left_can_be_closed(tournament, five):
    page = (
        tournament.desk()
        .press(f"#dropping-{five[0].one_id}")
        .press(f"#dropping-{five[0].other_id}")
    )
    page = page.press("[id^=void]").press(f"#wins-a-{five[1].pk}").press("#pair button")
    assert (tournament.current_round(), figures(page)[five[0].one.name][1]) == (2, "0")


@pytest.mark.parametrize("rounds_later", [0, 1])
def test_a_no_show_keeps_no_bye_and_restoring_gives_it_back(tournament, five, rounds_later):
    absent = five[2].one
    settle_round(tournament)
    tournament.do("pair", round=1 + rounds_later)
    page = tournament.desk().press(f"#dropping-{absent.pk}")
    assert figures(page)[absent.name][1] == "0"
    assert figures(page.press(f"#dropping-{absent.pk}"))[absent.name][1] == "1"


def test_one_who_has_played_keeps_the_bye_of_a_finished_round(tournament, five):
    for number in (2, 3):
        settle_round(tournament)
        tournament.do("pair", round=number)
    for bye in tournament.games.filter(other=None, round__gt=1):
        tournament.do("drop", drop=bye.one_id)
    assert list(tournament.games.filter(other=None).values_list("lapsed_in", flat=True)) == [
        None,
        None,
        3,
    ]


def test_a_late_player_takes_on_the_bye_after_the_results_are_in(tournament, helper, five):
    settle_round(tournament)
    late = add(tournament, ["Late"])["Late"]
    stale = helper.desk()
    tournament.desk().press("[id^=seating]")
    assert tournament.games.filter(table=3, one=late, other=five[2].one).exists()
    assert (stale.press("[id^=seating]").status, tournament.games.count()) == (422, 3)


def test_a_forced_rematch_and_second_bye_are_warned_of(tournament):
    add(tournament, "ABC")
    tournament.set(rounds=4)
    for number in (1, 2, 3, 4):
        tournament.do("pair", round=number)
        said = tournament.desk().text("#pairings")
        assert ("A rematch" in said, "A second bye" in said) == (number == 4, number == 4)
        settle_round(tournament)


def test_a_sign_in_that_joins_two_entries_shows_both_and_the_list_first(tournament):
    account, guest = enter(tournament, "Wolf"), enter(tournament, "Wolf 2", ["tribunators"])
    ownership.merge(guest.player, account.player)
    page = account.page()
    assert [each.text for each in page.html.select("#mine h2")] == ["Wolf 2", "Wolf"]
    assert "Legal" in page.text("#mine")
    assert "The same player as: Wolf 2" in tournament.desk().text(".entrants")


def test_closing_entry(tournament):
    stale = Page(Client(), tournament.get_absolute_url())
    page = tournament.desk().press("#closing")
    refused = stale.press("#entering", player="Wolf")
    assert (refused.status, refused.has("#enter"), names(tournament)) == (422, False, [])
    page.press("#undo-offer")
    assert stale.press("#entering", player="Wolf").status == 200


def test_renewing_the_public_link(tournament, game):
    stale = tournament.desk()
    page = stale.press("#renewing-link")
    new = Tournament.objects.get().get_absolute_url()
    assert (game.a.page().status, Page(game.a, "/tournaments/").has(f'[href="{new}"]')) == (404, 1)
    assert page.value("#tournament-link").endswith(new)
    assert stale.press("#renewing-link").status == 422
    page.press("#undo-offer")
    assert (game.a.page().status, game.a.get(new).status_code) == (200, 404)


def test_only_the_founder_deletes_it_and_it_comes_back_whole(client, tournament, helper, game):
    assert helper.post(f"{tournament.address}delete/").status_code == 422
    link, page = (
        private_link(tournament, game.one),
        tournament.desk().press("[action$='delete/'] button"),
    )
    gone = (
        tournament.address,
        tournament.get_absolute_url(),
        link,
        f"{tournament.get_absolute_url()}games.csv",
    )
    assert {client.get(path).status_code for path in gone} == {404}
    assert "tournaments" not in client.get("/everything.json").json()
    assert page.press("#undo-offer").has(f"#game-{game.pk}")
    Tournament.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    housekeeping.tidy()
    assert not Tournament.objects.exists()


def test_a_deleted_account_takes_its_lists_and_notes_and_leaves_its_results(tournament):
    wolf, bear = enter(tournament, "Wolf", ["tribunators"]), enter(tournament, "Bear", ["raptor"])
    edit(wolf, wolf.roster, "describe", entry="e1", note="my secret")
    wolf.page().press("[id^=handing]")
    tournament.do("reveal", on=1)
    tournament.do("pair", round=1)
    bear.page().press("[id^=fight] button")
    assert Side.objects.filter(document__contains="my secret").exists()
    settle_round(tournament)
    before = figures(bear.page())
    ownership.erase(wolf.player)
    assert [each.entrant.name for each in HandedList.objects.all()] == ["Bear"]
    assert not Side.objects.filter(document__contains="my secret").exists()
    assert figures(bear.page()) == before


def test_a_deleted_founder_leaves_a_co_organiser_in_charge(player, tournament, helper):
    ownership.erase(player)
    assert helper.post(f"{tournament.address}delete/").status_code == 302


def test_with_nobody_in_charge_it_is_closed(player, tournament, game):
    tournament.set(note="Ring me on 555")
    stale = game.a.page()
    ownership.erase(player)
    page = game.a.page()
    assert "this tournament is closed" in page.text()
    assert ("555" in page.text(), page.has("main form[method=post]")) == (False, False)
    assert stale.press("[id^=reporting] [value=a]").status == 422
    assert new_phone().post(f"/tournaments/help/{tournament.helper_token}/").status_code == 404


def test_one_that_nobody_else_is_in_goes_with_its_founder(player, tournament):
    add(tournament, "AB")
    ownership.erase(player)
    assert not Tournament.objects.exists()


def test_one_player_with_both_entries_reports_for_each(tournament, game):
    ownership.merge(game.b.player, game.a.player)
    game.a.page().press(f"#wins-a-{game.pk}a").press(f"#wins-b-{game.pk}b")
    assert "The reports disagree" in tournament.desk().text(".reports")


def test_a_bye_returns_when_the_game_of_one_who_withdrew_is_confirmed(tournament):
    phones = {name: enter(tournament, name) for name in "ABC"}
    tournament.do("pair", round=1)
    name = tournament.games.get(other=None).one.name
    settle_round(tournament)
    tournament.do("pair", round=2)
    game = tournament.games.exclude(other=None).get(round=2)
    page = report(phones[name], "a" if game.one.name == name else "b").press("[id^=withdrawing]")
    assert "the bye no longer counts" in page.text()
    assert figures(tournament.desk().press("[name=confirm]"))[name][1] == "2"


def test_a_bye_struck_by_hand_does_not_return_with_its_player(tournament, five):
    bye = five[2]
    page = tournament.desk().press(f"#counting-{bye.pk}")
    page = page.press(f"#dropping-{bye.one_id}").press(f"#dropping-{bye.one_id}")
    assert figures(page)[bye.one.name][1] == "0"
    assert figures(page.press(f"#counting-{bye.pk}"))[bye.one.name][1] == "1"


def test_one_who_forfeits_without_having_played_keeps_no_bye(tournament, five):
    absent = five[2].one
    settle_round(tournament)
    tournament.do("pair", round=2)
    game = next(x for x in tournament.games.filter(round=2) if absent in (x.one, x.other))
    page = tournament.desk().press(f"#absent-{'a' if game.one == absent else 'b'}-{game.pk}")
    assert figures(page)[absent.name][1] == "0"
    assert figures(page.press(f"#clear-{game.pk}"))[absent.name][1] == "1"


def test_a_stale_page_strikes_nobody_elses_bye_and_forfeits_nobody_who_is_back(tournament, five):
    first, second, bye = five
    stale = tournament.desk().press(f"#dropping-{first.one_id}")
    tournament.do("drop", admit=first.one_id)
    tournament.do("swap", one=second.one_id, other=bye.one_id)
    assert [stale.press(x).status for x in (f"#counting-{bye.pk}", "[id^=forfeiting]")] == [422] * 2


def test_an_entrants_open_page_outlasts_a_renewed_link(tournament, game):
    tournament.desk().press("#renewing-link")
    old, live = tournament.get_absolute_url(), {"HX-Request": "true"}
    sent = {"do": "report", "game": game.pk, "named_winner": "a"}
    assert game.a.post(old, sent, headers=live).status_code == 200
    assert new_phone().get(old, headers=live).status_code == 404


def test_a_removed_players_list_does_not_hold_the_edition(tournament):
    wolf = enter(tournament, "Wolf", ["raptor"])
    tournament.do("remove", entrant=wolf.entrant.pk)
    assert (tournament.set(edition="2025").status, HandedList.objects.count()) == (200, 0)


def test_a_deleted_account_takes_its_list_from_an_entry_that_has_moved(tournament):
    wolf = enter(tournament, "Wolf", ["raptor"])
    new_phone().post(private_link(tournament, wolf.entrant))
    ownership.erase(wolf.player)
    assert not HandedList.objects.exists()
