"""A prepared query answers as the ORM does, whatever it was asked before."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.db.models import Count
from django.utils import timezone

from armybuilder.catalogue import browsing
from armybuilder.catalogue.models import BUNDLED, Pack
from armybuilder.rosters.models import Entry, Roster
from armybuilder.site.prepared import prepared, renew, update
from tests.factories import PlayerFactory, RosterFactory, statlist_row
from tests.helpers import edit

pytestmark = pytest.mark.django_db
NAMES = ["plain", "Ёж", "100%s", "'; --", ""]


def named(owner, name):
    return Roster.objects.filter(owner=owner, name=name).select_related("faction")


def entries(roster):
    return Entry.objects.filter(roster=roster).select_related("statlist")


def fields(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}


def test_models_come_as_from_the_orm_for_each_argument(player):
    for name in NAMES:
        RosterFactory(owner=player, name=name, budget=Decimal("12.5"))
        RosterFactory(name=name)
    for name in NAMES:
        [found], expected = prepared(named)(player.pk, name), named(player.pk, name).get()
        assert fields(found) == fields(expected)
        assert fields(found.faction) == fields(expected.faction)
    assert prepared(named)(player.pk, "absent") == []


def test_related_rows_need_no_further_query_and_may_be_absent(django_assert_num_queries):
    roster = RosterFactory(units=["raptor"])
    roster.entries.create(key="plates", position=2, plates=1)
    with django_assert_num_queries(1):
        cards = [row.statlist and row.statlist.name_en for row in prepared(entries)(roster.pk)]
    assert cards == ["Raptor", None]


@pytest.mark.parametrize("columns", [("id", "packs", "budget", "updated_at"), ("size",)])
def test_tuples_come_as_from_the_orm(roster, columns):
    def query(pk):
        return Roster.objects.filter(pk=pk).annotate(size=Count("entries")).values_list(*columns)

    assert prepared(query)(roster.pk) == list(query(roster.pk))


def test_it_is_built_once_and_run_every_time(roster):
    built = []

    @prepared
    def name_of(pk):
        built.append(pk)
        return Roster.objects.filter(pk=pk).values_list("name")

    assert name_of(roster.pk) == [("",)]
    Roster.objects.update(name="New")
    assert (name_of(roster.pk), len(built)) == ([("New",)], 1)


def test_each_thread_uses_its_own_connection():
    def elsewhere():
        try:
            return [pack.pk for pack in browsing.packs_for(None)]
        finally:
            connection.close()

    here = [pack.pk for pack in browsing.packs_for(None)]
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(elsewhere).result() == here == [BUNDLED]


def test_a_visitor_is_not_the_owner_of_ownerless_packs():
    Pack.objects.create(owner=None, name="Left behind")
    for player_id in (None, PlayerFactory().pk):
        assert [pack.pk for pack in browsing.packs_for(player_id)] == [BUNDLED]


@pytest.mark.parametrize("pk", [2**63, -(2**63) - 1, 2**63 - 1])
def test_a_card_key_that_no_database_holds_is_refused(client, roster, pk):
    assert "no longer in the catalogue" in edit(client, roster, "add", statlist=pk).text


def test_an_update_saves_these_fields_of_this_row_alone():
    roster = RosterFactory(units=["raptor", "raptor"])
    row, other = roster.entries.all()
    before, row.note = fields(other), "not asked for"
    new = {"statlist_id": statlist_row("locust").pk, "troopers": None, "crew": [["e2", 1]]}
    update(row, **new)
    update(roster, updated_at=(now := timezone.now()), name="%s")
    assert fields(row).items() >= new.items()
    assert fields(Entry.objects.get(pk=row.pk, troopers__isnull=True)) == fields(row) | {"note": ""}
    assert fields(Entry.objects.get(pk=other.pk)) == before
    assert Roster.objects.values_list("updated_at", "name").get(pk=roster.pk) == (now, "%s")


def test_a_row_is_renewed_or_said_to_be_gone(roster):
    Roster.objects.update(name="New")
    renew(roster, prepared(named)(roster.owner_id, "New"))
    assert roster.name == "New"
    with pytest.raises(ObjectDoesNotExist):
        renew(roster, [])
