"""The pack file: a named set of factions and cards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal
from uuid import NAMESPACE_URL, UUID, uuid5

from annotated_types import MaxLen
from django.utils.translation import gettext as _

from armybuilder.formats.card_json import (
    CardDoc,
    FactionDoc,
    find_faction,
    in_both_languages,
    write_card,
    write_faction,
)
from armybuilder.formats.documents import Unreadable, check_format, checked, explained
from armybuilder.formats.results import CardSet
from rules import limits
from rules.statlist import Faction

FORMAT, VERSION = "bronepekhota-pack", 1


@dataclass(frozen=True, kw_only=True)
class PackDoc:
    format: Literal["bronepekhota-pack"]
    version: Literal[1]
    id: UUID | None = None
    name: limits.Title
    factions: Annotated[tuple[FactionDoc, ...], MaxLen(limits.CARDS)] = ()
    cards: Annotated[tuple[CardDoc, ...], MaxLen(limits.CARDS)]
    came_with_army: bool = False


def read(document: Any, known_factions: Mapping[str, Faction]) -> CardSet:
    check_format(document, FORMAT, VERSION)
    document = in_both_languages(document)
    if isinstance(name := document.get("name"), dict):  # a pack has one, whatever its cards have
        document["name"] = name.get("ru")
    pack = checked(PackDoc, document)
    factions = {faction.id: faction.value() for faction in pack.factions}
    every_faction = {**known_factions, **factions}
    cards = {}
    for index, doc in enumerate(pack.cards):
        with explained("cards", index):
            key = (doc.id, doc.edition, doc.revision)
            if key in cards:
                raise Unreadable(_("Two cards have the id “%s”.") % doc.id)
            cards[key] = doc.value(every_faction)
    found = CardSet(pack.id, pack.name, tuple(factions.values()), tuple(cards.values()))
    return replace(found, came_with_army=pack.came_with_army)


def read_custom(document: Any, bundled_factions: Mapping[str, Faction]) -> CardSet:
    """A player's pack: whatever the file says, its cards are custom and belong to it."""
    return as_custom(read(document, bundled_factions), bundled_factions)


def as_custom(pack: CardSet, bundled_factions: Mapping[str, Faction]) -> CardSet:
    # With no id of its own, a pack is known by its name, so that importing it again finds it.
    pack_id = pack.id or uuid5(NAMESPACE_URL, f"bronepekhota:pack:{pack.name}")

    def placed(faction: Faction) -> Faction:
        for ally in faction.allies:  # a pack's own ids change when it is copied
            with explained("factions", "allies"):
                find_faction(ally, bundled_factions)
        if "/" in faction.id:
            return faction
        return bundled_factions.get(faction.id) or replace(faction, id=f"{pack_id}/{faction.id}")

    cards = [
        replace(card.as_custom(pack_id), faction=card.faction and placed(card.faction))
        for card in sorted(pack.cards, key=lambda card: card.revision)
    ]
    order = {key: n for n, key in enumerate(dict.fromkeys((c.edition, c.id) for c in pack.cards))}
    cards.sort(key=lambda card: order[card.edition, card.id])
    factions = [faction for faction in map(placed, pack.factions) if "/" in faction.id]
    return replace(
        pack, id=pack_id, factions=tuple(factions), cards=tuple(cards), is_known_by_name=not pack.id
    )


def write(pack: CardSet) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": str(pack.id),
        "name": pack.name,
        **({"came_with_army": True} if pack.came_with_army else {}),
        "factions": [write_faction(faction) for faction in pack.factions],
        "cards": [write_card(replace(card, pack=None)) for card in pack.cards],
    }
