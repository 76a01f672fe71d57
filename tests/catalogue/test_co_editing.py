"""Several players keep one pack."""

import pytest
from django.contrib import admin
from django.test import Client

from armybuilder.accounts.ownership import erase, merge
from armybuilder.catalogue import browsing
from armybuilder.catalogue.homes import is_exposed
from armybuilder.catalogue.models import Pack
from armybuilder.catalogue.statlists import value_of
from tests.catalogue.test_correcting import correct
from tests.catalogue.test_editor import copy_url, submit
from tests.catalogue.test_two_tabs import opened, sent
from tests.clubs import page_of, version
from tests.factories import EntryFactory, PackFactory, PlayerFactory, RosterFactory
from tests.helpers import data_value, words


@pytest.fixture
def pack(client, player):
    pack = PackFactory(owner=player, name="Wolves")
    client.post(f"/packs/{pack.pk}/editors/invite/")
    pack.refresh_from_db()
    return pack


def link(pack):
    return f"/co-edit/{pack.edit_token}/"


@pytest.fixture
def friend(stranger, pack):
    stranger.post(link(pack))
    return stranger


def costs(pack):
    return [card.figures.cost for card in browsing.contents(pack).values()]


def test_only_a_post_joins_and_only_once(client, pack):
    visitor = Client()
    assert "Become a co-editor" in words(visitor.get(link(pack)))
    assert not pack.editors.exists()
    for each in (visitor, visitor, client):
        assert each.post(link(pack)).url == pack.get_absolute_url()
    assert data_value(client.get(pack.get_absolute_url()), "editors") == "1"
    assert (is_exposed(pack), pack.share_token) == (True, None)


def test_the_share_link_neither_edits_nor_shows_the_other(client, stranger, pack):
    row = version(pack)
    client.post(f"/packs/{pack.pk}/share/")
    pack.refresh_from_db()
    assert stranger.post(f"/co-edit/{pack.share_token}/").status_code == 404
    stranger.post(f"/p/{pack.share_token}/add/")
    assert stranger.get(f"{page_of(row)}edit/").status_code == 404
    for page in (f"/p/{pack.share_token}/", pack.get_absolute_url(), "/everything.json"):
        assert pack.edit_token not in stranger.get(page).text


def test_a_co_editor_adds_edits_deletes_and_restores(friend, pack):
    founding = {"faction": "new", "faction-name": "Pack", "faction-color": "red"}
    row = correct(friend, pack=pack.pk, **founding)
    assert (row.unit.pack, row.faction.pack, row.faction.current) == (pack, pack, True)
    submit(friend, f"{page_of(row)}edit/", cost="70")
    renamed = {"name": "Den", "color": "blue"}
    friend.post(f"/packs/{pack.pk}/factions/{row.faction.slug}/edit/", renamed)
    [(key, card)] = browsing.contents(pack).items()
    assert (card.figures.cost, str(card.faction), card.replaces) == (70, "Den", "raptor")
    friend.post(f"{page_of(row)}delete/")
    assert costs(pack) == []
    friend.post(f"/packs/{pack.pk}/restore/{key}/")
    assert (costs(pack), friend.player.packs.count()) == ([70], 0)


@pytest.mark.parametrize(
    "action",
    ["share", "revoke", "rename", "delete", "adopt", "editors/invite", "editors/revoke", "move"],
)
def test_the_rest_is_the_owners(friend, pack, action):
    row, own = version(pack), PackFactory(owner=friend.player)
    below = page_of(row) if action == "move" else pack.get_absolute_url()
    assert friend.post(f"{below}{action}/", {"name": "Mine", "to": own.pk}).status_code == 404
    assert f"{below}{action}/" not in friend.get(below).text


def test_two_editors_keep_each_others_changes(client, friend, pack):
    address = page_of(version(pack))
    form = opened(client, address)
    submit(friend, f"{address}edit/", cost="70")
    page = client.post(f"{address}edit/", form | {"name": "Raptor II"})
    assert "This card was changed meanwhile" in words(page)
    client.post(f"{address}edit/", sent(page))
    [card] = browsing.contents(pack).values()
    assert (card.figures.cost, card.name.en, card.replaces) == (70, "Raptor II", "raptor")


