"""A unit added by price stays private until its player moves it."""

import pytest

from armybuilder.catalogue import browsing, owned
from armybuilder.catalogue.homes import first_pack
from armybuilder.tournaments.models import Tournament
from tests.exchange.test_importing import bring_in
from tests.factories import CardFactory, PackFactory, RosterFactory
from tests.helpers import edit, stored, words


def add(client, roster, name):
    edit(client, roster, "add_by_price", unit_kind="gun", unit_name=name, cost=85)
    return stored(roster).army.entries[-1].statlist


def share_every_pack(client, player):
    for pack in player.packs.all():
        client.post(f"{pack.get_absolute_url()}share/")


def published(player):
    shared = player.packs.exclude(share_token=None)
    return sorted(str(card.name) for pack in shared for card in browsing.contents(pack).values())


def test_from_the_builder_whatever_has_been_shared(client, player, roster):
    PackFactory(id=first_pack(player), owner=player)
    add(client, roster, "Shown")
    share_every_pack(client, player)
    card = add(client, roster, "Secret")
    assert published(player) == ["Shown"]
    assert add(client, roster, "Another").pack == card.pack
    assert player.packs.get(pk=card.pack).name == "Units added by price (2)"


def test_nor_is_it_lent_by_a_tournament(client, player, roster):
    first = add(client, roster, "Shown")
    client.post("/tournaments/", {"name": "Cup"})
    Tournament.objects.update(pack=first.pack)
    assert add(client, roster, "Secret").pack != first.pack


def test_from_a_typed_list(client, player, roster):
    add(client, roster, "Shown")
    share_every_pack(client, player)
    answers = {"row1-unit_kind": "gun", "row1-unit_name": "Громилы", "row1-cost": "85"}
    client.post("/import/", {"text": "Раптор, Громилы 85", "confirm": ""} | answers)
    assert (player.rosters.count(), published(player)) == (2, ["Shown"])


@pytest.mark.parametrize("way", ["link", "file"])
def test_from_a_friends_army(client, player, stranger, way):
    theirs = RosterFactory(owner=stranger.player, share_token="link")
    for name in ("Shown", "Secret"):
        share_every_pack(client, player)
        add(stranger, theirs, name)
        if way == "link":
            client.post("/r/link/copy/")
        else:
            bring_in(client, client.get("/r/link/roster.json").content)
    assert (player.rosters.count(), published(player)) == (2, ["Shown"])


def test_it_is_moved_swapped_in_and_moved_back(client, player, roster):
    club, card = PackFactory(owner=player, share_token="link"), add(client, roster, "Secret")
    owned.set_count(player, player.packs.get(pk=card.pack).units.get().pk, 2)
    page = client.post(f"{browsing.card_url(card)}move/", {"to": club.pk}, follow=True)
    assert (published(player), page.context["swaps"]) == (["Secret"], [roster])
    assert list(owned.counts(player.pk).values()) == [2]
    other = PackFactory(owner=player)
    again = client.post(f"{browsing.card_url(card)}move/", {"to": other.pk}, follow=True)
    assert "already been moved" in words(again)

    undo = page.context["undo_offer"]
    assert client.post(undo.url, undo.fields, follow=True).context["statlist"] == card
    assert published(player) == []


def test_a_move_replaces_no_card_and_enters_no_pack_of_anothers(client, player, roster):
    club, card = PackFactory(owner=player, share_token="link"), add(client, roster, "Secret")
    CardFactory(pack=club, slug=card.id, name="Namesake")
    url = f"{browsing.card_url(card)}move/"
    assert "Not moved" in words(client.post(url, {"to": PackFactory().pk}, follow=True))
    client.post(url, {"to": club.pk})
    assert published(player) == ["Namesake", "Secret"]


def test_a_download_brings_the_private_pack_along(client, stranger, roster):
    add(client, roster, "First")
    bring_in(stranger, client.get("/everything.json").content)
    add(stranger, stranger.player.rosters.get(), "Second")
    assert len(browsing.contents(stranger.player.packs.get())) == 2
    share_every_pack(stranger, stranger.player)
    add(stranger, stranger.player.rosters.get(), "Secret")
    assert published(stranger.player) == ["First", "Second"]
