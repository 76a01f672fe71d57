from decimal import Decimal

import pytest
from django.urls import reverse

from armybuilder.rosters.models import Entry
from tests.factories import EntryFactory, RosterFactory, faction_row, statlist_row
from tests.helpers import data_value, edit, labels, stored, words
from tests.queries import queries


@pytest.fixture
def roster(player):
    return RosterFactory(owner=player, units=["tribunators", "locust", "helix"])


@pytest.fixture
def old_roster(player):
    roster = RosterFactory(owner=player, edition="2002", units=["light-assault-clone-infantry"])
    EntryFactory(roster=roster, unit=None, plates=4, key="plates")
    return roster


def test_an_edit_answers_with_the_new_total(client, roster):
    response = edit(client, roster, "add", statlist=statlist_row("raptor").pk)
    assert (data_value(response, "total"), "<html" in response.text) == ("380", False)
    assert "HX-Request" in response["Vary"]


def test_an_edit_works_without_javascript(client, roster):
    url = reverse("edit-remove", args=[roster.pk])
    page = client.post(f"{url}?q=rap", {"entry": "e2"}, follow=True)
    assert (data_value(page, "total"), page.context["view"].q) == ("230", "rap")


def test_a_history_restore_gets_the_whole_page(client, roster):
    headers = {"HX-Request": "true", "HX-History-Restore-Request": "true"}
    assert "<html" in client.get(roster.get_absolute_url(), headers=headers).text


def test_a_retry_applies_once(client, roster):
    for once in ("first", "first", "second"):
        edit(client, roster, "add", statlist=statlist_row("raptor").pk, once=once)
    assert labels(roster)[3:] == ["Raptor #1", "Raptor #2"]


def test_two_tabs_merge(client, roster):
    edit(client, roster, "mount", entry="e2", choice=2)
    edit(client, roster, "mount", entry="e2", choice=-1)
    edit(client, roster, "settings", name="Patrol")
    edit(client, roster, "settings", budget="300")
    army = stored(roster).army
    assert (army.entries[1].mounted, army.name, army.budget) == ((2, 3), "Patrol", 300)


def test_every_edit_can_be_undone_in_turn(client, roster):
    edits = [
        ("add", {"statlist": statlist_row("raptor").pk}),
        ("down", {"entry": "e1"}),
        ("duplicate", {"entry": "e2"}),
        ("up", {"entry": "e3"}),
        ("fit", {"entry": "e2", "choice": 1}),
        ("seat", {"entry": "e2", "seat": 0, "pick": "e1:6"}),
        ("describe", {"entry": "e2", "nickname": "Grasshopper"}),
        ("describe", {"entry": "e2", "note": "Left flank"}),
        ("remove", {"entry": "e1"}),
        ("settings", {"budget": "20,5"}),
        ("settings", {"budget": ""}),
        ("settings", {"faction": faction_row("mercenaries").pk}),
    ]
    history = []
    for operation, data in edits:
        history.append(stored(roster).army)
        edit(client, roster, operation, **data)
        assert stored(roster).army != history[-1], operation
    for earlier in reversed(history):
        edit(client, roster, "undo")
        assert stored(roster).army == earlier
    assert "nothing to undo" in words(edit(client, roster, "undo"))


def test_one_undo_takes_back_all_that_was_typed(client, roster):
    for name in ("P", "Pat", "Patrol"):
        edit(client, roster, "settings", name=name)
    edit(client, roster, "undo")
    assert stored(roster).army.name == ""


def test_a_typed_budget_is_one_step_and_a_preset_another(client, roster):
    edit(client, roster, "settings", budget="350")
    for budget in ("6", "65", "650"):
        edit(client, roster, "settings", budget=budget, typing="1")
    edit(client, roster, "settings", budget="700")
    for undone, left in [(700, 650), (650, 350)]:
        assert f"Undone: Budget: {undone}" in words(edit(client, roster, "undo"))
        assert stored(roster).army.budget == left


def test_typed_plates_are_one_step_and_a_button_another(client, old_roster):
    edit(client, old_roster, "more_plates", entry="plates", choice=1)
    for plates in (1, 12):
        edit(client, old_roster, "plates", entry="plates", plates=plates)
    edit(client, old_roster, "undo")
    assert stored(old_roster).army.entries[-1].plates == 5


