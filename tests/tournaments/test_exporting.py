"""A tournament in Download everything, and back."""

import json

import pytest
from django.test import Client

from armybuilder.exchange.models import Import
from armybuilder.tournaments.models import Tournament
from tests.events import Page, add, figures, report
from tests.exchange.test_importing import bring_in
from tests.helpers import words

NO_POINTS = dict.fromkeys(("scenario_a", "army_a", "scenario_b", "army_b"))


@pytest.fixture
def file(client, tournament, game):
    return client.get("/everything.json").json()


def post(client, file, **changes):
    file["tournaments"][0] |= changes
    return client.post("/import/", {"text": json.dumps(file), "confirm": ""}, follow=True)


def games(*pairs):
    return [
        {"round": n, "table": 1, "one": one, "other": other, "named_winner": "a", **NO_POINTS}
        for n, one, other in pairs
    ]


def test_reports_forfeits_marks_and_plans_come_back(client, tournament, game):
    report(game.a, "a", 3, 0, 1, 135)
    report(game.b, "b")
    keys = add(tournament, "XYZ")
    tournament.do("seat", round=1, entrant=keys["X"], against=keys["Y"])
    tournament.do("seat", round=1, entrant=keys["Z"])
    tournament.do("drop", drop=keys["Z"])
    tournament.do("result", game=tournament.games.get(table=2).pk, forfeit="b")
    tournament.do("paste", entrant=keys["X"], text="Raptor")
    tournament.do("plan", round=2, mission="take-and-hold", minutes=90)
    file, newcomer = client.get("/everything.json"), Client()
    bring_in(newcomer, file.content)
    assert newcomer.get("/everything.json").json()["tournaments"] == file.json()["tournaments"]
    copy = Page(newcomer, f"/tournaments/{Tournament.objects.get(origin=tournament.pk).pk}/")
    for part in ("#pairings", "#standings", ".listed-army"):
        assert copy.text(part).replace(" Imported from a file.", "") == tournament.desk().text(part)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"games": games((1, 0, 1)) * 10_000}, "more than one game in a round"),
        ({"games": games((1, 0, 0))}, "more than one game in a round"),
        ({"games": games((4, 0, 1))}, "no such round"),
        ({"games": games((1, 0, 2))}, "damaged"),
        ({"edition": "2025"}, "plays the 2025 edition"),
        ({"plans": [{"round": 1, "mission": "", "note": "", "minutes": 5}] * 2}, "given twice"),
        ({"deadline": "9999-12-31T23:59:59-08:00"}, "beyond the calendar"),
        ({"deadline": "0001-01-01T00:00:00+08:00"}, "beyond the calendar"),
    ],
)
def test_a_file_obeys_a_tournaments_limits(stranger, file, changes, why):
    response = post(stranger, file, **changes)
    assert (response.status_code, Tournament.objects.count()) == (422, 1)
    assert why in words(response)


@pytest.mark.parametrize(
    "deadline", ["9999-12-31T23:59:00Z", "0001-01-01T00:00:00Z", "2027-01-01T10:00"]
)
def test_a_deadline_that_an_earlier_release_stored_opens(stranger, file, deadline):
    post(stranger, file, deadline=deadline, games=[])
    copy = Tournament.objects.exclude(origin=None).get()
    for path in (copy.get_absolute_url(), f"/tournaments/{copy.pk}/", "/everything.json"):
        assert stranger.get(path).status_code == 200


@pytest.mark.parametrize(("breaks_ties", "places"), [(None, "11144"), (True, "12344")])
def test_a_file_from_before_tie_breaks_keeps_its_places(stranger, file, breaks_ties, places):
    entrants = [{"name": name, "dropped": False, "lists": []} for name in "ABCDE"]
    played = games((1, 0, 2), (1, 1, 3), (2, 2, 4))
    post(stranger, file, entrants=entrants, games=played, rounds=2, breaks_ties=breaks_ties)
    page = stranger.get(Tournament.objects.exclude(origin=None).get().get_absolute_url())
    assert "".join(row[0] for row in figures(page).values()) == places


@pytest.mark.parametrize("is_used", [False, True])
def test_undoing_an_import_spares_a_tournament_used_since(stranger, file, is_used):
    post(stranger, file)
    copies = Tournament.objects.exclude(origin=None)
    if is_used:
        stranger.post(f"/tournaments/{copies.get().pk}/", {"do": "add", "player": "Fox"})
    page = stranger.post(f"/import/{Import.objects.get().pk}/undo/", follow=True)
    assert copies.exists() is is_used
    assert ("Kept, because used since: Winter Cup." in words(page)) is is_used
