"""Whatever a release let a program import from `rules` is still there, with its parameters."""

import inspect
import json
from collections import defaultdict
from dataclasses import replace
from importlib import import_module

import pytest

from rules.released import KEYWORDS
from tests.helpers import army
from tests.servers import ROOT

RELEASED = defaultdict(list)  # each file holds the names that its release added
for file in sorted((ROOT / "tests" / "released").glob("rules-*.json")):
    for module, names in json.loads(file.read_text()).items():
        RELEASED[module] += names


def is_kept(module, spelling):
    dotted, call, parameters = spelling.removesuffix(")").partition("(")
    name, _, member = dotted.partition(".")
    found = getattr(module, name, None)
    if member and not hasattr(found, member):
        return any(member in inspect.get_annotations(base) for base in found.__mro__)
    if not call or found is None:
        return found is not None
    signature = inspect.signature(getattr(found, member) if member else found)
    today = [p.name for p in signature.parameters.values() if p.kind is not p.VAR_POSITIONAL]
    released = parameters.split(", ") if parameters else []
    renamed = KEYWORDS.get(f"{module.__name__.removeprefix('rules.')}:{name}", {})
    released = [renamed.get(each, each) for each in released]
    return [each for each in today if each != "self"][: len(released)] == released


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_keeps_its_names(module):
    today = import_module(module)
    assert [name for name in RELEASED[module] if not is_kept(today, name)] == []


def test_a_program_written_against_the_first_release_still_runs():
    from rules.battle.board import Board

    from rules.crew import Berths, Hand, Seat, assign
    from rules.edition2005.crew import berths, hands
    from rules.evaluation import evaluate

    result = evaluate(army("tribunators", "raptor"))
    squad, vehicle = result.lines
    pilot = vehicle.posts[0].hand

    assert isinstance(pilot, Hand)
    assert Board({"a": result}, {}).hand(f"a1.{pilot.trooper}") == pilot
    assert replace(vehicle, berths=Berths(2, 1)).crew_need.count == 2
    seats = assign(
        result.army.entries,
        hands=hands(squad.entry),
        berths={entry.id: berths(entry) for entry in result.army.entries},
    )
    assert seats == {"e2": (Seat(hand=pilot),)}
