"""Helps a module or class keep the names that a release gave it. Each use warns its caller."""

import inspect
import sys
import warnings
from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar


def warn(old: str, advice: str) -> None:
    """The warning goes to whoever called, or imported, the code that calls this."""
    # `dataclasses.replace` may stand between. From Python 3.12, `skip_file_prefixes` says this.
    frame, level = inspect.currentframe(), 1
    while frame and (level < 3 or frame.f_globals.get("__name__") == "dataclasses"):
        frame, level = frame.f_back, level + 1
    warnings.warn(f"{old} is deprecated: {advice}.", DeprecationWarning, level)


def former_names(module: str, moved_to: str = "", **names: str) -> Callable[[str], Any]:
    """A module's `__getattr__`: each old name with today's dotted path, or the module's new home.

    Where a module still has names of its own, assign it under `if not TYPE_CHECKING`, or mypy
    would accept any name from it.
    """

    def find(name: str) -> Any:
        moved = _public(resolve_name(moved_to)) if moved_to else []
        paths = {each: f"{moved_to}.{each}" for each in moved} | names
        if name == "__all__":  # for `import *`
            return [*_public(sys.modules[module]), *paths]
        if name not in paths:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        warn(f"{module}.{name}", f"use {paths[name]}")
        return resolve_name(":".join(paths[name].rsplit(".", 1)))

    return find


def _public(module: ModuleType) -> list[str]:
    return [name for name in dir(module) if not name.startswith("_")]


class FormerAttribute:
    """The old name of a field or a method."""

    def __init__(self, today: str) -> None:
        self.today = today

    def __set_name__(self, owner: type, name: str) -> None:
        self.old = f"{owner.__module__}.{owner.__name__}.{name}"

    def __get__(self, instance: object, owner: type) -> Any:
        warn(self.old, f"use {self.today}")
        return (
            getattr(owner, self.today, self) if instance is None else getattr(instance, self.today)
        )


class FormerKeywords:
    """Listed before a dataclass among the bases, it lets the constructor take old keywords.

    An `InitVar` cannot: `dataclasses.replace` would pass it the old value beside the new one.
    """

    _former_keywords: ClassVar[Mapping[str, str]]  # old: new

    if not TYPE_CHECKING:  # so that mypy checks calls against the dataclass

        def __init__(self, *args: Any, **keywords: Any) -> None:
            for old, new in self._former_keywords.items():
                if old in keywords:
                    warn(f"{type(self).__module__}.{type(self).__name__}({old}=)", f"use {new}")
                    keywords[new] = keywords.pop(old)
            super().__init__(*args, **keywords)
