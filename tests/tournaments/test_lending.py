"""A pack is a player's through a tournament only while its owner offers it there."""

import json

import pytest

from armybuilder.catalogue.models import Pack
from armybuilder.tournaments.models import Tournament
from tests.events import Page, enter, new_phone
from tests.exchange.test_importing import bring_in
from tests.factories import CardFactory


@pytest.fixture
def pack(client, player, tournament):
    pack = CardFactory(pack__owner=player, name="Watch").unit.pack
    client.post(f"{pack.get_absolute_url()}share/")
    tournament.set(pack=pack.pk)
    return Pack.objects.get(pk=pack.pk)


@pytest.fixture
def borrower(tournament, pack):
    wolf = enter(tournament, "Wolf")
    assert "Add Watch" in str(wolf.page().press("#new-army [value=polaris]").html)
    assert has(wolf, pack)
    return wolf


def has(phone, pack):
    return phone.get(pack.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("how", ["taken off", "replaced", "deleted", "removed", "given back"])
def test_a_loan_ends(client, player, tournament, pack, borrower, how):
    {
        "taken off": lambda: tournament.set(pack=""),
        "replaced": lambda: tournament.set(pack=CardFactory(pack__owner=player).unit.pack_id),
        "deleted": lambda: client.post(f"{tournament.address}delete/"),
        "removed": lambda: tournament.do("remove", entrant=borrower.entrant.pk),
        "given back": lambda: borrower.post(f"{pack.get_absolute_url()}leave/"),
    }[how]()
    assert not has(borrower, pack)
    assert "Add Watch" not in borrower.get(borrower.player.rosters.get().get_absolute_url()).text


def test_a_loan_ends_when_the_packs_owner_is_shut_out(tournament, helper):
    pack = CardFactory(pack__owner=helper.player, name="Watch").unit.pack
    helper.desk().press("[value=settings]", pack=pack.pk)
    wolf = enter(tournament, "Wolf")
    wolf.page().press("#new-army button")
    assert has(wolf, pack)
    assert "The pack is not offered" in tournament.desk().press("#shutting-out").text("#settings")
    assert not has(wolf, pack)
    assert tournament.do("paste", entrant=wolf.entrant.pk, text="Watch").status_code == 422


def test_a_borrower_never_learns_the_packs_link_or_keeps_it_by_a_download(
    tournament, pack, borrower
):
    everything = borrower.get("/everything.json")
    assert pack.share_token not in everything.text
    bring_in(borrower, everything.content)
    assert not pack.subscribers.exists()
    assert (
        pack.share_token not in borrower.post(f"{pack.get_absolute_url()}leave/", follow=True).text
    )


@pytest.mark.parametrize("revoked_first", [True, False])
def test_an_imported_tournament_cannot_offer_anothers_pack(client, pack, revoked_first):
    file = client.get("/everything.json").json()
    forged = json.dumps(
        {"format": file["format"], "version": 1, "tournaments": file["tournaments"]}
    )
    friend = new_phone()
    friend.post(f"/p/{pack.share_token}/add/")
    steps = [
        lambda: client.post(f"{pack.get_absolute_url()}revoke/"),
        lambda: bring_in(friend, forged.encode()),
    ]
    for step in steps if revoked_first else reversed(steps):
        step()
    copy = Tournament.objects.get(organisers__player=friend.player)
    assert copy.pack is None
    Tournament.objects.filter(pk=copy.pk).update(pack=pack)  # as an earlier release stored it
    friend.post(f"{copy.get_absolute_url()}army/", {"faction": "polaris"})
    assert not has(friend, pack)
    assert "Watch" not in Page(friend, "/packs/").text()


def test_once_entry_is_closed_only_entrants_can_borrow(tournament, pack):
    wolf, outsider = enter(tournament, "Wolf"), new_phone()
    tournament.do("close-entry", on=1)
    for phone in (wolf, outsider):
        phone.post(f"{tournament.get_absolute_url()}army/", {"faction": "polaris"})
    assert (has(wolf, pack), has(outsider, pack)) == (True, False)


def test_a_pack_allowed_later_reaches_an_army_started_before(player, tournament):
    wolf = enter(tournament, "Wolf")
    builder = wolf.page().press("#new-army [value=polaris]").path
    pack = CardFactory(pack__owner=player, name="Watch").unit.pack
    assert pack.name not in Page(wolf, builder).text()
    tournament.set(pack=pack.pk)
    assert (has(wolf, pack), pack.name in Page(wolf, builder).text()) == (True, True)


def test_a_pack_allowed_later_does_not_reach_one_who_never_entered(player, tournament):
    outsider = new_phone()
    outsider.post(f"{tournament.get_absolute_url()}army/", {"faction": "polaris"})
    pack = CardFactory(pack__owner=player).unit.pack
    tournament.set(pack=pack.pk)
    assert not has(outsider, pack)


def test_another_pack_reaches_only_those_in_the_tournament(player, tournament, pack, borrower):
    outsider = new_phone()
    outsider.post(f"{tournament.get_absolute_url()}army/", {"faction": "polaris"})
    tournament.set(budget=300)
    assert has(outsider, pack)
    other = CardFactory(pack__owner=player).unit.pack
    tournament.set(pack=other.pk)
    assert (has(borrower, other), has(outsider, other)) == (True, False)
