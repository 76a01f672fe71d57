"""Which of our editions a file's cards belong to."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from armybuilder.formats.results import Defaults

TEHNOLOG, STAR_SYSTEM = "2005", "2025"
_SOURCES = {"tehnolog": TEHNOLOG, "star_system": STAR_SYSTEM}
# The app's ids of the factions that only Star System has, and ours.
ALLIED_FACTIONS = {"rutenia": "ruthenia", "dead_fleet": "dead-fleet", "snow_wolves": "snow-wolves"}


def edition_of(sources: Iterable[str], factions: Iterable[str], defaults: Defaults) -> str:
    """By the source that the file names; failing that, by the player's word or its factions."""
    for source in sources:
        if source in _SOURCES:
            return _SOURCES[source]
    if defaults.edition and defaults.edition in _SOURCES.values():
        return defaults.edition
    return TEHNOLOG if ALLIED_FACTIONS.keys().isdisjoint(factions) else STAR_SYSTEM


@cache
def star_system_ids() -> dict[str, str]:
    """The app's id for each of our cards, by slug."""
    return dict(json.loads(Path(__file__).with_name("star_system_ids.json").read_bytes()))
