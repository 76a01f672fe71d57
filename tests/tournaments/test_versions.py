"""A tournament plays its pack's versions, and no others."""

import pytest

from armybuilder.catalogue.statlists import value_of
from armybuilder.rosters.access import updates_of
from tests.clubs import version
from tests.events import enter
from tests.factories import EntryFactory, PackFactory, RosterFactory
from tests.helpers import card, offers, stored


@pytest.fixture
def ours(player, tournament):
    row = version(PackFactory(owner=player, name="Wolves"))
    tournament.set(pack=row.unit.pack_id)
    return row


def verdict(phone):
    handed = phone.entrant.lists.get()
    return handed.flagged, handed.older


def hand_in(phone):
    phone.page().press("[id^=handing]")
    return verdict(phone)


def with_private_version(tournament):
    wolf = enter(tournament, "Wolf")
    private = version(PackFactory(owner=wolf.player, name="Wolves"), cost=5)
    wolf.roster = RosterFactory(owner=wolf.player, units=["tribunators"])
    EntryFactory(roster=wolf.roster, statlist=private)
    return wolf


def test_the_replaced_card_is_an_older_one_and_can_be_updated(tournament, ours):
    wolf = enter(tournament, "Wolf", ["tribunators", "raptor"])
    assert verdict(wolf) == ([], ["Raptor"])
    wolf.page().press("[id^=update-cards]")
    assert hand_in(wolf) == ([], [])
    assert stored(wolf.roster).lines[1].entry.statlist == value_of(ours)


def test_a_private_version_is_flagged_and_gives_way(tournament, ours):
    wolf = with_private_version(tournament)
    assert hand_in(wolf) == (["Raptor"], [])
    wolf.page().press("[id^=update-cards]")
    assert hand_in(wolf) == ([], [])


def test_without_a_pack_it_gives_way_to_the_bundled_card_for_good(tournament):
    wolf = with_private_version(tournament)
    wolf.page().press("[id^=update-cards]")
    assert stored(wolf.roster).lines[1].entry.statlist == card("raptor")
    assert updates_of(list(wolf.player.rosters.all())) == {}


def test_a_private_version_is_not_offered_for_the_tournament(tournament):
    wolf = enter(tournament, "Wolf", ["tribunators", "raptor"])
    version(PackFactory(owner=wolf.player))
    assert not wolf.page().has("[id^=update-cards]")


def test_an_army_started_there_has_only_its_version(tournament, ours):
    wolf = enter(tournament, "Wolf")
    version(PackFactory(owner=wolf.player), cost=5)
    builder = wolf.get(wolf.page().press("#new-army [value=polaris]").path)
    assert [x.listing.pk for x in offers(builder) if x.listing.name == "Raptor"] == [ours.pk]


def test_a_pasted_list_takes_it_and_not_the_organisers_own(player, tournament, ours):
    version(PackFactory(owner=player), cost=5)
    wolf = enter(tournament, "Wolf")
    tournament.do("paste", entrant=wolf.entrant.pk, text="Полярис: трибунаторы, раптор")
    assert (verdict(wolf), wolf.entrant.lists.get().summary["total"]) == (([], []), 205)


def test_its_versions_stay_out_of_the_players_other_armies(tournament, ours):
    wolf = enter(tournament, "Wolf", ["tribunators", "raptor"])
    assert updates_of([wolf.roster]) == {}
    builder = wolf.get(wolf.post("/", {"edition": "2005", "faction": "polaris"}).url)
    assert [x.listing.card for x in offers(builder) if x.listing.name == "Raptor"] == [
        card("raptor")
    ]
