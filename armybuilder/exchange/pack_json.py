"""The pack file: a named set of factions and cards."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from armybuilder.exchange.card_json import CardDoc, FactionDoc
from armybuilder.exchange.documents import Unreadable, check_format, explained
from armybuilder.exchange.found import CardSet
from rules import limits
from rules.statlist import Faction

FORMAT, VERSION = "bronepekhota-pack", 1


class PackDoc(BaseModel, defer_build=True, title="Bronepekhota pack"):
    format: Literal["bronepekhota-pack"]
    version: Literal[1]
    id: UUID | None = None
    name: limits.Title
    factions: Annotated[list[FactionDoc], Field(max_length=limits.CARDS)] = []
    cards: Annotated[list[CardDoc], Field(max_length=limits.CARDS)]


def read(document: Any, known_factions: Mapping[str, Faction]) -> CardSet:
    check_format(document, FORMAT, VERSION)
    with explained():
        pack = PackDoc.model_validate(document)
    factions = {faction.id: faction.value() for faction in pack.factions}
    every_faction = {**known_factions, **factions}
    cards = {}
    for index, doc in enumerate(pack.cards):
        with explained("cards", index):
            key = (doc.id, doc.edition, doc.revision)
            if key in cards:
                raise Unreadable(_("Two cards have the id “%s”.") % doc.id)
            cards[key] = doc.value(every_faction)
    return CardSet(pack.id, pack.name, tuple(factions.values()), tuple(cards.values()))
