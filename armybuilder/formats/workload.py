"""How many rows a collection would write, which decides how long it holds the database."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules import limits


@dataclass
class Workload:
    """Counts items that nothing has checked yet."""

    items: int = 0
    entries: int = 0
    cards: set[int] = field(default_factory=set)
    packs: set[str] = field(default_factory=set)

    def add(self, section: str, item: Mapping[str, Any]) -> None:
        self.items += 1 + sum(len(_list(item, key)) for key in ("entrants", "members"))
        self.entries += sum(len(_list(item, key)) for key in ("entries", "events", "games"))
        if section == "packs":
            name = str(item.get("id") or self.items)
            self.packs |= {name, *(f"{name}/{n}" for n in range(len(_list(item, "factions"))))}
        for card in _list(item, "cards") if section in ("packs", "rosters") else ():
            self.cards.add(hash(repr(card)))
            if section == "rosters" and isinstance(card, dict):
                self.packs |= {str(card.get("pack")), repr(card.get("faction"))}

    @property
    def is_too_much(self) -> bool:
        """One item is within limits of its own."""
        return self.items > 1 and (
            self.items > limits.COLLECTION_ITEMS
            or self.entries > limits.COLLECTION_ENTRIES
            or len(self.cards) > limits.COLLECTION_CARDS
            or len(self.packs) > limits.COLLECTION_PACKS
        )


def _list(item: Mapping[str, Any], key: str) -> list[Any]:
    return found if isinstance(found := item.get(key), list) else []
