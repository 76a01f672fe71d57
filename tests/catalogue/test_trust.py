"""The 2025 catalogue after its second record: what it holds, and what it says of itself."""

import itertools
from collections import Counter

import pytest
from rapidfuzz.distance import Levenshtein

from armybuilder.formats import pack_json, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.formats.card_json import write_card
from rules.evaluation import evaluate
from rules.printing.summary import list_rows
from tests.factories import RosterFactory
from tests.helpers import army, card, first_revision, parsed, words

pytestmark = pytest.mark.django_db


def test_every_card_has_its_level_of_trust():
    assert Counter(each.trust for each in bundle().cards("2025")) == {
        "checked": 9,
        "agreed": 48,
        "read": 32,
        "single": 38,
        "disputed": 4,
    }
    assert Counter(each.trust for each in bundle().cards("2005")) == {"checked": 29, "single": 31}
    for each in bundle().cards("2025"):
        assert (each.source == "verified") == (each.trust == "checked")
        assert each.records
        assert each.trust != "disputed" or each.provenance.remark


def test_the_rulings_between_the_records():
    assert [str(w.power) for w in card("spider", "2025").arsenal] == ["D20", "D20", "2D6"]
    assert [card(x, "2025").figures.cost for x in ("nightstalkers", "terrokond")] == [95, 170]
    garm, helix, repair = (card(x, "2025") for x in ("garm", "helix", "repair-helix"))
    assert (garm.figures.hull, max(garm.figures.zones), "15" in garm.note.en) == (14, 14, True)
    assert (helix.figures.rank, [w.repairs for w in helix.arsenal]) == (3, [0, 0])
    assert repair.arsenal == first_revision("helix").arsenal[1:]
    assert evaluate(army("anqui", edition="2025", vehicle_discount=30)).total == 45


def test_lists_mark_only_what_rests_on_one_record_or_is_disputed():
    slugs = ("heavy-clone-infantry", "huscarls", "garm", "hirdmen-1", "terrokond")
    rows = list_rows(evaluate(army(*slugs, edition="2025")))
    assert [row.badge for row in rows] == ["", "", "", "One record", "The records disagree"]


@pytest.mark.parametrize(
    ("slug", "parts"),
    [
        ("huscarls", ["Two records agree", "project bronepehota.github.io", "November 2026"]),
        ("terrokond", ["The records disagree", "the Ural record has 160"]),
        ("helix", ["by one record", "«ТЕСТ»", "Version 2", "Army rank 2 3", "Version 1"]),
        ("mark-ballard", ["Cost 95 100", "Lives – 4", "Offering to the Emperor"]),
    ],
)
def test_a_cards_page_gives_its_sources_and_revisions(client, slug, parts):
    page = words(client.get(f"/catalogue/2025/{slug}/"))
    assert [part for part in parts if part not in page] == []


def test_a_files_word_is_not_taken_for_how_far_a_card_is_trusted():
    claim = write_card(card("garm", "2025")) | {"provenance": {"trust": "checked", "records": []}}
    claim["figures"]["cost"] = 5
    document = roster_json.write(evaluate(army("garm", edition="2025"))) | {"cards": [claim]}
    assert roster_json.read(document).entries[0].statlist.trust is None
    pack = {"format": "bronepekhota-pack", "version": 1, "name": "Mine", "cards": [claim]}
    assert pack_json.read_custom(pack, bundle().factions).cards[0].trust is None


def test_a_unit_has_one_russian_spelling():
    cards = [each for revisions in bundle().revisions.values() for each in revisions]
    names = {name for each in cards for name in (each.name, *(fit.name for fit in each.fits))}
    # The militias' cards of the two editions print different words: ополченцы and ополчение.
    names = {name for name in names if "Militia" not in name.en}
    assert [name.ru for name in names if "кибер-" in name.ru.lower()] == []
    assert [
        (one.ru, other.ru)
        for one, other in itertools.combinations(names, 2)
        if one.en == other.en and Levenshtein.distance(one.ru, other.ru) <= 2
    ] == []


@pytest.mark.parametrize("name", ["ЛНТ", "мст", "МЗСТ", "скверные", "Шахматисты"])
def test_a_search_for_a_card_that_nobody_has_recorded_says_so(client, player, name):
    roster = RosterFactory(owner=player, edition="2025")
    builder = client.get(roster.get_absolute_url(), {"q": name})
    assert "nobody has recorded" in words(builder)
    assert parsed(builder).select_one("details[open] #by-price")
    catalogue = client.get("/catalogue/2025/", {"q": name})
    editor = client.get(parsed(catalogue).select_one("#results a.button")["href"])
    assert parsed(editor).select_one("[name=name]")["value"] in words(catalogue)
    assert editor.context["price_only"]


def test_a_search_suggests_the_probable_card(client):
    page = words(client.get("/catalogue/2025/", {"q": "арбитры"}))
    assert "“Арбитры” is probably Tribunators (new)" in page
