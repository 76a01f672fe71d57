import json
from decimal import Decimal

import pytest

from armybuilder.formats import detect, roster_json
from armybuilder.formats.documents import Unreadable, dump_json, parse_json
from armybuilder.formats.results import Defaults
from rules.army import Pick
from rules.evaluation import evaluate
from tests.helpers import army, cases, roster_document


@pytest.mark.parametrize("case", cases("rosters.json"), ids=lambda case: case["roster"]["name"])
def test_an_export_opens_unchanged(case):
    export = roster_json.write(evaluate(roster_json.read(case["roster"])))
    again = roster_json.read(parse_json(dump_json(export)))
    assert roster_json.write(evaluate(again)) == export


def test_a_pick_stays_a_pick_and_automatic_stays_automatic():
    original = army("tribunators", ("raptor", {"crew": (Pick("e1", 6),)}), "locust")
    entries = roster_json.read(roster_json.write(evaluate(original))).entries
    assert [entry.crew for entry in entries] == [(), (Pick("e1", 6),), ()]


def test_altered_figures_come_in_as_custom():
    export = roster_json.write(evaluate(army("tribunators")))
    export["cards"][0]["figures"]["cost"] = 1
    result = evaluate(roster_json.read(export))
    assert (result.total, result.army.entries[0].statlist.source) == (1, "custom")


def test_defaults_fill_only_what_is_lacking():
    document = roster_document(faction=None)
    read = roster_json.read(document, Defaults("2002", "mercenaries", Decimal(7)))
    assert (read.edition, read.faction.id, read.budget) == ("2005", "mercenaries", 7)


def entries(*listed, **fields):
    return roster_document(entries=list(listed), **fields)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (None, "not a “bronepekhota-roster” file"),
        ([], "not a “bronepekhota-roster” file"),
        (roster_document(version=2), "version 2"),
        (roster_document(edition="1999"), "edition: This must be one of"),
        (roster_document(faction="orks"), "no faction “orks”"),
        (roster_document(budget=-1), "budget: Too small"),
        (roster_document(budget=float("nan")), "budget: This must be a number"),
        (roster_document(name="x" * 121), "limit is 120 characters"),
        (roster_document(entries=None), "entries: This is missing"),
        (entries(*[{"unit": "raptor"}] * 501), "limit is 500"),
        (entries(None), "entries → 1"),
        (entries({}), "either “unit” or “plates”"),
        (entries({"unit": "dragon"}), "no unit “dragon”"),
        (entries({"plates": 2}), "no armorite plates"),
        (entries({"plates": 1000}, edition="2002"), "limit is 999"),
        (entries({"unit": "tribunators", "troopers": [1]}), "takes the field whole"),
        (entries({"unit": "raptor", "equipment": [3]}), "Raptor has no number 3"),
        (entries({"unit": "raptor", "equipment": [1, 1]}), "number 1 twice"),
        (entries({"id": "a", "unit": "raptor"}, {"id": "a", "unit": "raptor"}), "id “a”"),
        (entries({"unit": "raptor", "crew": [{"entry": "x", "trooper": 1}]}), "no trooper 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(document, cause):
    with pytest.raises(Unreadable, match=cause):
        roster_json.read(document)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (json.dumps(roster_document()).encode()[:-9], "cut short"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (5 * 1024 * 1024 + 1), "5 MB"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x98", "not a text file"),
    ],
    ids=["empty", "truncated", "deep", "large", "binary"],
)
def test_bad_bytes_are_refused_with_their_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        detect.read(data)
