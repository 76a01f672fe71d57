"""Nicknames: claiming them, making two one, and the accounts behind them."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from armybuilder.accounts.holdings import counted
from armybuilder.accounts.ownership import erase, merge
from armybuilder.catalogue.browsing import packs_for
from armybuilder.leagues.models import League
from armybuilder.leagues.writer.organising import forget_before
from tests.events import Page, new_phone
from tests.factories import CardFactory, PlayerFactory, RosterFactory
from tests.seasons import Club


def link_of(club, name):
    return club.desk(f"members/{club.key(name)}/").value("#entry-link")


def helper_of(club):
    phone = new_phone()
    Page(phone, club.desk().value("#helper-link")).press("main button")
    return phone


def test_a_name_alone_makes_a_league_that_only_its_people_find(db):
    founder = Client()
    desk = Page(founder, founder.post("/leagues/", {"name": "<Winter>"}).url)
    assert desk.text("h1") == "<Winter>"
    for path, is_listed in (("/", False), ("/tournaments/", True), ("/leagues/", True)):
        assert ("<Winter>" in Page(founder, path).text()) == is_listed
        assert "Winter" not in Page(new_phone(), path).text()
    assert new_phone().get(desk.path).status_code == 404
    assert Client().get(desk.value("#tournament-link"))["X-Robots-Tag"] == "noindex"


def test_a_taken_nickname_passes_only_by_its_private_link(club):
    phone = new_phone()
    assert "ask the organiser" in Page(phone, club.path).press("#entering", player="WOLF").text()
    offer = Page(phone, link_of(club, "Wolf"))
    assert club.page("Wolf").has("#log")
    assert offer.press("main button").has("#log")
    assert not club.page("Wolf").has("#log")


def test_a_holder_can_be_shut_out_or_leave(club):
    old = link_of(club, "Wolf")
    club.desk(f"members/{club.key('Wolf')}/").press("#releasing")
    assert (club.page("Wolf").has("#log"), new_phone().get(old).status_code) == (False, 404)
    left = club.page("Bear").press("#leave button")
    assert not left.has("#log")
    assert left.press("#undo-offer").has("#log")


def test_closed_entry_lets_only_an_organiser_in(club):
    waiting = club.page()
    club.desk().press("#closing").press("#adding", player="Owl")
    assert "Entry is closed" in waiting.press("#entering", player="Elk").text()
    assert (
        Page(club.organiser, club.path).press("#entering", player="owl").text("#mine h2 small")
        == "Owl"
    )


def test_two_become_one_and_part_again_exactly(club):
    club.join("Wolfie")
    club.play("Wolf", "Bear")
    club.play("Wolfie", "Fox")
    apart, address = club.table(), f"members/{club.key('Wolfie')}/"
    club.rename("Wolfie", "wolf")
    assert club.table()["Wolf"] == "1 2–0–0 6 0 1031"
    assert club.page(below=address).text("h1") == "Wolf"
    assert club.page("Wolfie").text("#other option") == "Opponent… Bear Fox"
    club.desk(f"members/{club.key('Wolf')}/").press("#part button")
    assert club.table() == apart
    club.rename("Wolfie", "Wolf").press("#undo-offer")
    assert club.table() == apart


def test_three_become_one_under_any_of_their_names(club):
    club.do("add-many", names="A\nB")
    club.play("Wolf", "Bear")
    for name, to in (("Wolf", "A"), ("A", "B"), ("B", "Wolf")):
        club.rename(name, to)
    assert club.points() == {"Wolf": 3, "Bear": 0}
    assert club.desk().text("#members") == "Bear Fox Wolf A, B"


def test_two_who_have_played_each_other_are_not_one(club):
    club.log("Wolf", "Bear")
    assert "have played each other" in club.rename("Bear", "Wolf").text("#rename")


def test_a_game_between_two_who_have_since_become_one_is_marked_and_not_counted(club):
    cup = club.start("Wolf", "Bear")
    club.rename("Bear", "Wolf")
    cup.play(("Wolf", "Bear", 1, 0))
    assert club.points() == {}
    assert "both are one member" in club.page().text("#latest-games")


def test_only_a_member_without_results_is_removed(club):
    club.play("Wolf", "Bear")
    club.log("Fox", "Bear")
    assert "cannot be removed" in club.do("remove", entrant=club.key("Wolf")).text()
    removed = club.desk(f"members/{club.key('Fox')}/").press("#removing")
    assert "Fox" not in club.page().text()
    assert "Fox" not in club.page("Bear").text()
    removed.press("#undo-offer")
    assert "Fox" in club.page("Bear").text("#mine .reports")


def test_a_co_organiser_runs_it_but_cannot_delete_it(club):
    helper = helper_of(club)
    club.log("Wolf", "Bear")
    Page(helper, club.address).press("[name=confirm]")
    assert club.points()["Wolf"] == 3
    helper.post(f"{club.address}delete/")
    club.desk().press("#shutting-out")
    assert helper.get(club.address).status_code == 404
    assert club.page().status == 200


def test_the_link_can_be_renewed_and_the_league_deleted_and_restored(club):
    club.desk().press("#renewing-link")
    assert club.page("Wolf").status == 404
    club.path = Page(club.phones["Wolf"], "/tournaments/").html.select_one("#leagues .row")["href"]
    deleted = club.desk().press("[action$='delete/'] button")
    assert club.page().status == 404
    deleted.press("details button")
    assert club.page().status == 200
    club.organiser.post(f"{club.address}delete/")
    forget_before(timezone.now() + timedelta(seconds=1))
    assert not League.objects.exists()


def test_settings_that_have_changed_meanwhile_are_not_overwritten(club):
    earlier = club.desk()
    club.desk().press("[value=settings]", budget=700)
    assert "Changed elsewhere to: 700" in earlier.press("[value=settings]", name="Spring").text()
    backwards = club.desk().press("[value=settings]", starts_on="2026-02-01", ends_on="2026-01-01")
    assert "The last day comes before the first" in backwards.text("#settings")


def test_a_guests_league_and_nickname_follow_into_an_account(club, player):
    account = PlayerFactory()
    for guest in (player, club.phones["Wolf"].player):
        assert counted(guest) == "1 league"
        merge(guest, account)
    signed_in = Client()
    signed_in.force_login(account)
    assert Page(signed_in, club.address).status == 200
    assert Page(signed_in, club.path).text("#mine h2 small") == "Wolf"


def test_a_sign_in_that_joins_two_opponents_lets_neither_confirm_for_the_other(club):
    merge(club.phones["Bear"].player, club.phones["Wolf"].player)
    club.log("Wolf", "Bear", one=club.key("Wolf"))
    assert not club.page("Wolf").has("[name=confirm]")


def test_a_deleted_account_takes_its_lists_and_leaves_its_results(club):
    wolf, link = club.phones["Wolf"].player, link_of(club, "Wolf")
    club.play("Wolf", "Bear", list_a=RosterFactory(owner=wolf, units=["raptor"]).pk)
    before = club.table()
    erase(wolf)
    assert (club.table(), club.page().has("#units")) == (before, False)
    assert new_phone().get(link).status_code == 404


def test_a_league_passes_to_a_co_organiser_and_is_closed_with_the_last(club, player):
    helper = helper_of(club)
    club.play("Wolf", "Bear")
    earlier = club.page("Wolf")
    Club(club.organiser)  # an empty one, which goes
    erase(player)
    assert Page(helper, club.address).has("[action$='delete/']")
    erase(helper.player)
    assert (League.objects.count(), club.points()["Wolf"]) == (1, 3)
    assert "this league is closed" in earlier.press("#log-a", other=club.key("Fox")).text(
        ".notices"
    )


def test_an_army_started_in_a_league_has_its_format_and_pack(club, player):
    pack, wolf = CardFactory(pack__owner=player).unit.pack, club.phones["Wolf"].player
    club.desk().press("[value=settings]", budget=700, vehicle_discount=30, pack=pack.pk)
    assert pack not in packs_for(wolf.pk)
    club.page("Wolf").press("#new-army button")
    army = wolf.rosters.get()
    assert (army.budget, army.vehicle_discount, pack in packs_for(wolf.pk)) == (700, 30, True)
    club.page("Wolf").press("#leave button")
    assert pack not in packs_for(wolf.pk)


def test_an_operator_finds_a_league_by_its_link_and_deletes_it(club, admin_client):
    club.start("Wolf", "Bear")
    club.play("Wolf", "Bear")
    assert "Winter" in admin_client.get("/admin/leagues/league/", {"q": club.path}).text
    admin_client.post(f"/admin/leagues/league/{club.league.pk}/delete/", {"post": "yes"})
    assert club.page().status == 404
