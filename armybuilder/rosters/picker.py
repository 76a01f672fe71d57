"""The builder's catalogue: what may be added, and what adding it would mean."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.catalogue.browsing import Listing, by_kind
from rules.army import may_field
from rules.evaluation import Evaluation
from rules.problems import Problem
from rules.statlist import Kind
from rules.text import number

MOST_REMEDIES = 3


@dataclass(frozen=True)
class Offer:
    listing: Listing
    warnings: tuple[str, ...]
    taken: int
    cost: str  # to this army

    @property
    def key(self) -> str:
        """All that its row shows, to key the row's cached HTML."""
        x = self.listing
        shown = (x.pk, x.url, x.name, x.cost, x.emblem, x.summary, x.badge, x.card.color)
        return repr((shown, self.warnings, self.taken, self.cost))


def offers(
    result: Evaluation, listings: Sequence[Listing], *, query: str, kind: str, everyone: bool
) -> list[tuple[Kind, list[Offer]]]:
    """By kind: the army's own cards first, then those open to anyone, then the rest."""
    faction = result.army.faction
    found = [
        listing
        for listing in listings
        if kind in ("", listing.card.kind)
        # A search looks at every faction, or the player would think that the card is missing.
        and (listing.card.matches(query) if query else everyone or may_field(faction, listing.card))
    ]

    def remoteness(listing: Listing) -> tuple[bool, bool, bool]:
        own = listing.card.faction
        return (not may_field(faction, listing.card), not own or own.id != faction.id, bool(own))

    words = {
        "enemy": _("Another faction"),
        "dear": _("Over budget"),
        Kind.VEHICLE: _("No pilot"),
        Kind.GUN: _("No crew"),
    }
    taken = Counter(entry.statlist.ref for entry in result.army.entries if entry.statlist)

    def offer(listing: Listing) -> Offer:
        cost = _cost(result, listing)
        warnings = _warnings(result, listing, cost, words)
        shown = listing.cost if cost == listing.line.cost.value else number(cost)
        return Offer(listing, warnings, taken[listing.card.ref], shown)

    return [
        (group_kind, list(map(offer, group)))
        for group_kind, group in by_kind(sorted(found, key=remoteness))
    ]


def _cost(result: Evaluation, listing: Listing) -> Decimal:
    as_printed = not result.army.vehicle_discount and not result.army.own_prices
    return listing.line.cost.value if as_printed else result.price_of(listing.line.entry).value


def _warnings(
    result: Evaluation, listing: Listing, cost: Decimal, words: Mapping[str, str]
) -> tuple[str, ...]:
    left, line = result.left, listing.line
    faults = {
        "enemy": not may_field(result.army.faction, listing.card),
        "dear": left is not None and cost > left,
        listing.card.kind: line.crew_need.count > 0 and not result.can_crew(line),
    }
    return tuple(words[fault] for fault, present in faults.items() if present)


def remedies(result: Evaluation, problem: Problem, listings: Sequence[Listing]) -> list[Listing]:
    """The cheapest squads that would mend the problem, the army's own first."""
    if problem.wants_rank is None:
        return []
    faction = result.army.faction
    fielded = {entry.statlist.ref for entry in result.army.entries if entry.statlist}
    able = [
        listing
        for listing in listings
        if any(candidate.rank >= problem.wants_rank for candidate in listing.line.candidates)
        and may_field(faction, listing.card)
        and not (listing.card.is_hero and listing.card.ref in fielded)
    ]
    able.sort(key=lambda x: not x.card.faction or x.card.faction.id != faction.id)
    return able[:MOST_REMEDIES]
