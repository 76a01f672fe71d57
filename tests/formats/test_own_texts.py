"""What we write for a chat, we read back."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.formats.typed_list import read, write, write_line, write_message
from rules.army import Entry
from rules.evaluation import evaluate
from rules.price_only import price_only_card
from rules.statlist import PRICE_ONLY, Kind
from rules.text import Name, storable
from tests.formats.test_typed_list import armies, custom, essence
from tests.helpers import army, card

LINK = "https://club.example/r/0123456789abcdef-ab12/"
LANGUAGES = pytest.mark.parametrize("language", ["en", "ru"])
ODD = ["Раптор", "2 Рота, x3", 'Отряд "Х" [1]', "Полярис 500", "Наёмники", "500", "Итого 5"]
ODD += ["Протекторат", "Mercenaries", "[u]Рота**", "Хирдманы 1 и 2"]
NAMES = st.sampled_from(ODD) | st.text(min_size=1, max_size=20).map(storable)


@st.composite
def with_priced_units(draw):
    original, name = draw(armies()), " ".join(draw(NAMES).split()) or "Громилы"
    kind = draw(st.sampled_from(list(Kind)))
    more = {"size": draw(st.none() | st.integers(1, 24))} if kind is Kind.SQUAD else {}
    rank, cost = draw(st.none() | st.integers(0, 99)), draw(st.integers(0, 9999))
    figures = PRICE_ONLY[kind](price_only=True, cost=cost, rank=rank, **more)
    unit = price_only_card(original.edition, Name(name, name), figures)
    first = len(original.entries) + 1
    added = [Entry(id=f"e{first + n}", statlist=unit) for n in range(draw(st.integers(0, 2)))]
    return replace(original, entries=(*original.entries, *added), name=draw(st.just("") | NAMES))


def sendable(original):
    return sum(entry.plates for entry in original.entries) <= 999


def gist(found):
    """All that one line carries."""
    units = Counter((x.ref, x.fielded, x.mounted, x.price) for x in found.entries if x.statlist)
    head = (found.edition, found.faction, found.budget, found.vehicle_discount)
    return head, units, evaluate(found).total


def assert_whole(found):
    assert all(each.taken and each.stated is None for each in found.readings)
    assert (found.notes, found.talk) == ((), ())
    assert all(each.stated_total is None for each in found.lists)


@LANGUAGES
@given(original=with_priced_units().filter(sendable))
def test_one_line_adds_up(original, language):
    with translation.override(language):
        found = read(write_line(evaluate(original)))
    assert list(map(gist, found.armies)) == [gist(original)]
    assert_whole(found)


@LANGUAGES
@given(st.lists(with_priced_units().filter(sendable), min_size=2, max_size=3), st.booleans())
def test_a_message_is_its_armies_with_their_names(language, originals, is_shared):
    with translation.override(language):
        blocks = [write_message(evaluate(each), LINK * is_shared) for each in originals]
        found = read("\n\n".join(blocks))
        assert [each.title for each in found.armies] == [each.title for each in originals]
    assert list(map(gist, found.armies)) == list(map(gist, originals))
    assert_whole(found)


@LANGUAGES
@given(st.lists(with_priced_units(), min_size=1, max_size=2))
def test_full_texts_come_back_whole(language, originals):
    with translation.override(language):
        found = read("\n".join(write(evaluate(each)) for each in originals))
    assert list(map(essence, found.armies)) == list(map(essence, originals))
    assert_whole(found)


@LANGUAGES
@pytest.mark.parametrize("slug", ["helix", "locust"])
def test_every_loadout_comes_back(language, slug):
    boxes = range(1, len(card(slug).arsenal) + 1)
    loadouts = [each for size in range(len(boxes) + 1) for each in combinations(boxes, size)]
    with translation.override(language):
        text = write_line(evaluate(army(*((slug, {"equipment": each}) for each in loadouts))))
    assert [entry.mounted for entry in read(text).armies[0].entries] == loadouts


def test_an_army_with_no_name_is_not_named_after_its_faction():
    assert write_message(evaluate(army("raptor")), LINK).count("Polaris") == 1


def test_the_message_of_an_earlier_release_is_read():
    line = "Империя Полярис\nИмперия Полярис 300, 2005: Раптор*2 — 120\n" + LINK
    found = read(f"{line}\n\n{line}")
    assert [(each.name, len(each.entries)) for each in found.armies] == [("", 2)] * 2
    assert_whole(found)


def test_a_custom_card_is_its_owners_and_to_others_an_unknown_with_a_cost():
    own = custom("raptor")
    text = write_line(evaluate(army("raptor", own, own)))
    assert [x.statlist for x in read(text, own_cards=[own]).armies[0].entries] == [
        card("raptor"),
        own,
        own,
    ]
    unknown = read(text).readings[1]
    assert (unknown.taken, unknown.count, [x.price for x in unknown.prices]) == (None, 2, [60])
