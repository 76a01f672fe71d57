from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import combinations_with_replacement
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.formats.bundled import bundle
from rules import limits
from rules.army import Entry, Pick
from rules.completion import complete, drafts, exact, extended, is_finished
from rules.evaluation import evaluate
from rules.statlist import Kind
from tests.helpers import army, card


def catalogue(edition):
    return [cards[-1] for (key, _), cards in bundle().revisions.items() if key == edition]


def altered(slug, name, **figures):
    original = card(slug)
    return replace(original, id=name, faction=None, figures=replace(original.figures, **figures))


def squad(name, cost, ranks):
    trooper = card("tribunators").figures.troopers[0]
    troopers = tuple(replace(trooper, rank=rank) for rank in ranks)
    return altered("tribunators", name, cost=cost, troopers=troopers)


@st.composite
def invented_cards(draw):
    cost, rank = st.integers(0, 9), st.integers(0, 3)
    ranks = st.lists(rank, min_size=1, max_size=2)
    return [
        *(squad(name, draw(cost), draw(ranks)) for name in "ab"),
        *(altered("raptor", name, cost=draw(cost), rank=draw(rank)) for name in "cd"),
        altered("mortar", "e", cost=draw(cost), rank=draw(rank)),
    ]


def every_way(statlist):
    plain = Entry(id="", statlist=statlist)
    if statlist.edition == "2005" or statlist.kind is Kind.GUN:
        return [plain]
    if statlist.kind is Kind.SQUAD:
        return [replace(plain, troopers=plain.fielded[: n + 1]) for n in range(statlist.size)]
    fits = [{*plain.mounted} ^ {n + 1} for n in range(len(statlist.arsenal))]
    return [plain, *(replace(plain, equipment=tuple(fit)) for fit in fits)]


def within(owned, start, added):
    used = Counter(e.statlist.ref for e in (*start.entries, *added) if e.statlist)
    refs = [e.statlist.ref for e in added if e.statlist]
    return owned is None or all(used[ref] <= owned.get(ref, 0) for ref in refs)


def brute_force(start, cards, owned, room):
    ways, before = [way for each in cards for way in every_way(each)], evaluate(start)
    if start.edition == "2002" and owned is None:
        ways += [Entry(id="", plates=n + 1) for n in range(int(before.left * 2))]
    results = (
        extended(start, added)
        for size in range(1, room + 1)
        for added in combinations_with_replacement(ways, size)
        if within(owned, start, added)
    )
    lefts = [result.left for result in results if is_finished(result)]
    return min((x for x in lefts if x < before.left or not is_finished(before)), default=None)


def check(data, edition, cards, most_left, most_room):
    start = army(*data.draw(st.lists(st.sampled_from(cards), max_size=3)), edition=edition)
    if start.entries and data.draw(st.booleans()):
        picked = replace(start.entries[-1], crew=(Pick("e1", 1),))
        start = replace(start, entries=(*start.entries[:-1], picked))
    left = Decimal(data.draw(st.integers(0, most_left * 4))) / 4
    start = replace(start, budget=evaluate(start).total + left)
    counts = st.fixed_dictionaries({each.ref: st.integers(0, 3) for each in cards})
    owned, room = data.draw(st.none() | counts), data.draw(st.integers(1, most_room))
    best = brute_force(start, cards, owned, room)
    # Without drafts, the exhaustive search has to find the answer alone.
    for sketch in (drafts.sketch, lambda *_: []):
        with (
            patch.object(limits, "ENTRIES", len(start.entries) + room),
            patch.object(drafts, "sketch", sketch),
        ):
            outcome = complete(evaluate(start), cards, owned)
        assert outcome.proven
        assert next((each.result.left for each in outcome.completions), None) == best
        assert bool(outcome.reasons) == (best is None)
        for each in outcome.completions:
            assert is_finished(each.result)
            assert len(each.added) <= room
            assert within(owned, start, [option.entry for option in each.added])


@settings(max_examples=150)
@given(st.data(), invented_cards())
def test_the_first_2005_offer_matches_brute_force(data, cards):
    check(data, "2005", cards, most_left=30, most_room=5)


@given(st.data())
def test_the_first_2002_offer_matches_brute_force(data):
    kinds = [[each for each in catalogue("2002") if each.kind is kind] for kind in Kind]
    check(data, "2002", [data.draw(st.sampled_from(each)) for each in kinds], 14, most_room=2)


@pytest.mark.parametrize("faction", ["polaris", "protectorate"])
@pytest.mark.parametrize(("edition", "budget"), [("2005", 500), ("2005", 2000), ("2002", 40.5)])
def test_offers_differ_and_are_sensible(edition, budget, faction):
    start = army(edition=edition, faction=faction, budget=Decimal(budget))
    offers = complete(evaluate(start), catalogue(edition)).completions
    assert len({tuple(option.ref for option in each.added) for each in offers}) == 3
    assert offers[0].result.left == 0
    assert any(option.kind is Kind.VEHICLE for option in offers[0].added)
    for each in offers:
        assert not each.result.problems
        assert max(Counter(option.ref for option in each.added).values()) <= 4


@pytest.mark.parametrize(
    ("units", "budget", "owned", "reason"),
    [
        ([], None, None, "no budget"),
        (["tribunators"], 1, None, "Over budget"),
        (["tribunators", "raptor"], 200, None, "nothing left"),
        (["tribunators", "raptor"], 201, None, "can be added"),
        ([], 5, None, "more troopers"),
        (["raptor"], 500, {"raptor": 2}, "pilots of rank"),
        ([], limits.BUDGET, None, "Lower the budget"),
        (["tribunators"] * limits.ENTRIES, limits.BUDGET, None, "at most 500"),
    ],
)
def test_it_says_why_there_is_no_offer(units, budget, owned, reason):
    start = army(*units, budget=budget and Decimal(budget))
    outcome = complete(evaluate(start), catalogue("2005"), owned)
    assert not outcome.completions
    assert reason in outcome.reasons[0]


def test_a_search_cut_short_does_not_claim_the_optimum(monkeypatch):
    monkeypatch.setattr(exact, "MOST_WORK", 0)
    cards = [squad("a", 1, [1]), altered("raptor", "b", cost=5, rank=1)]
    outcome = complete(evaluate(army(budget=Decimal(50))), cards, {"a": 1, "b": 5})
    assert (outcome.proven, outcome.completions[0].result.total) == (False, 6)
