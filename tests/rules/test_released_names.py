"""Whatever a release let a program import from `rules` is still there, and takes the same calls."""

import inspect
from importlib import import_module
from types import ModuleType

import pytest

from tests.rules import interface

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")
SIGNATURES = interface.released("signatures-*.json")
NAMES = interface.released("rules-*.json")  # these do not say which parameters were optional


@pytest.mark.parametrize("name", sorted({*SIGNATURES, *NAMES}))
def test_a_released_module_keeps_its_names_and_takes_the_same_calls(name):
    module = import_module(name)
    spellings = [*SIGNATURES[name], *(each.partition("(")[0] for each in NAMES[name])]
    assert {each: why for each in spellings if (why := interface.break_in(module, each))} == {}


def test_every_call_in_the_lists_of_names_has_its_signature():
    def calls(spellings):
        return {(m, s.partition("(")[0]) for m in spellings for s in spellings[m] if "(" in s}

    assert calls(NAMES) - calls(SIGNATURES) == set()


def module_of(source):
    module = ModuleType("rules.sample")
    exec(f"from dataclasses import KW_ONLY, dataclass\n{source}", vars(module))
    return module


def breaks(monkeypatch, before, after):
    """What the guard says once `before` has been released and then changed to `after`."""
    monkeypatch.setattr(inspect, "getsource", lambda module: "from _ import KW_ONLY, dataclass")
    spellings, today = list(interface.spellings(module_of(before))), module_of(after)
    return [why for each in spellings if (why := interface.break_in(today, each))]


CALLABLES = [
    "def roll({}): ...",
    "class Die:\n    def roll(self, {}): ...",
    "class Die:\n    @classmethod\n    def roll(cls, {}): ...",
    "class Die:\n    def __init__(self, {}): ...",
]
MISSING = "missing a required"


@pytest.mark.parametrize("source", CALLABLES)
@pytest.mark.parametrize(
    ("before", "after", "why"),
    [
        ("a", "a, new", MISSING),
        ("a", "a, *, new", MISSING),
        ("a, b=1", "a, b", MISSING),
        ("*, a=1", "*, a", MISSING),
        ("a, b=1", "a", "unexpected keyword"),
        ("a=1", "b=1", "unexpected keyword"),
        ("a, b", "b, a", "has moved"),
        ("a, b=1", "a, new=1, b=1", "has moved"),
        ("a, b", "a, *, b", "too many positional"),
        ("a", "a, /", "positional"),
        ("a, *rest", "a", "no further arguments"),
    ],
)
def test_the_guard_refuses_a_signature_that_breaks_a_call(monkeypatch, source, before, after, why):
    [found] = breaks(monkeypatch, source.format(before), source.format(after))
    assert why in found


@pytest.mark.parametrize("source", CALLABLES)
@pytest.mark.parametrize(
    ("before", "after"),
    [("a", "a, new=1"), ("a", "a, *, new=1"), ("a", "a=1"), ("*, a, b", "b, a"), ("a, /", "b, /")],
)
def test_the_guard_allows_a_signature_that_takes_more(monkeypatch, source, before, after):
    assert breaks(monkeypatch, source.format(before), source.format(after)) == []


@pytest.mark.parametrize(
    "source",
    [
        "@dataclass\nclass Die:\n    {}",
        "from rules._deprecation import FormerKeywords as _Former\n"
        "@dataclass\nclass _Fields:\n    {}\n"
        "class Die(_Former, _Fields):\n    _former_keywords = dict(sides='faces')",
    ],
)
@pytest.mark.parametrize(
    ("before", "after", "why"),
    [
        ("faces: int", "faces: int; new: int", MISSING),
        ("faces: int", "faces: int; _: KW_ONLY; new: int", MISSING),
        ("faces: int = 6", "faces: int", MISSING),
        ("faces: int; count: int = 1", "faces: int", "gone"),
    ],
)
def test_the_guard_refuses_fields_that_break_a_constructor(monkeypatch, source, before, after, why):
    assert why in " ".join(breaks(monkeypatch, source.format(before), source.format(after)))


@pytest.mark.parametrize(
    ("before", "after", "why"),
    [
        ("FACES = 6", "", "it is gone"),
        ("def roll(): ...", "", "it is gone"),
        ("class Die:\n    def roll(self): ...", "class Die: ...", "it is gone"),
        ("class Die:\n    faces = property(id)", "class Die: ...", "it is gone"),
        ("class Die:\n    faces: int", "class Die: ...", "it is gone"),
        ("class Die:\n    def roll(self): ...", "class Die:\n    roll = 1", "it cannot be called"),
    ],
)
def test_the_guard_refuses_a_name_that_vanished(monkeypatch, before, after, why):
    assert breaks(monkeypatch, before, after) == [why]
