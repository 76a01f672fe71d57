"""The public names in `rules`, with their signatures, and whether they are kept.

`uv run python -m tests.rules.interface` prints those that no file in tests/released/ has yet.
"""

import ast
import inspect
import json
import pkgutil
from collections import defaultdict
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path

RELEASES = Path(__file__).parents[1] / "released"
# Parameters that kept their place under a new name; test_former_names.py passes the old keywords.
RENAMED = {"rules.crew.assign": {"hands": "candidates", "berths": "crew_need"}}


def released(pattern):
    """Spellings by module. Each file holds those that its release added."""
    found = defaultdict(list)
    for file in sorted(RELEASES.glob(pattern)):
        for module, spellings in json.loads(file.read_text()).items():
            found[module] += spellings
    return found


def public_modules():
    walked = pkgutil.walk_packages(import_module("rules").__path__, "rules.")
    return [import_module(each.name) for each in walked if "._" not in each.name]


def spellings(module):
    """Such as `SIDES`, `Seat.picked` and `Seat(occupant=..., picked=...)`."""
    for name in _defined_in(module):
        value = getattr(module, name)
        yield _spelling(name, value)
        if inspect.isclass(value) and _is_ours(value):
            members = _members(filter(_is_ours, value.__mro__))
            for member in sorted(m for m in members if not m.startswith("_")):
                is_field = is_dataclass(value) and member in [f.name for f in fields(value)]
                found = None if is_field else getattr(value, member, None)
                yield _spelling(f"{name}.{member}", found)


def _members(classes):
    return {name for each in classes for name in (*vars(each), *inspect.get_annotations(each))}


def _defined_in(module):
    """Not what it imports for its own use."""
    tree = ast.parse(inspect.getsource(module))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    borrowed = {a.asname or a.name for node in imports for a in node.names if a.asname != a.name}
    borrowed -= set(vars(module).get("__all__", ()))
    return [
        name
        for name, value in vars(module).items()
        if not (name.startswith("_") or name in borrowed or inspect.ismodule(value))
    ]


def _is_ours(value):
    return str(getattr(value, "__module__", "")).partition(".")[0] == "rules"


def _spelling(name, value):
    if inspect.isclass(value):
        has_parameters = _is_ours(value) and not issubclass(value, Enum)
        has_parameters &= is_dataclass(value) or _is_ours(value.__init__)
    else:
        has_parameters = inspect.isroutine(value) and callable(value) and _is_ours(value)
    if not has_parameters:
        return name
    bare = [
        each.replace(annotation=each.empty, default=each.default if _is_required(each) else ...)
        for each in _parameters(value)
    ]
    return name + str(inspect.Signature(bare)).replace("Ellipsis", "...")


def _parameters(value):
    if inspect.isclass(value) and hasattr(value, "_former_keywords"):
        value = value.__bases__[-1]  # the dataclass that it hands its arguments to
    return [each for each in inspect.signature(value).parameters.values() if each.name != "self"]


def _is_required(parameter):
    return parameter.default is parameter.empty


def break_in(module, spelling):
    """Why a program that uses this spelling would now fail, or None."""
    dotted, bracket, parameters = spelling.partition("(")
    name, _, member = dotted.partition(".")
    if not hasattr(module, name):
        return "it is gone"
    found = getattr(module, name)
    if member and member not in _members(found.__mro__):
        return "it is gone"
    if not bracket:
        return None
    found = getattr(found, member, None) if member else found
    if not callable(found):
        return "it cannot be called"
    then = _parameters(eval(f"lambda {parameters.removesuffix(')')}: None"))
    renamed = RENAMED.get(f"{module.__name__}.{dotted}") or getattr(found, "_former_keywords", {})
    return _break_in_calls(then, _parameters(found), renamed)


def _break_in_calls(then, today, renamed):
    """Makes the shortest and the longest calls of old, by place and by name."""
    signature = inspect.Signature(today)
    if {p.kind for p in then if _is_starred(p)} - {p.kind for p in today}:
        return "it takes no further arguments"
    named = [p for p in then if not _is_starred(p)]
    for given in (named, list(filter(_is_required, named))):
        for last_by_place in (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.VAR_POSITIONAL):
            by_place = [renamed.get(p.name, p.name) for p in given if p.kind <= last_by_place]
            by_name = [renamed.get(p.name, p.name) for p in given if p.kind > last_by_place]
            try:
                bound = signature.bind(*by_place, **{name: name for name in by_name})
            except TypeError as error:
                return str(error)
            for p in given:
                name = renamed.get(p.name, p.name)
                if p.kind is not p.POSITIONAL_ONLY and bound.arguments.get(name) != name:
                    return f"{p.name} has moved"
    return None


def _is_starred(parameter):
    return parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)


def unrecorded():
    known = released("signatures-*.json")
    found = {
        module.__name__: [s for s in spellings(module) if s not in known[module.__name__]]
        for module in public_modules()
    }
    return {module: new for module, new in found.items() if new}


if __name__ == "__main__":
    print(json.dumps(unrecorded(), indent=1))
