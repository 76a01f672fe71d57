from dataclasses import replace
from functools import cache
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.formats.bundled import bundle
from rules.army import Entry, Pick
from rules.evaluation import evaluate
from rules.lines import lone_line
from rules.statlist import Kind
from tests.helpers import army, card


def altered(statlist, **figures):
    return replace(statlist, figures=replace(statlist.figures, **figures))


@st.composite
def small_armies(draw):
    ranks = st.integers(0, 3)
    if draw(st.booleans()):
        edition, squad = "2005", card("tribunators")
        row = squad.figures.troopers[0]
        rows = [replace(row, rank=rank) for rank in draw(st.lists(ranks, min_size=1, max_size=6))]
        machine = st.builds(altered, st.sampled_from([card("raptor"), card("mortar")]), rank=ranks)
    else:
        edition, squad = "2002", card("light-assault-clone-infantry", "2002")
        rows = squad.figures.troopers[: draw(st.integers(1, 6))]
        machine = st.just(card("robotech-1", "2002")) | st.builds(
            altered, st.just(card("mortar", "2002")), firing_crew=st.integers(1, 3)
        )
    crew = st.just(()) | st.just(()) | st.integers(1, len(rows)).map(lambda n: (Pick("e1", n),))
    machines = draw(st.lists(st.tuples(machine, st.fixed_dictionaries({"crew": crew})), max_size=6))
    return army(altered(squad, troopers=tuple(rows)), *machines, edition=edition)


def brute_force_best(result):
    """(vehicles piloted, guns fully crewed), by trying every way to fill the open seats."""
    machines = result.lines[1:]
    picked = {pick.trooper for line in machines for pick in line.entry.crew}

    @cache
    def best(index, free):
        if index == len(machines):
            return (0, 0)
        line = machines[index]
        able = [hand for hand in free if hand.rank >= line.crew_need.rank]
        vehicle = line.entry.kind is Kind.VEHICLE
        outcomes = [best(index + 1, free)]
        for crew in combinations(able, line.crew_need.count - len(line.entry.crew)):
            vehicles, guns = best(index + 1, free - set(crew))
            outcomes.append((vehicles + vehicle, guns + (not vehicle)))
        return max(outcomes)

    return best(0, frozenset(h for h in result.lines[0].candidates if h.trooper not in picked))


def crewed(result):
    full = [x.entry.kind for x in result.lines if x.seats and all(p.occupant for p in x.seats)]
    return full.count(Kind.VEHICLE), full.count(Kind.GUN)


@settings(max_examples=400)
@given(small_armies())
def test_automatic_crew_equals_the_brute_force_best(small):
    result = evaluate(small)
    assert crewed(result) == brute_force_best(result)
    seats = [(line, post) for line in result.lines for post in line.seats if post.occupant]
    for line, post in seats:
        if not post.picked:
            assert post.occupant.rank >= line.crew_need.rank
            assert [other.occupant for _, other in seats].count(post.occupant) == 1


@given(small_armies(), st.data())
def test_the_forecast_of_a_crew_comes_true(small, data):
    vehicles = [c for c in bundle().cards(small.edition) if c.kind is Kind.VEHICLE]
    entry = Entry(id="new", statlist=data.draw(st.sampled_from(vehicles)))
    before, after = evaluate(small), evaluate(replace(small, entries=(*small.entries, entry)))
    forecast = before.can_crew(lone_line(before.edition, entry))
    assert forecast == (crewed(after)[0] > crewed(before)[0])


def test_the_lowest_rank_then_the_unarmed_are_preferred():
    result = evaluate(army("tribunators", "light-assault-clone-infantry", "locust"))
    assert result.lines[2].seats[0].who == "Light Assault Clone Infantry, trooper 2"


def test_a_pick_lapses_when_its_trooper_leaves():
    result = evaluate(army("tribunators", ("locust", {"crew": (Pick("gone", 1),)})))
    [post] = result.lines[1].seats
    assert (post.picked, post.occupant.entry, result.legal) == (False, "e1", True)
