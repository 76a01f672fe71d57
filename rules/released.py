"""Deprecated: each module keeps its own former names, so there are none to put back."""

from rules._deprecation import warn

warn(__name__, "former names work without it")

MODULES: dict[str, str] = {}
NAMES: dict[str, str] = {}
MEMBERS: dict[str, dict[str, str]] = {}
KEYWORDS: dict[str, dict[str, str]] = {}


def install() -> None:
    """There is nothing to install."""