def test_a_duplicate_follows_its_original_and_shares_nothing(client, roster):
    edit(client, roster, "fit", entry="e2", choice=1)
    edit(client, roster, "seat", entry="e2", seat=0, pick="e1:6")
    edit(client, roster, "duplicate", entry="e2")
    edit(client, roster, "fit", entry="e2", choice=0)
    result = stored(roster)
    assert labels(roster) == ["Tribunators", "Locust #1", "Locust #2", "Helix"]
    assert (result.army.entries[2].mounted, result.legal) == ((2, 4), True)


@pytest.mark.parametrize(
    ("typed", "budget"), [("20,5", Decimal("20.5")), ("1 000", 1000), ("", None), ("0", 0)]
)
def test_a_budget_is_taken_as_typed(client, roster, typed, budget):
    edit(client, roster, "settings", budget=typed)
    assert stored(roster).army.budget == budget


@pytest.mark.parametrize("typed", ["lots", "-5", "1,000", "1e9", "NaN", "99999999999"])
def test_a_bad_budget_is_kept_in_its_field_with_a_message(client, roster, typed):
    response = edit(client, roster, "settings", budget=typed)
    assert (response.status_code, stored(roster).army.budget) == (422, 500)
    assert f'value="{typed}"' in response.text
    assert 'id="budget-error"' in response.text


@pytest.mark.parametrize(
    ("operation", "data"),
    [
        ("add", {"statlist": "x"}),
        ("add", {"statlist": 10**30}),
        ("add_plates", {}),
        ("remove", {"entry": "gone"}),
        ("mount", {"entry": "e2", "choice": 9}),
        ("mount", {"entry": "e1", "choice": 1}),
        ("fit", {"entry": "e2", "choice": -1}),
        ("trooper", {"entry": "e1", "choice": -1}),
        ("seat", {"entry": "e2", "seat": 1, "pick": "e1:1"}),
        ("seat", {"entry": "e2", "seat": 0, "pick": "e3:1"}),
        ("settings", {"faction": 999}),
        ("describe", {"entry": "e1", "note": "x" * 2001}),
    ],
)
def test_an_impossible_edit_is_refused_and_changes_nothing(client, roster, operation, data):
    before = stored(roster).army
    assert edit(client, roster, operation, **data).status_code == 422
    assert stored(roster).army == before


def test_a_card_of_the_other_edition_is_refused(client, roster):
    assert (
        edit(client, roster, "add", statlist=statlist_row("mortar", "2002").pk).status_code == 422
    )


def test_the_entry_limit_is_named(client, roster):
    raptor = statlist_row("raptor")
    rows = (Entry(roster=roster, key=n, position=n, statlist=raptor) for n in range(4, 501))
    Entry.objects.bulk_create(rows)
    assert "at most 500 entries" in words(edit(client, roster, "duplicate", entry="e1"))


def test_2002_troopers_stay_at_home_down_to_one(client, old_roster):
    responses = [edit(client, old_roster, "trooper", entry="e1", choice=-n) for n in range(1, 7)]
    assert "at least one trooper" in words(responses[-1])
    assert stored(old_roster).army.entries[0].fielded == (6,)


def test_plates_stack_and_cost_exact_halves(client, old_roster):
    assert data_value(edit(client, old_roster, "add_plates"), "total") == "9.5"
    assert (
        data_value(edit(client, old_roster, "plates", entry="plates", plates=999), "total")
        == "506.5"
    )
    assert "1 to 999" in words(edit(client, old_roster, "more_plates", entry="plates", choice=1))


def test_the_query_count_does_not_grow_with_the_roster(client, player):
    def count(size):
        roster = RosterFactory(owner=player, units=["tribunators", "locust", "mortar"] * size)
        edit(client, roster, "duplicate", entry="e1")
        return len(queries(lambda: edit(client, roster, "duplicate", entry="e2")))

    assert count(1) == count(30)


@pytest.mark.parametrize("pk", [2**63, -(2**63) - 1, 2**63 - 1])
def test_a_card_key_that_no_database_holds_is_refused(client, roster, pk):
    assert "no longer in the catalogue" in edit(client, roster, "add", statlist=pk).text
