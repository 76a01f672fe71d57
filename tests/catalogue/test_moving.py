"""A card that is moved to another pack is still the same card."""

import pytest

from armybuilder.accounts.ownership import erase
from armybuilder.catalogue import browsing
from armybuilder.catalogue.models import BUNDLED, Statlist, Unit
from armybuilder.catalogue.statlists import value_of
from armybuilder.rosters.access import updates_of
from tests.catalogue.test_two_tabs import opened
from tests.factories import CardFactory, EntryFactory, PackFactory, RosterFactory
from tests.helpers import edit, stored, words


@pytest.fixture
def packs(player):
    return [PackFactory(owner=player, name=name) for name in ("One", "Two", "Three")]


@pytest.fixture
def row(packs):
    return CardFactory(pack=packs[0])


def address(pack):
    [card] = browsing.contents(pack).values()
    return browsing.card_url(card)


def move(client, one, other):
    client.post(f"{address(one)}move/", {"to": other.pk})


@pytest.mark.parametrize("way", [[1], [1, 2], [1, 0]], ids=["once", "twice", "back"])
def test_an_army_is_offered_its_later_edits(client, player, packs, row, way):
    roster = RosterFactory(owner=player)
    EntryFactory(roster=roster, statlist=row)
    for one, other in zip([0, *way], way, strict=False):
        move(client, packs[one], packs[other])
    assert updates_of([roster]) == {}
    now = address(packs[way[-1]])
    client.post(f"{now}edit/", opened(client, now) | {"cost": "65"})
    assert "Update the cards" in words(client.get(roster.get_absolute_url()))
    edit(client, roster, "update_cards", seen=updates_of([roster])[roster.pk].fingerprint)
    assert (stored(roster).total, updates_of([roster])) == (65, {})


def test_a_copy_still_takes_the_place_of_its_original(client, player, packs, row):
    roster = RosterFactory(owner=player, units=["raptor"])
    Unit.objects.filter(pk=row.unit_id).update(
        original=Unit.objects.get(pack=BUNDLED, slug="raptor")
    )
    move(client, packs[0], packs[1])
    assert client.get(address(packs[1])).context["swaps"] == [roster]


def test_and_of_an_original_that_has_moved(client, player, packs, row):
    rosters, copy = RosterFactory.create_batch(2, owner=player), CardFactory(pack=packs[2])
    Unit.objects.filter(pk=copy.unit_id).update(original=row.unit_id)
    move(client, packs[0], packs[1])
    for roster, card in zip(rosters, (row, Statlist.objects.get(unit__pack=packs[1])), strict=True):
        EntryFactory(roster=roster, statlist=card)
    assert {*client.get(address(packs[2])).context["swaps"]} == {*rosters}


def test_an_editor_opened_before_saves_it_where_it_is(client, packs, row):
    old = address(packs[0])
    form = opened(client, old)
    move(client, packs[0], packs[1])
    assert client.post(f"{old}edit/", form | {"cost": "65"}).url == address(packs[1])
    assert [[x.figures.cost for x in browsing.contents(p).values()] for p in packs] == [
        [],
        [65],
        [],
    ]


def test_its_old_address_leads_on_whoever_may_see_it(client, stranger, packs, row):
    old = browsing.card_url(value_of(row))
    packs[0].subscribers.add(stranger.player)
    move(client, packs[0], packs[1])
    assert stranger.get(old).status_code == 404
    client.post(f"{packs[0].get_absolute_url()}delete/")
    assert client.get(old).url == address(packs[1])


def test_its_player_can_be_erased(client, player, packs, row):
    move(client, packs[0], packs[1])
    erase(player)
    assert not Statlist.objects.exclude(unit__pack=BUNDLED).exists()


def test_a_second_tap_on_move_offers_the_same_undo(client, packs, row):
    old = address(packs[0])
    offers = [
        client.post(f"{old}move/", {"to": packs[1].pk}, follow=True).context["undo_offer"]
        for _ in range(2)
    ]
    assert offers[0] == offers[1]
    client.post(offers[1].url, offers[1].fields)
    assert [len(browsing.contents(pack)) for pack in packs] == [1, 0, 0]


def test_a_tab_opened_before_deletes_it_where_it_is(client, packs, row):
    old = address(packs[0])
    move(client, packs[0], packs[1])
    page = client.post(f"{old}delete/", follow=True)
    assert [len(browsing.contents(pack)) for pack in packs] == [0, 0, 0]
    client.post(page.context["undo_offer"].url)
    assert [len(browsing.contents(pack)) for pack in packs] == [0, 1, 0]


def test_a_tab_opened_before_is_shown_where_it_went(client, packs, row):
    old = address(packs[0])
    move(client, packs[0], packs[1])
    page = client.post(f"{old}move/", {"to": packs[2].pk}, follow=True)
    assert "already been moved to “Two”" in words(page)
    assert page.wsgi_request.path == address(packs[1])


def test_an_old_undo_of_its_deletion_makes_no_second_card(client, packs, row):
    undo = client.post(f"{address(packs[0])}delete/", follow=True).context["undo_offer"]
    for _ in range(2):
        assert "already back" not in words(client.post(undo.url, follow=True))
    move(client, packs[0], packs[1])
    assert "already back" in words(client.post(undo.url, follow=True))
    assert [len(browsing.contents(pack)) for pack in packs] == [0, 1, 0]
