"""An army on cards that have since been corrected."""

import json

import pytest
from django.urls import reverse

from armybuilder.catalogue.models import Statlist
from armybuilder.rosters.writer import lifecycle
from armybuilder.tournaments.models import HandedList, Tournament
from rules.printing.differences import differences
from tests import pdfs
from tests.exchange.test_importing import bring_in
from tests.factories import CardFactory, EntryFactory, RosterFactory, statlist_row
from tests.formats.test_bronepehota_app import as_unit
from tests.helpers import card, edit, first_revision, parsed, stored, words


def outdated(player, *units, **fields):
    roster = RosterFactory(owner=player, edition="2025", budget=1000, units=units, **fields)
    for entry in roster.entries.all():
        first = Statlist.objects.get(unit=entry.statlist.unit, edition="2025", revision=1)
        roster.entries.filter(pk=entry.pk).update(statlist=first)
    return roster


@pytest.fixture
def roster(client, player):
    """Troopers of rank 2, picked for a Helix that now takes 3, and for a Raptor that does not."""
    roster = outdated(player, "line-clone-infantry", "helix", "raptor", "raptor")
    edit(client, roster, "seat", entry="e2", seat=0, pick="e1:2")
    edit(client, roster, "seat", entry="e3", seat=0, pick="e1:5")
    return roster


def offer(page):
    [form] = parsed(page).select("form.update")
    return form, {field["name"]: field["value"] for field in form.select("input")}


def revisions(roster):
    return [entry.statlist.revision for entry in stored(roster).army.entries]


def test_it_says_so_once_and_shows_what_would_change(client, roster):
    form, _fields = offer(client.get(roster.get_absolute_url()))
    shown = " ".join(form.get_text(" ").split())
    assert (stored(roster).legal, shown.count("Hull 8 9")) == (True, 1)
    assert "What changes: Helix, Raptor" in shown
    for part in ("Army rank 2 3", "the total stays 650", "Not legal", "trooper 2 has rank 2"):
        assert part in shown


def test_one_tap_updates_them_all_and_one_undo_takes_it_back(client, roster):
    before = stored(roster).army
    seen = offer(client.get(roster.get_absolute_url()))[1]["seen"]
    page = edit(client, roster, "update_cards", seen=seen)
    after = stored(roster)
    assert revisions(roster) == [1, 2, 2, 2]
    assert [problem.message for problem in after.problems] == ["Helix needs a pilot of rank 3."]
    assert [(x.picked, x.occupant.trooper) for x in after.line("e3").seats] == [(True, 5)]
    assert "Helix now takes rank 3" in words(page)
    assert not parsed(page).select("form.update")

    assert edit(client, roster, "update_cards", seen=seen).status_code == 200  # a second tab
    edit(client, roster, "undo")
    assert stored(roster).army == before


def test_a_seat_passes_to_a_trooper_who_qualifies(client, roster):
    edit(client, roster, "add", statlist=statlist_row("shidu-special-forces", "2025").pk)
    edit(client, roster, "update_cards", **offer(client.get(roster.get_absolute_url()))[1])
    assert stored(roster).legal
    assert stored(roster).line("e2").seats[0].occupant.rank >= 3


def test_an_automatic_pilot_who_is_left_behind_is_explained_too(client, player):
    roster = outdated(player, "line-clone-infantry", "helix")
    page = edit(client, roster, "update_cards", **offer(client.get(roster.get_absolute_url()))[1])
    assert "Helix now takes rank 3. Line Clone Infantry, trooper 1 has rank 2" in words(page)


def test_a_changed_total_is_shown_and_a_stale_preview_stores_nothing(client, player):
    roster = outdated(player, "mark-ballard")
    form, fields = offer(client.get(roster.get_absolute_url()))
    assert "the total goes from 95 to 100" in form.text
    edit(client, roster, "settings", budget=95)
    refused = edit(client, roster, "update_cards", **fields)
    assert (refused.status_code, revisions(roster)) == (422, [1])
    assert "Not legal" in offer(refused)[0].text


def test_an_own_price_goes_for_every_revision_of_the_card(client, roster):
    edit(client, roster, "price", entry="e3", price=150)
    edit(client, roster, "add", statlist=statlist_row("raptor", "2025").pk)
    assert [entry.price for entry in stored(roster).army.entries[2:]] == [150] * 3
    edit(client, roster, "price", entry="e3", price="")
    assert stored(roster).army.own_prices == {}


