"""The builder's catalogue: what may be added, and what adding it would mean."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from armybuilder.catalogue.browsing import Listing, by_kind
from armybuilder.catalogue.photos import PhotoLinks
from rules.army import may_field
from rules.evaluation import Evaluation
from rules.statlist import Kind
from rules.text import fold, number


@dataclass(frozen=True)
class Filters:
    query: str = ""
    kind: str = ""
    everyone: bool = False
    affordable: bool = False
    by_name: bool = False


class Offer(NamedTuple):
    listing: Listing
    warnings: tuple[str, ...]
    taken: int
    cost: str  # to this army
    is_dear: bool
    owned: int
    photo: PhotoLinks | None


def offers(
    result: Evaluation,
    listings: Sequence[Listing],
    filters: Filters,
    owned: Mapping[str, int],
    photos: Mapping[str, PhotoLinks],
) -> list[tuple[Kind, tuple[Offer, ...]]]:
    """By kind: the army's own cards first, then those open to anyone, then the rest."""
    faction, left = result.army.faction, result.left
    taken = Counter(entry.ref for entry in result.army.entries)
    has_squad = any(entry.kind is Kind.SQUAD for entry in result.army.entries)
    enemy, crewless = _("Another faction"), {Kind.VEHICLE: _("No pilot"), Kind.GUN: _("No crew")}

    def is_sought(x: Listing) -> bool:
        if filters.query:  # in every faction, or the player would think that the card is missing
            return x.card.matches(filters.query)
        return filters.everyone or may_field(faction, x.card)

    def order(x: Listing) -> tuple[bool, str, bool, bool]:
        own, name = x.card.faction, fold(x.name) if filters.by_name else ""
        return not may_field(faction, x.card), name, not own or own.id != faction.id, bool(own)

    def offer(x: Listing) -> Offer:
        cost, ref = result.would_pay(x.line), x.card.ref
        warnings = [] if may_field(faction, x.card) else [enemy]
        if has_squad and x.line.crew_need.count and not result.can_crew(x.line):
            warnings.append(crewless[x.card.kind])
        shown = x.cost if cost == x.line.cost.value else number(cost)
        is_dear = left is not None and cost > left
        return Offer(
            x, tuple(warnings), taken[ref], shown, is_dear, owned.get(ref, 0), photos.get(ref)
        )

    found = sorted(
        (x for x in listings if filters.kind in ("", x.card.kind) and is_sought(x)), key=order
    )
    if filters.affordable and left is not None:
        found = [x for x in found if result.would_pay(x.line) <= left]
    return [(kind, tuple(map(offer, group))) for kind, group in by_kind(found)]
