from dataclasses import replace
from decimal import Decimal

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.formats import roster_json
from armybuilder.formats.bundled import bundle
from rules.army import Pick
from rules.edition2002.costs import move_cost
from rules.editions import EDITIONS
from rules.evaluation import evaluate
from tests.helpers import army, cases

CLONES = "light-assault-clone-infantry"


@pytest.mark.parametrize("case", cases("rosters.json"), ids=lambda case: case["roster"]["name"])
def test_worked_roster(case):
    result = evaluate(roster_json.read(case["roster"]))
    assert {
        "total": result.total,
        "legal": result.legal,
        "problems": sorted(problem.code for problem in result.problems),
    } == case["expect"]


@given(st.data(), st.sampled_from(list(EDITIONS)))
def test_order_never_changes_the_total_or_the_problems(data, edition):
    units = st.sampled_from(bundle().cards(edition))
    if EDITIONS[edition].has_plates:
        units |= st.integers(1, 999).map(lambda plates: (None, {"plates": plates}))
    first = army(*data.draw(st.lists(units, max_size=14)), edition=edition, budget=Decimal(300))
    second = replace(first, entries=tuple(data.draw(st.permutations(first.entries))))
    one, other = evaluate(first), evaluate(second)
    assert one.total == other.total
    assert sorted(p.code for p in one.problems) == sorted(p.code for p in other.problems)


def test_2002_sums_are_shown():
    units = [CLONES, ("robotech-1", {"equipment": (7,)}), (None, {"plates": 5})]
    assert [line.cost.working for line in evaluate(army(*units, edition="2002")).lines] == [
        "6 troopers + rank 1 = 7",
        "rank 8 + equipment 1 = 9",
        "5 plates × ½ = 2.5",
    ]


@pytest.mark.parametrize(
    ("plates", "sum_"),
    [(1, "1 бронит × ½ = 0,5"), (3, "3 бронита × ½ = 1,5"), (11, "11 бронитов × ½ = 5,5")],
)
def test_russian_has_real_plurals_and_a_decimal_comma(plates, sum_):
    with translation.override("ru"):
        result = evaluate(army((None, {"plates": plates}), edition="2002"))
    assert result.lines[0].cost.working == sum_


def test_action_points_round_the_rating_down():
    result = evaluate(army(CLONES, (None, {"plates": 5}), edition="2002"))
    assert [fact.value for fact in result.facts] == ["D12 + 9"]


def test_moving_costs_more_at_each_doubling():
    assert [move_cost(n) for n in (1, 2, 3, 6, 7, 14, 15, 30)] == [1, 1, 2, 2, 3, 3, 4, 4]


def test_a_pilot_does_not_move_with_his_squad():
    result = evaluate(army((CLONES, {"troopers": (1, 2, 3)}), "robotech-1", edition="2002"))
    assert result.edition.line_facts(result.lines[0])[0].value == "1"


def test_only_identical_units_are_numbered():
    result = evaluate(army("raptor", "locust", "raptor"))
    assert [line.label for line in result.lines] == ["Raptor #1", "Locust", "Raptor #2"]


def test_a_problem_says_what_to_do():
    [problem] = evaluate(army("heavy-clone-infantry", "thunder")).problems
    assert (problem.message, problem.entry) == ("Thunder needs a pilot of rank 3.", "e2")


def test_an_empty_2002_vehicle_is_only_a_warning():
    result = evaluate(army((CLONES, {"troopers": (1,)}), *["robotech-1"] * 2, edition="2002"))
    assert [(p.code, p.severity) for p in result.problems] == [("no-pilot", "warning")]


def test_each_further_seat_is_double_booked():
    picked = ("raptor", {"crew": (Pick("e1", 1),)})
    problems = evaluate(army("tribunators", picked, picked, picked)).problems
    assert [(p.code, p.entry) for p in problems] == [("double-booked", e) for e in ("e3", "e4")]


@pytest.mark.parametrize(
    ("faction", "unit", "allowed"),
    [
        ("polaris", "reapers", True),
        ("polaris", "cybertank", True),
        ("polaris", "mdb-15", False),
        ("mercenaries", "mdb-15", True),
        ("mercenaries", "tribunators", False),
    ],
)
def test_who_may_field_what(faction, unit, allowed):
    codes = [problem.code for problem in evaluate(army(unit, faction=faction)).problems]
    assert ("enemy-faction" not in codes) is allowed