def test_a_version_saved_meanwhile_is_not_overwritten_unread(client, friend, pack):
    url, mine = f"{copy_url('raptor')}&correct=1", {"cost": "80", "pack": pack.pk}
    form = sent(client.get(url))
    correct(friend, pack=pack.pk)
    page = client.post(url, form | mine)
    assert ("Cost: 65 → 80" in words(page), costs(pack)) == (True, [65])
    client.post(url, sent(page) | mine)
    assert costs(pack) == [80]


def test_revoking_ends_it_and_loses_no_typing(client, friend, pack):
    row = version(pack)
    client.post(f"/packs/{pack.pk}/editors/revoke/")
    assert friend.post(link(pack)).status_code == 404
    assert friend.post(f"{page_of(row)}delete/").status_code == 404
    page = submit(friend, f"{copy_url('raptor')}&correct=1", cost="80", pack=pack.pk)
    assert "You can no longer edit the pack that you chose" in words(page)
    assert (costs(pack), costs(friend.player.packs.get())) == ([65], [80])


def test_a_co_editor_leaves_and_may_undo_that(friend, pack):
    assert link(pack) in friend.post(f"/packs/{pack.pk}/editors/leave/", follow=True).text
    assert friend.get(pack.get_absolute_url()).status_code == 404


def test_files_and_copies_never_write_to_it(client, player, friend, pack):
    row = version(pack)
    EntryFactory(roster=RosterFactory(owner=player, share_token="t"), statlist=row)
    texts = [friend.get(x).text for x in (f"/packs/{pack.pk}/pack.json", "/r/t/roster.json")]
    for n, text in enumerate(texts):
        changed = text.replace('"cost": 65', '"cost": 5').replace("our-raptor", f"new-{n}")
        page = friend.post("/import/", {"text": changed, "confirm": "1"})
        assert page.status_code == 302
    friend.post("/r/t/copy/")
    assert (costs(pack), row.unit.pack.units.count()) == ([65], 1)


def test_it_follows_a_guest_into_an_account(friend, pack):
    merge(friend.player, account := PlayerFactory())
    assert list(pack.editors.all()) == [account]
    merge(pack.owner, account)
    assert (Pack.objects.get(pk=pack.pk).owner, pack.editors.count()) == (account, 0)


def test_an_erased_editor_leaves_their_cards(friend, pack):
    correct(friend, pack=pack.pk)
    erase(friend.player)
    assert (costs(pack), pack.editors.count()) == ([65], 0)


def test_an_erased_owner_takes_the_link_along(player, friend, pack):
    EntryFactory(roster=RosterFactory(owner=friend.player), statlist=version(pack))
    erase(player)
    assert list(Pack.objects.filter(pk=pack.pk).values_list("edit_token", "editors")) == [
        (None, None)
    ]


def test_the_operator_finds_it_by_that_link(rf, pack):
    PackFactory()
    search = admin.site.get_model_admin(Pack).get_search_results
    found, _ = search(rf.get("/"), Pack.objects.all(), f"https://example.org{link(pack)}")
    assert list(found) == [pack]


def test_a_design_is_saved_to_a_co_edited_pack(friend, pack):
    friend.post("/calculator/", {"pack": pack.pk, "name": "Scouts"})
    assert [str(card.name) for card in browsing.contents(pack).values()] == ["Scouts"]
    assert not friend.player.packs.exists()


def test_an_edit_keeps_a_faction_from_another_of_the_owners_packs(client, player, friend, pack):
    founding = {"faction": "new", "faction-name": "Den", "faction-color": "red"}
    den = value_of(correct(client, pack=PackFactory(owner=player).pk, **founding)).faction
    submit(client, copy_url("tribunators"), pack=pack.pk, faction=den.id)
    [card] = browsing.contents(pack).values()
    submit(friend, f"{browsing.card_url(card)}edit/", cost="70")
    [card] = browsing.contents(pack).values()
    assert (card.figures.cost, card.faction, friend.player.packs.count()) == (70, den, 0)
