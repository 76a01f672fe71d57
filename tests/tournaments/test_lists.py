"""Lists: pasted, checked, accepted and changed."""

from dataclasses import replace

import pytest

from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.statlists import value_of
from armybuilder.rosters.writer import lifecycle
from armybuilder.tournaments.models import HandedList
from rules.statlist import Faction
from rules.text import Name
from tests.events import Page, add, enter
from tests.factories import CardFactory, EntryFactory, PackFactory, RosterFactory
from tests.helpers import card, edit

PREVIEW, CONFIRM = "main .primary", "[name=confirm]"
LATE = "Handed in after the lists were revealed"


@pytest.fixture
def paste(tournament):
    key = add(tournament, ["Wolf", "Bear"])["Bear"]
    return lambda text: tournament.desk(f"players/{key}/paste/1/").press(PREVIEW, text=text)


def units():
    return [entry["unit"] for entry in HandedList.objects.get().document["entries"]]


def hand_in(phone, roster):
    return phone.page().press("[id^=handing]", army=roster.pk)


def test_an_unknown_unit_is_kept_by_its_price_and_flagged(paste):
    page = paste("Трибунаторы\nШашки 85").press(CONFIRM, **{"row1-unit_kind": "squad"})
    handed = HandedList.objects.get()
    assert (handed.entrant.name, handed.flagged, handed.left_out) == ("Bear", ["Шашки"], [])
    assert handed.document["entries"][1]["cost"] == 85
    assert "For the organiser to accept" in page.text(".entrants")


@pytest.mark.parametrize(("answer", "left_out"), [("", ["Шашки"]), ("-", [])])
def test_a_line_left_unanswered_is_noted_on_the_list(paste, answer, left_out):
    page = paste("Трибунаторы\nШашки").press(CONFIRM, **{"answer-1": answer})
    assert HandedList.objects.get().left_out == left_out
    assert ("Legal" in page.text(".entrants")) is not bool(left_out)


def test_an_ambiguous_name_is_asked_about(tournament, paste):
    tournament.set(edition="2025")
    page = paste("Трибунаторы").press(CONFIRM)
    assert not HandedList.objects.exists()
    choice = page.html.select("#answer-0 > option")[2]["value"]
    page.press(CONFIRM, **{"answer-0": choice})
    assert "tribunators" in units()[0]


def test_a_stated_price_is_shown_and_can_be_taken(tournament, paste):
    page = paste("Трибунаторы 33")
    assert "You typed 33" in page.text()
    page.press(CONFIRM, **{"row0-price": 33})
    handed = HandedList.objects.get()
    assert (handed.document["total"], handed.flagged) == (33, ["Tribunators"])
    assert tournament.do("paste", entrant=handed.entrant_id, text="Раптор 33").status_code == 422


def test_a_share_link_hands_in_the_army_that_was_previewed(paste, stranger):
    roster = RosterFactory(owner=stranger.player, units=["tribunators"], budget=9000)
    lifecycle.share(roster)
    roster.refresh_from_db()
    page = paste(f"Полярис 350 очков\nhttps://club.example/r/{roster.share_token}-ab12/")
    assert "/ 500" in page.text(".summary")
    EntryFactory(roster=roster)
    page.press(CONFIRM)
    assert units() == ["tribunators"]
    page = paste(text := f"https://club.example/r/{'0' * 32}/")
    assert ("opens no army" in page.text("#import-error"), page.text("textarea")) == (True, text)


def test_a_paste_can_be_undone_whether_or_not_it_replaced_a_list(tournament, paste):
    paste("Трибунаторы").press(CONFIRM).press("#undo-offer")
    assert not HandedList.objects.exists()
    paste("Трибунаторы").press(CONFIRM)
    page = paste("Раптор")
    assert "It will take the place of" in page.text()
    page.press(CONFIRM).press("#undo-offer")
    assert units() == ["tribunators"]
    tournament.desk(f"players/{HandedList.objects.get().entrant_id}/").press("#taking-back-1")
    assert units() == ["raptor"]


def test_a_paste_does_not_replace_a_list_that_came_meanwhile(paste):
    stale = paste("Раптор")
    paste("Трибунаторы").press(CONFIRM)
    page = stale.press(CONFIRM)
    assert (page.status, units()) == (422, ["tribunators"])
    page.press(CONFIRM)
    assert units() == ["raptor"]


def test_accept_does_not_accept_a_list_swapped_in_since(tournament):
    wolf = enter(tournament, "Wolf", ["tribunators"] * 4)
    stale = tournament.desk()
    hand_in(wolf, RosterFactory(owner=wolf.player, units=["tribunators"] * 9))
    page = stale.press("[id^=accepting]")
    assert (page.status, HandedList.objects.get().accepted) == (422, False)
    page = page.press("[id^=accepting]")
    assert HandedList.objects.get().accepted
    page.press("#undo-offer")
    assert not HandedList.objects.get().accepted


def test_a_home_made_faction_is_flagged_whatever_it_is_called(tournament):
    wolf = enter(tournament, "Wolf")
    pack = PackFactory(owner=wolf.player)
    name, allies = Name("Империя Полярис", "Polaris Empire"), ("polaris", "protectorate")
    faction = CardStore(wolf.player).faction(Faction(f"{pack.pk}/own", name, allies=allies))
    roster = RosterFactory(owner=wolf.player, faction=faction, units=["tribunators"])
    page = hand_in(wolf, roster)
    handed = HandedList.objects.get()
    assert (handed.is_legal, handed.needs_accepting) == (True, True)
    assert "home-made faction “Polaris Empire”" in page.text("#mine")
    assert "Legal" not in page.text("#mine")
    assert "Legal" not in Page(wolf, page.html.select_one(".listed-army")["href"]).text()