@pytest.mark.parametrize("page", ["print/", "share/"])
def test_print_and_share_have_the_same_button_and_an_undo(client, roster, page):
    address = roster.get_absolute_url() + page
    form, fields = offer(client.get(address))
    back = client.post(form["action"], fields, follow=True)
    assert (back.redirect_chain[-1][0], revisions(roster)) == (address, [1, 2, 2, 2])
    assert "Helix now takes rank 3" in words(back)

    undo = parsed(back).select_one("#undo-offer").parent
    again = client.post(undo["action"], {x["name"]: x["value"] for x in undo.select("input")})
    assert (again.url, revisions(roster)) == (address, [1, 1, 1, 1])


def test_others_and_paper_are_warned_and_a_frozen_list_stays(client, roster, stranger):
    frozen = lifecycle.freeze(roster).get_absolute_url()
    lifecycle.share(roster)
    roster.refresh_from_db()
    live = reverse("shared", args=[roster.share_token])
    warning = "Older versions of cards, since corrected: Helix, Raptor"
    for address in (live, f"{live}print/", frozen):
        page = stranger.get(address)
        assert (warning in words(page), parsed(page).select("form.update")) == (True, [])
    paper = " ".join(page.text for page in pdfs.read(stranger.get(f"{live}print.pdf").content))
    assert warning in paper
    assert paper.count("Older version") == 1 + 3  # and on each of three cards
    several = client.get("/armies/share/", {"army": roster.pk})

    client.post(offer(several)[0]["action"], offer(several)[1])
    assert warning not in words(stranger.get(live))
    assert "Double Hammer twin launcher" in words(stranger.get(frozen))


@pytest.fixture
def tournament(client, player):
    client.post("/tournaments/", {"name": "Cup"})
    Tournament.objects.update(edition="2025", budget=1000)
    tournament = Tournament.objects.get()
    client.post(tournament.get_absolute_url(), {"do": "enter", "player": "Wolf"})
    return tournament


def hand_in(client, tournament, roster):
    client.post(tournament.get_absolute_url(), {"do": "hand-in", "army": roster.pk})
    return HandedList.objects.get()


def test_a_tournament_calls_it_an_older_version_and_offers_the_update(client, roster, tournament):
    form, fields = offer(client.get(tournament.get_absolute_url()))
    handed = hand_in(client, tournament, roster)
    assert (handed.flagged, handed.older, handed.needs_accepting) == ([], ["Helix", "Raptor"], True)
    assert "Older version: Helix, Raptor" in words(
        client.get(reverse("organise", args=[tournament.pk]))
    )
    everything = client.get("/everything.json").json()
    assert everything["tournaments"][0]["entrants"][0]["lists"][0]["older"] == handed.older

    assert client.post(form["action"], fields).url == tournament.get_absolute_url()
    assert HandedList.objects.get().document == handed.document
    assert hand_in(client, tournament, roster).older == []


def test_the_offer_at_a_tournament_goes_by_its_budget_and_discount(client, roster, tournament):
    Tournament.objects.update(budget=450, vehicle_discount=30)
    form, fields = offer(client.get(tournament.get_absolute_url()))
    assert "the total stays 475" in " ".join(form.text.split())
    client.post(form["action"], fields)
    assert revisions(roster) == [1, 2, 2, 2]
    assert hand_in(client, tournament, roster).document["total"] == 475


def test_a_list_handed_in_before_the_correction_is_warned_and_stands(client, roster, tournament):
    hand_in(client, tournament, roster)
    HandedList.objects.update(older=[])
    page = words(client.get(tournament.get_absolute_url()))
    assert "Legal Older version: Helix, Raptor" in page
    assert "Hand it in again" in page
    assert not HandedList.objects.get().needs_accepting


def test_weapons_are_compared_by_name():
    changed = {x.label: x for x in differences(first_revision("t-rex"), card("t-rex", "2025"))}
    [typhoon] = [each for label, each in changed.items() if "Typhoon" in label]
    assert (typhoon.old[:5], typhoon.new[:3]) == ("Range", "2 ×")


def test_an_older_version_from_the_tournaments_pack_is_no_outsider(client, player, tournament):
    old = CardFactory(pack__owner=player, edition="2025", like="huscarls", name="Watch")
    roster = RosterFactory(owner=player, edition="2025")
    EntryFactory(roster=roster, statlist=old)
    CardFactory(
        pack=old.unit.pack, slug=old.unit.slug, edition="2025", like="hirdmen", name="Watch"
    )
    Tournament.objects.update(pack=old.unit.pack)
    handed = hand_in(client, tournament, roster)
    assert (handed.flagged, handed.older) == ([], ["Watch"])


def test_a_file_of_the_other_app_comes_in_as_our_older_card(client, player):
    units = [as_unit(first_revision(slug)) for slug in ("line-clone-infantry", "helix")]
    page = bring_in(client, json.dumps({"units": units, "sourceId": "star_system"}).encode())
    assert "Army rank 2 3" in " ".join(offer(page)[0].text.split())
    assert not player.packs.exists()
