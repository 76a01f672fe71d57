"""Old names still work, and tell the program that uses them what to use instead."""

import subprocess
import sys
from dataclasses import FrozenInstanceError, replace
from importlib import import_module

import pytest

from rules.battle.state import BattleState
from rules.battle.table import Table
from rules.crew import CrewNeed, Seat, assign
from rules.editions import DEFAULT_EDITION
from rules.evaluation import evaluate
from rules.lines import CrewSeat
from tests.helpers import army
from tests.servers import ROOT

MODULES = {
    "printing.card": "card",
    "battle.board": "battle.state",
    "edition2005.play.crews": "rulebook.play.crews",
    "edition2005.play.pieces": "rulebook.play.pieces",
    "edition2005.play.turns": "rulebook.play.turns",
}

# The old place: today's.
NAMES = {
    "battle.board:Board": "battle.state:BattleState",
    "battle.board:SIDES": "battle.ids:SIDES",
    "battle.common:about": "battle.common:only_for",
    "battle.play:Play": "battle.play:BattleRules",
    "battle.table:Pause": "battle.table:NeedsInput",
    "comparison:Table": "comparison:ThreatTable",
    "crew:Berths": "crew:CrewNeed",
    "crew:Hand": "crew:CrewCandidate",
    "edition2002.crew:berths": "edition2002.crew:crew_need",
    "edition2002.crew:hands": "edition2002.crew:candidates",
    "edition2005.crew:berths": "rulebook.crew:crew_need",
    "edition2005.crew:hands": "rulebook.crew:candidates",
    "edition2005.play.turns:advise_against_melee": "rulebook.play.turns:object_if_in_melee",
    "edition2005.play.harm:mend": "rulebook.play.hulls:mend",
    "edition2005.play.harm:set_dead": "rulebook.play.hulls:set_dead",
    "edition2005.play.harm:set_hull": "rulebook.play.hulls:set_hull",
    "edition2005.play.shooting:forecast": "rulebook.play.attacks:forecast",
    "edition2005.play.status:standing": "rulebook.play.status:standing",
    "edition2005.play.status:worth": "rulebook.play.status:worth",
    "lines:Post": "lines:CrewSeat",
}


def run(source, **names):
    """Runs it as a program would, which must be warned once, at its own line."""
    with pytest.deprecated_call(match=r"^rules\..* is deprecated: ") as caught:
        exec(compile(source, "program.py", "exec"), names)
    assert [warning.filename for warning in caught] == ["program.py"]
    return names


@pytest.mark.parametrize(("old", "new"), NAMES.items())
def test_an_old_name_is_todays_thing(old, new):
    (module, name), (home, today) = old.split(":"), new.split(":")
    found = run(f"from rules.{module} import {name}")[name]
    assert found is getattr(import_module(f"rules.{home}"), today)


@pytest.mark.parametrize(("old", "new"), MODULES.items())
def test_an_old_module_has_the_names_of_todays(old, new):
    for name, value in vars(import_module(f"rules.{new}")).items():
        if getattr(value, "__module__", "") == f"rules.{new}" and not name.startswith("_"):
            assert run(f"from rules.{old} import {name}")[name] is value


@pytest.mark.parametrize("module", ["rules.crew", "rules.battle.board"])
def test_a_name_that_never_was_cannot_be_imported(module):
    with pytest.raises(ImportError, match="Nonsense"):
        exec(f"from {module} import Nonsense")


def test_importing_everything_brings_the_old_names():
    names = {}
    with pytest.deprecated_call():
        exec("from rules.crew import *; from rules.battle.board import *", names)
    assert (names["Seat"], names["Berths"], names["Board"]) == (Seat, CrewNeed, BattleState)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Seat(hand=pilot)", "Seat(pilot)"),
        ("Seat(pilot).hand", "pilot"),
        ("replace(Seat(pilot), hand=None)", "Seat()"),
        (
            "CrewSeat('Pilot', hand=pilot, picked=False, squad='')",
            "CrewSeat('Pilot', pilot, 0, '')",
        ),
        ("vehicle.seats[0].hand", "pilot"),
        ("vehicle.posts", "vehicle.seats"),
        ("vehicle.berths", "vehicle.crew_need"),
        ("squad.hands", "squad.candidates"),
        ("replace(vehicle, berths=CrewNeed(2, 1))", "replace(vehicle, crew_need=CrewNeed(2, 1))"),
        ("replace(vehicle, posts=()).seats", "()"),
        ("replace(squad, hands=()).candidates", "()"),
        ("edition.hands", "edition.candidates"),
        ("edition.berths", "edition.crew_need"),
        ("replace(edition, hands=len).candidates", "len"),
        ("replace(edition, berths=len).crew_need", "len"),
        ("board.hand('a1.1')", "squad.candidates[0]"),
        ("Table.advise", "Table.object_if"),
        ("assign(entries, hands=squad.candidates, berths=needs)", "{'e2': (Seat(pilot),)}"),
        ("assign(entries, squad.candidates, berths=needs)", "{'e2': (Seat(pilot),)}"),
    ],
)
def test_an_old_keyword_or_attribute_does_what_todays_does(old, new):
    result = evaluate(army("tribunators", "raptor"))
    squad, vehicle = result.lines
    names = {each.__name__: each for each in (CrewNeed, CrewSeat, Seat, Table, assign, replace)}
    names |= {
        "board": BattleState({"a": result}, {}),
        "edition": result.edition,
        "entries": result.army.entries,
        "needs": {line.entry.id: line.crew_need for line in result.lines},
        "pilot": vehicle.seats[0].occupant,
        "squad": squad,
        "vehicle": vehicle,
    }
    assert run(f"found = {old}", **names)["found"] == eval(new, names)


def test_a_class_with_old_keywords_is_still_a_frozen_value():
    assert (repr(Seat()), len({Seat(), Seat()})) == ("Seat(occupant=None, picked=False)", 1)
    with pytest.raises(FrozenInstanceError):
        Seat().picked = True


def test_assign_needs_its_arguments_under_one_name_or_the_other():
    with pytest.raises(TypeError, match="candidates and crew_need"):
        assign([], [])


def test_the_module_that_installed_old_names_still_imports(monkeypatch):
    monkeypatch.delitem(sys.modules, "rules.released", raising=False)
    assert run("from rules.released import install; found = install()")["found"] is None


def test_remembering_still_gives_an_edition_and_a_keyed_value(monkeypatch):
    monkeypatch.delitem(sys.modules, "rules.remembering", raising=False)
    names = run("from rules.remembering import Keyed, remembering")
    assert names["remembering"](DEFAULT_EDITION) is DEFAULT_EDITION
    assert {names["Keyed"](1, []): "found"}[names["Keyed"](1, [2])] == "found"


def loaded_by(statement):
    """Our modules in a new interpreter: their keys in `sys.modules`, and their own names."""
    listing = "[print(k, m.__name__) for k, m in sys.modules.items() if k.startswith('rules')]"
    command = [sys.executable, "-Werror", "-c", f"import sys; {statement}; {listing}"]
    output = subprocess.check_output(command, cwd=ROOT, text=True)
    return dict(map(str.split, output.splitlines()))


def test_importing_one_module_loads_only_what_it_needs():
    assert set(loaded_by("import rules.dice")) == {
        "rules",
        "rules.dice",
        "rules.limits",
        "rules.text",
    }


def test_importing_the_rules_puts_no_module_under_another_name():
    loaded = loaded_by("import rules.evaluation, rules.battle.board")
    assert list(loaded) == list(loaded.values())
