"""Gathers one file's custom cards and factions into a pack."""

import json
import re
from collections import Counter
from uuid import NAMESPACE_URL, uuid5

from armybuilder.formats.bronepehota_app.colors import nearest_color
from armybuilder.formats.bronepehota_app.figures import convert
from armybuilder.formats.bronepehota_app.losses import Losses
from armybuilder.formats.bronepehota_app.matching import bundled_twin
from armybuilder.formats.bronepehota_app.shapes import MachineDoc, SquadDoc
from armybuilder.formats.bronepehota_app.sources import ALLIED_FACTIONS, STAR_SYSTEM
from armybuilder.formats.bundled import bundle
from armybuilder.formats.results import CardSet
from rules.statlist import Faction, Figures, Source, Statlist
from rules.text import Name, fold

_NAMESPACE = uuid5(NAMESPACE_URL, "bronepekhota:companion")
_ID_LENGTH = 74  # a card's id holds 80 characters, and a namesake needs a suffix


class Collection:
    def __init__(self, identity: list[str], edition: str, losses: Losses) -> None:
        """Files with the same `identity` give the same pack."""
        self.id = uuid5(_NAMESPACE, json.dumps(identity))
        self._edition, self._losses = edition, losses
        self._factions: dict[str, Faction] = {}
        self._cards: dict[tuple[str, str, str, Figures], Statlist] = {}
        self._ids: set[str] = set()
        self._namesakes: Counter[str] = Counter()

    def faction(self, key: str, name: str = "", color: str = "") -> Faction:
        ours = ALLIED_FACTIONS.get(key) if self._edition == STAR_SYSTEM else None
        if known := bundle().factions.get(ours or fold(key)) or self._factions.get(key):
            return known
        title = Name(name or key, name or key)
        self._factions[key] = Faction(f"{self.id}/{_slug(key)}", title, nearest_color(color))
        return self._factions[key]

    def card(self, unit: SquadDoc | MachineDoc) -> Statlist:
        figures = convert(unit, self._edition, self._losses)
        key = (unit.id, unit.name, unit.faction, figures)
        if known := bundled_twin(unit, self._edition, figures) or self._cards.get(key):
            return known
        self._cards[key] = Statlist(
            id=self._free_id(_slug(unit.id)),
            pack=self.id,
            edition=self._edition,
            name=Name(unit.name, unit.name),
            aliases=() if unit.short_name in ("", unit.name) else (unit.short_name,),
            faction=self.faction(unit.faction) if unit.faction else None,
            source=Source.CUSTOM,
            figures=figures,
        )
        return self._cards[key]

    def pack(self, name: str) -> CardSet:
        return CardSet(self.id, name, tuple(self._factions.values()), tuple(self._cards.values()))

    def _free_id(self, slug: str) -> str:
        candidate = slug
        while candidate in self._ids:
            self._namesakes[slug] += 1
            candidate = f"{slug}-{self._namesakes[slug] + 1}"
        self._ids.add(candidate)
        return candidate


def _slug(key: str) -> str:
    """The key itself if it fits; otherwise a digest keeps it apart from its lookalikes."""
    plain = re.sub(r"[^A-Za-z0-9_-]", "", key)
    if plain == key and len(key) <= _ID_LENGTH:
        return key
    digest = uuid5(_NAMESPACE, key).hex[:12]
    return f"{plain[: _ID_LENGTH - len(digest) - 1]}-{digest}".lstrip("-")
