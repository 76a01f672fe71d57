"""The builder's catalogue: what may be added, and what adding it would mean.

A page gets all of it, with what the filters leave out hidden, and js/builder/catalogue.js then
keeps it in step with the filters and the army. So an answer carries it only if its version is new.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language

from armybuilder.catalogue.browsing import Listing, by_kind
from armybuilder.catalogue.photos import PhotoLinks
from armybuilder.formats.typed_list.choosing import PLATES_NAMES
from armybuilder.rosters import tally
from rules import search
from rules.army import Entry, may_field
from rules.editions import EDITIONS
from rules.evaluation import Evaluation
from rules.statlist import Faction, Kind
from rules.text import fold, number


@dataclass(frozen=True)
class Filters:
    query: str = ""
    kind: str = ""
    everyone: bool = False
    affordable: bool = False
    by_name: bool = False
    owned: bool = False


class Offer(NamedTuple):
    listing: Listing
    is_shown: bool
    is_enemy: bool
    lacks_crew: bool
    taken: int
    cost: str  # to this army
    is_dear: bool
    owned: int
    photo: PhotoLinks | None


class Section(NamedTuple):
    kind: Kind
    offers: tuple[Offer, ...]

    @property
    def is_shown(self) -> bool:
        return any(offer.is_shown for offer in self.offers)


def _in_order(faction: Faction, listings: Sequence[Listing], *, by_name: bool) -> list[Listing]:
    """The army's own cards first, then those open to anyone, then the rest."""

    def order(x: Listing) -> tuple[bool, str, bool, bool]:
        own, name = x.card.faction, fold(x.name) if by_name else ""
        return not may_field(faction, x.card), name, not own or own.id != faction.id, bool(own)

    return sorted(listings, key=order)


def sections(
    result: Evaluation,
    listings: Sequence[Listing],
    filters: Filters,
    owned: Mapping[str, int],
    photos: Mapping[str, PhotoLinks],
) -> list[Section]:
    faction, left = result.army.faction, result.left
    taken = Counter(entry.ref for entry in result.army.entries)
    has_squad = any(entry.kind is Kind.SQUAD for entry in result.army.entries)

    def offer(x: Listing) -> Offer:
        cost, ref, is_enemy = result.would_pay(x.line), x.card.ref, not may_field(faction, x.card)
        is_dear = left is not None and cost > left
        # A search is of every faction, or the player would think that the card is missing.
        is_sought = (
            x.card.matches(filters.query) if filters.query else filters.everyone or not is_enemy
        )
        return Offer(
            listing=x,
            is_shown=is_sought
            and filters.kind in ("", x.card.kind)
            and not (filters.affordable and is_dear)
            and not (filters.owned and owned and ref not in owned),
            is_enemy=is_enemy,
            lacks_crew=has_squad and not result.can_crew(x.line),
            taken=taken[ref],
            cost=number(cost),
            is_dear=is_dear,
            owned=owned.get(ref, 0),
            photo=photos.get(ref),
        )

    ordered = _in_order(faction, listings, by_name=filters.by_name)
    return [Section(kind, tuple(map(offer, group))) for kind, group in by_kind(ordered)]


def version(
    result: Evaluation, listings: Sequence[Listing], photos: Mapping[str, PhotoLinks]
) -> str:
    """Of all that the script cannot work out from the army."""
    army = result.army
    cards = [(x.pk, x.card.color, x.badge, may_field(army.faction, x.card)) for x in listings]
    given = (get_language(), army.faction.id, army.vehicle_discount, cards, sorted(photos.items()))
    return tally.digest(given)


def figures(
    result: Evaluation, listings: Sequence[Listing], photos: Mapping[str, PhotoLinks]
) -> dict[int | str, tally.Json]:
    """For the script, by each row's key. An own price comes with the entries that have it."""
    faction, discount = result.army.faction, result.army.vehicle_discount
    usual, by_name = (
        {x: place for place, x in enumerate(_in_order(faction, listings, by_name=flag))}
        for flag in (False, True)
    )
    found: dict[int | str, tally.Json] = {
        x.pk: _figures(x, discount, photos.get(x.card.ref))
        | {"isEnemy": not may_field(faction, x.card), "places": [usual[x], by_name[x]]}
        for x in listings
    }
    if result.edition.has_plates:
        plate = tally.unit_of(result.edition, Entry(id=""), discount, None)
        found["plates"] = {"unit": plate, "index": search.index(PLATES_NAMES)}
    return found


@lru_cache(maxsize=4096)
def _figures(x: Listing, discount: int, photo: PhotoLinks | None) -> tally.Json:
    """A listing is of one language."""
    unit = tally.unit_of(EDITIONS[x.card.edition], x.line.entry, discount, photo)
    return {"unit": unit, "index": search.index(x.card.spellings)}
