"""The boundary that rosters, battles and tournaments share."""

import pytest

from armybuilder.rosters.models import Roster
from armybuilder.site.changes import Refused, apply_once

RECEIPT = {"undoable": False}


def rename(roster, key, name, *, refuse=False, receipt=RECEIPT):
    def operation():
        was, roster.name = roster.name, name
        roster.save(update_fields=["name"])
        if refuse:
            raise Refused("No.")
        return was

    return apply_once(roster, roster.edits, key, operation, lambda _was: receipt)


def test_an_operation_sees_what_another_request_has_stored(roster):
    Roster.objects.update(name="Theirs")
    assert rename(roster, "k", "Ours") == "Theirs"


def test_a_retry_runs_nothing(roster):
    rename(roster, "k", "First")
    assert rename(roster, "k", "Second") is None
    assert (Roster.objects.get().name, roster.edits.get().once) == ("First", "k")


def test_a_refusal_leaves_the_row_and_the_key_as_they_were(roster):
    with pytest.raises(Refused):
        rename(roster, "k", "Refused", refuse=True)
    assert (roster.name, Roster.objects.get().name) == ("", "")
    assert rename(roster, "k", "Later") == ""


def test_a_key_with_no_receipt_can_be_used_again(roster):
    rename(roster, "k", "First", receipt=None)
    assert rename(roster, "k", "Second") == "First"
