"""Whatever a release let a program import from `rules` is still there, with its parameters."""

import inspect
import json
from importlib import import_module

import pytest

from tests.servers import ROOT

RELEASED = json.loads((ROOT / "tests" / "released" / "rules-1.json").read_text())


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
    return [each for each in today if each != "self"][: len(released)] == released


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_keeps_its_names(module):
    today = import_module(module)
    assert [name for name in RELEASED[module] if not is_kept(today, name)] == []
