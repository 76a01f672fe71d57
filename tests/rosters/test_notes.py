"""The notes of one army hold 50,000 characters."""

import json

import pytest
from django.urls import reverse

from rules import limits
from tests.exchange.test_importing import preview
from tests.factories import BattleFactory, RosterFactory
from tests.helpers import edit, parsed, words

REFUSAL = "at most 50,000 characters"


def with_notes(player, count):
    """That many of the longest, and one entry without."""
    roster = RosterFactory(owner=player, units=["raptor"] * (count + 1), share_token="link")
    roster.entries.filter(position__lte=count).update(note="я" * 2000)
    return roster


def notes(roster):
    return list(roster.entries.filter(removed=False).values_list("note", flat=True))


def test_the_last_character_fits_and_the_next_is_refused_beside_its_text(client, player):
    roster = with_notes(player, 25)
    edit(client, roster, "describe", entry="e1", note="я" * 1999)
    for _try in range(2):
        assert edit(client, roster, "describe", entry="e26", note="A", once="o").status_code == 200
    page = parsed(edit(client, roster, "describe", entry="e26", note="AB", selected="e26"))
    assert f"{REFUSAL}; these come to 50,001" in page.select_one("#note-error").text
    assert (page.select_one("#note-e26").text, notes(roster)[-1]) == ("AB", "A")


def test_copies_of_an_entry_count_and_removed_ones_do_not(client, player):
    roster = with_notes(player, 24)
    assert REFUSAL in words(edit(client, roster, "count", entries="e1", count=3))
    assert edit(client, roster, "duplicate", entry="e1").status_code == 200
    assert REFUSAL in words(edit(client, roster, "duplicate", entry="e1"))
    edit(client, roster, "remove", entry="e2")
    assert edit(client, roster, "duplicate", entry="e1").status_code == 200
    assert sum(map(len, notes(roster))) == 50_000


@pytest.mark.parametrize(("count", "armies"), [(25, 2), (26, 1)])
@pytest.mark.parametrize("way", ["variant", "link", "file"])
def test_an_army_is_copied_only_within_the_limit(client, player, way, count, armies):
    roster = with_notes(player, count)
    if way == "file":
        page = preview(client, client.get("/r/link/roster.json").content, confirm="")
    else:
        path = reverse("save-variant", args=[roster.pk]) if way == "variant" else "/r/link/copy/"
        page = client.post(path, follow=True)
    assert (REFUSAL in page.text, player.rosters.count()) == (armies == 1, armies)


def test_an_army_past_the_limit_is_still_edited_frozen_and_played(client, player):
    roster = with_notes(player, 30)
    for operation, fields in (
        ("describe", {"entry": "e1", "note": "ю" * 2000}),
        ("describe", {"entry": "e2", "note": "short"}),
        ("undo", {}),
        ("describe", {"entry": "e3", "nickname": "Wolf"}),
        ("duplicate", {"entry": "e31"}),
        ("remove", {"entry": "e4"}),
        ("undo", {}),
    ):
        assert edit(client, roster, operation, **fields).status_code == 200
    assert notes(roster) == ["ю" * 2000, *["я" * 2000] * 29, "", ""]
    client.post(reverse("freeze", args=[roster.pk]))
    fielded = json.loads(BattleFactory(roster=roster).sides.get().document)
    for document, noted in ((roster.frozen.get().document, 30), (fielded, 25)):
        assert sum("note" in entry for entry in document["entries"]) == noted


def test_past_the_limit_a_note_is_cleared_and_typed_anew_up_to_its_length(client, player):
    roster = with_notes(player, 30)
    for typed in ("", "Коро", "Короткая", "Корот", "ю" * 2000):
        edit(client, roster, "describe", entry="e1", note=typed)
        assert notes(roster)[0] == typed
    assert REFUSAL in words(edit(client, roster, "describe", entry="e31", note="A", selected="e31"))


def test_undo_keeps_only_the_latest_texts_of_notes(client, player, monkeypatch):
    monkeypatch.setattr(limits, "NOTE_UNDOS", 3)
    roster = with_notes(player, 1)
    edit(client, roster, "settings", name="Patrol")
    for turn in range(8):
        for typed in ("a", "ab"):
            edit(client, roster, "describe", entry=f"e{turn % 2 + 1}", note=f"{turn}{typed}")
    assert json.dumps(list(roster.edits.values_list("undo"))).count('"note"') == 3
    undone = [edit(client, roster, "undo").status_code for _step in range(5)]
    roster.refresh_from_db()
    assert (undone, notes(roster), roster.name) == ([200] * 4 + [422], ["4ab", "3ab"], "")
