"""What one side of a game brought: a faction, and perhaps its list's units.

It is stored as a tournament's `summary` of a list is, with what the league's format made of it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from armybuilder.formats.card_json import write_faction
from armybuilder.tournaments.models import HandedList
from armybuilder.tournaments.verdicts import Terms
from rules.army import Army
from rules.statlist import Faction
from rules.text import Name, fold


@dataclass(frozen=True)
class Tallied:
    """A faction or a unit. A bundled one is known by its id, and a home-made one by its name."""

    key: tuple[str, str]
    name: Name = field(compare=False)
    color: str = field(default="", compare=False)

    def __str__(self) -> str:
        return str(self.name)

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Tallied":
        name, is_bundled = Name(**stored["name"]), stored["id"] and "/" not in stored["id"]
        key = (stored["id"], "") if is_bundled else ("", fold(name.ru) or name.ru)
        return cls(key, name, stored.get("color", ""))


@dataclass(frozen=True)
class Fielded:
    faction: Tallied
    units: tuple[tuple[Tallied, int], ...]  # each with how many
    total: Decimal | None
    is_illegal: bool
    is_outside: bool  # it has cards that the league does not allow

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Fielded":
        return cls(
            faction=Tallied.of(stored["faction"]),
            units=tuple((Tallied.of(each), each["count"]) for each in stored.get("units", ())),
            total=None if stored.get("total") is None else Decimal(str(stored["total"])),
            is_illegal=stored.get("illegal", False),
            is_outside=stored.get("outside", False),
        )


def of_faction(faction: Faction) -> dict[str, Any]:
    return {"faction": write_faction(faction)}


def of_army(terms: Terms, army: Army) -> dict[str, Any]:
    """Not its name or its notes, which are its player's own."""
    handed = HandedList(**terms.verdict_on(army))
    kept = {name: handed.summary[name] for name in ("faction", "units", "total")}
    return kept | {"illegal": not handed.is_legal, "outside": bool(handed.flagged)}
