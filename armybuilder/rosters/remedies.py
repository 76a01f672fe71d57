"""One tap that gives a machine its crew, without breaking the limit if that can be done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from armybuilder.catalogue.browsing import Listing
from rules.army import Entry, may_field
from rules.evaluation import Evaluation, evaluate
from rules.lines import Line
from rules.statlist import Kind

MOST = 3
MOST_TRIED = 24  # entries × swaps would otherwise slow every edit of a large army


@dataclass(frozen=True)
class Remedy:
    listing: Listing
    instead_of: Line | None = None


def remedies(result: Evaluation, rank: int, listings: Sequence[Listing]) -> list[Remedy]:
    """Squads with a trooper of this rank: what fits first, then swaps, then what is too dear."""
    faction, left = result.army.faction, result.left
    fielded = {entry.ref for entry in result.army.entries}
    wanted = sum(p.wants_rank is not None and p.wants_rank <= rank for p in result.problems)

    def able(x: Listing) -> int:
        return sum(candidate.rank >= rank for candidate in x.line.candidates)

    squads = [
        x
        for x in listings
        if able(x) and may_field(faction, x.card) and not (x.card.is_hero and x.card.ref in fielded)
    ]
    squads.sort(
        key=lambda x: (able(x) < wanted, not x.card.faction or x.card.faction.id != faction.id)
    )
    if fitting := [x for x in squads if left is None or result.would_pay(x.line) <= left]:
        return list(map(Remedy, fitting[:MOST]))
    cheapest = sorted(squads, key=lambda x: result.would_pay(x.line))
    return list(islice(_swaps(result, cheapest), MOST)) or list(map(Remedy, cheapest[:MOST]))


def _swaps(result: Evaluation, squads: Sequence[Listing]) -> Iterator[Remedy]:
    """Those that leave fewer errors, and the army within its limit."""
    lines = {x.entry.ref: x for x in result.lines if x.entry.kind is Kind.SQUAD}.values()
    pairs = (
        (x, line)
        for x, line in product(squads, lines)
        if x.card.ref != line.entry.ref
        and result.would_pay(x.line) - line.cost.value <= (result.left or 0)
    )
    for listing, line in islice(pairs, MOST_TRIED if len(result.lines) <= 40 else 0):
        new = Entry(id=line.entry.id, statlist=listing.card)
        entries = tuple(new if each is line.entry else each for each in result.army.entries)
        if _faults(evaluate(replace(result.army, entries=entries))) < _faults(result):
            yield Remedy(listing, line)


def _faults(result: Evaluation) -> tuple[int, int]:
    return sum(problem.severity == "error" for problem in result.problems), len(result.problems)