@pytest.mark.parametrize(("faction_of", "flagged"), [("raptor", []), ("salamander", ["Watch"])])
def test_a_copy_of_the_packs_card_passes_only_with_its_faction(
    tournament, player, faction_of, flagged
):
    allowed = CardFactory(pack__owner=player, name="Watch")
    tournament.set(pack=allowed.unit.pack_id)
    wolf = enter(tournament, "Wolf")
    copy = replace(value_of(allowed), faction=card(faction_of).faction)
    roster = RosterFactory(owner=wolf.player)
    EntryFactory(roster=roster, statlist=CardStore(wolf.player).cards([copy], supersede=True)[0])
    hand_in(wolf, roster)
    assert HandedList.objects.get().flagged == flagged


def test_after_the_reveal_a_list_needs_leave_and_is_marked(tournament):
    wolf, bear = enter(tournament, "Wolf", ["tribunators"]), enter(tournament, "Bear")
    other = RosterFactory(owner=wolf.player, units=["raptor"])
    stale = wolf.page()
    tournament.do("reveal", on=1)
    page = stale.press("[id^=handing]", army=other.pk)
    assert (page.status, page.has("[id^=handing]"), units()) == (422, False, ["tribunators"])
    assert "needs the organiser's leave" in bear.page().text("#mine")

    tournament.desk(f"players/{wolf.entrant.pk}/").press("#giving-leave")
    page = hand_in(wolf, other)
    assert (units(), page.has("[id^=handing]")) == (["raptor"], False)
    assert LATE in tournament.desk().text(".entrants")
    assert "late list" in bear.page().text("#standings")


def test_hiding_the_lists_again_does_not_unmark_a_change(tournament):
    wolf = enter(tournament, "Wolf", ["tribunators"])
    tournament.do("reveal", on=1)
    tournament.do("reveal", on=0)
    assert not wolf.page().has("[id^=handing]")
    tournament.desk().press("#giving-leave")
    assert LATE not in hand_in(wolf, wolf.roster).text()  # the same list
    tournament.desk().press("#giving-leave")
    assert LATE in hand_in(wolf, RosterFactory(owner=wolf.player, units=["raptor"])).text()


def test_a_later_rounds_list_is_open_and_hidden_until_its_round(tournament, game):
    tournament.set(list_per_round="on")
    secret = RosterFactory(owner=game.a.player, side="protectorate", name="Surprise")
    game.a.page().press("[id^=handing][id$='-2']", army=secret.pk)
    handed = HandedList.objects.get(round=2)
    path = f"{tournament.get_absolute_url()}lists/{handed.pk}/"
    assert (handed.late, Page(game.b, path).status) == (False, 404)
    assert "Protectorate" not in game.b.page().text("#latest")
    tournament.desk().press(f"#wins-a-{game.pk}").press("#pair button")
    assert Page(game.b, path).status == 200
    assert "Protectorate" in game.b.page().text("#pairings")


def test_a_player_sees_which_army_is_in_and_why_another_is_not_offered(tournament):
    wolf = enter(tournament, "Wolf", ["tribunators"], name="Patrol")
    RosterFactory(owner=wolf.player, name="Newer")
    RosterFactory(owner=wolf.player, edition="2025", name="Elsewhere")
    page = wolf.page()
    assert page.text(".listed-army u") == page.text("option[selected]") == "Patrol"
    assert "plays the 2005 edition, so your armies of other editions (1)" in page.text("#mine")
    assert "You have edited" not in page.text()
    edit(wolf, wolf.roster, "remove", entry="e1")
    assert "You have edited “Patrol”" in wolf.page().text()


def test_armies_started_here_have_names_of_their_own(tournament):
    wolf = enter(tournament, "Wolf")
    for faction in ("polaris", "protectorate", "polaris"):
        wolf.page().press(f"#new-army [value={faction}]")
    assert sorted(wolf.player.rosters.values_list("name", flat=True)) == [
        "Polaris Empire · Winter Cup",
        "Polaris Empire · Winter Cup (2)",
        "Trade Protectorate · Winter Cup",
    ]


def test_a_nul_in_a_faction_is_refused(client, tournament):
    path = f"{tournament.address}players/{add(tournament, 'A')['A']}/paste/1/"
    assert (
        client.post(f"{tournament.get_absolute_url()}army/", {"faction": "a\0"}).status_code == 404
    )
    for each in (path, "/import/"):
        assert client.post(each, {"faction": "a\0", "text": "Раптор"}).status_code == 422


def test_a_list_brought_back_is_marked_unless_it_is_the_one_revealed(tournament, paste):
    for text in ("Трибунаторы", "Раптор"):
        paste(text).press(CONFIRM)
    tournament.do("reveal", on=1)
    page = tournament.desk(f"players/{HandedList.objects.get().entrant_id}/").press(
        "#taking-back-1"
    )
    assert (units(), LATE in page.text()) == (["tribunators"], True)
    page = page.press("#taking-back-1")
    assert (units(), LATE in page.text()) == (["raptor"], False)


def test_leave_given_while_lists_are_hidden_ends_when_they_are_revealed(tournament, game):
    page = tournament.desk().press("#revealing").press("#giving-leave")
    stale = game.a.page()
    assert "has ended (2)" in page.press("#revealing").text("body")
    assert stale.press("[id^=handing]").status == 422


@pytest.mark.parametrize("list_per_round", [None, "on"])
def test_leave_ends_with_a_round_only_if_that_shows_new_lists(tournament, game, list_per_round):
    tournament.set(list_per_round=list_per_round)
    tournament.do("leave", entrant=game.one_id, on=1)
    tournament.desk().press(f"#wins-a-{game.pk}").press("#pair button")
    assert ("lets you hand in" in game.a.page().text("#mine")) is not bool(list_per_round)
