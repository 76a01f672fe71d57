"""Random armies, written in a mix of the styles that players use."""

import re
from collections import namedtuple

from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.formats.bundled import bundle
from armybuilder.formats.typed_list import read
from rules.army import Entry
from rules.editions import EDITIONS

Item = namedtuple("Item", "card count")

COUNTED = [
    "{name} x{n}",
    "{n}x {name}",
    "{name} ({n})",
    "{name}*{n}",
    "{name} - {n} шт",
    "{n} отряда {name}",
    "{name} {n}х{cost}",
    "{name} {n}*{cost}={sum}",
    "{name} х{n} по {cost}",
    "{name} ×{n} — {sum} очков",
]
BARE = ["{name} {n}", "{n} {name}", "{name} {n} {sum}", "{name}: {n}", "{n} {name} ({sum})"]
SINGLE = ["{name}", "{name} {cost}", "{name} - {cost}", "{cost} {name}"]
LEADS = ["", "- ", "[*]", "и еще ", "я беру ", "у меня ", "{place}. ", "{place}) ", "{place}."]
LINES = ["\n", "\r\n\r\n", "\n[03.11.2026 19:42] Игрок: "]
SEPARATORS = [*LINES, ", ", "; ", " + ", " и ", ". ", " "]
HEADINGS = [
    "Полярис, редакция {edition}, {limit} очков\n",
    "Мой ростер на {limit}, {edition}:\n",
    "Привет! Играю за Полярис {limit} ({edition}) - ",
]


@st.composite
def lists(draw, styles, leads, separators):
    """Its text, its items and its limit."""
    edition = draw(st.sampled_from(["2005", "2025"]))
    picks = st.builds(Item, st.sampled_from(bundle().cards(edition)), st.integers(1, 9))
    items = draw(st.lists(picks | picks.map(lambda x: x._replace(count=1)), min_size=1, max_size=6))
    limit = draw(st.integers(30, 60)) * 100
    figure = draw(st.sampled_from([str(limit), f"{limit:,}", f"{limit:,}".replace(",", " ")]))
    lead, separator = draw(st.sampled_from(leads)), draw(st.sampled_from(separators))
    pieces = []
    for place, (card, n) in enumerate(items, 1):
        cost = EDITIONS[edition].cost(Entry(id="", statlist=card)).value
        # “Хирдманы 2 3” would be beyond anybody, so a name's own digit gets a plain count.
        is_odd = re.search(r"\d$|Х»$", card.name.ru)
        plain = COUNTED[:4] if is_odd else styles + SINGLE * (n == 1)
        name = draw(st.sampled_from([card.name.ru, card.name.ru.lower(), card.name.en]))
        style = lead + draw(st.sampled_from(plain))
        pieces.append(style.format(name=name, n=n, cost=cost, sum=cost * n, place=place))
    heading = draw(st.sampled_from(HEADINGS)).format(edition=edition, limit=figure)
    return heading + separator.join(pieces), items, limit


def written(items):
    return [(item.card.id, item.count) for item in items]


@settings(max_examples=150)
@given(lists(COUNTED, LEADS[:6], SEPARATORS[:-1]))
def test_plain_counts_are_read_with_no_question(drawn):
    text, items, limit = drawn
    found = read(text)
    assert [(x.taken and x.taken.key, x.count) for x in found.readings] == written(items)
    assert (found.armies[0].budget, found.notes, found.stated_total) == (limit, (), None)


@settings(max_examples=300)
@given(lists(COUNTED + BARE * 2, LEADS, SEPARATORS))
def test_what_is_offered_as_certain_is_what_was_written(drawn):
    text, items, _limit = drawn
    for reading, (slug, count) in zip(read(text).readings, written(items), strict=True):
        assert slug in [each.key for each in reading.candidates]
        assert count in (reading.counts or [reading.count])


@settings(max_examples=200)
@given(lists(COUNTED + BARE, LEADS, SEPARATORS), st.sampled_from([11, 37, 437]), st.data())
def test_no_number_is_dropped_unseen(drawn, stray, data):
    text = drawn[0].replace("[03.11.2026 19:42] Игрок: ", "")
    at = data.draw(st.sampled_from([x.start() for x in re.finditer(r"\s|$", text)]))
    around = data.draw(st.sampled_from([" {}", "\n{}\n", ", {},", " ({})"]))
    found = read(text[:at] + around.format(stray) + text[at:])
    shown = [*found.notes, *found.talk, *(x.stated_total for x in found.lists)]
    shown += [(army.budget, army.name) for army in found.armies]
    shown += [(x.count, x.counts, x.stated, x.taken or x.typed) for x in found.readings]
    assert str(stray) in str(shown)
