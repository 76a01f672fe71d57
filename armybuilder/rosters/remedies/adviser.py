"""The remedies for each kind of problem.

Each kind has one that is sure to mend it, so even an army too large for trials is offered that.
What removes a unit comes last, furthest from where a finger rests.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import islice

from django.utils.translation import gettext as _

from armybuilder.catalogue.browsing import Listing
from armybuilder.rosters.remedies import moves
from armybuilder.rosters.remedies.moves import Advised, Move, Remedy
from armybuilder.rosters.remedies.trials import Trials
from armybuilder.rosters.stock import Stock
from rules.army import may_field
from rules.evaluation import Evaluation
from rules.lines import Line
from rules.problems import Problem
from rules.statlist import Faction, Kind

MOST = 3  # squads for one problem, or kinds of unit in one removal
MOST_TRIED = 8  # moves of one sort for one problem
MOST_SWAPPED = 12  # of the army's cards, as each is paired with the whole catalogue


def _first(found: Iterable[Move], count: int = 1) -> list[Move]:
    return list(islice(found, count))


class Adviser:
    def __init__(self, stock: Stock, result: Evaluation) -> None:
        self.stock, self.result, self.trials = stock, result, Trials(result)
        self.lines = {line.entry.id: line for line in result.lines}
        self._recruits: dict[int, tuple[list[Move], list[Move], list[Move]]] = {}

    @cached_property
    def problems(self) -> list[Advised]:
        """An empty army is not told of its problems."""
        return [(each, self._remedies(each)) for each in self.result.problems if self.lines]

    def shortages(self) -> Iterator[Advised]:
        """Of models that the player owns, which is no matter for the rules."""
        wording = _("%(unit)s: the army has %(taken)d, and you own %(owned)d.")
        by_models: dict[str, list[Line]] = {}
        for line in self.result.lines:
            if (card := line.entry.statlist) and card.ref in self.stock.owned:
                by_models.setdefault(card.models_ref, []).append(line)
        for taken in by_models.values():
            if len(taken) > (owned := self.stock.owned[taken[0].entry.ref]):
                last = taken[-1].entry
                message = wording % {"unit": last.name, "taken": len(taken), "owned": owned}
                problem = Problem("shortage", message, last.id, "warning")
                yield problem, (self._removal(taken[owned:]),)

    def _removal(self, lines: Sequence[Line]) -> Remedy:
        return self.trials.offer(moves.remove(self.result, lines))

    def _remedies(self, problem: Problem) -> tuple[Remedy, ...]:
        if problem.entry is None:
            found = self._cheaper() if problem.code == "over-budget" else self._first_squad()
            return tuple(map(self.trials.offer, found))
        line = self.lines[problem.entry]
        if problem.seat is not None:
            return (self.trials.offer(moves.free_seat(self.result, line, problem.seat)),)
        if problem.code == "equipment-conflict":
            return tuple(map(self.trials.offer, self._refits(line)))
        if problem.code == "no-figures":
            return (*self._figures(line), self._removal([line]))
        if problem.code == "enemy-faction":
            found = self._loyal(line)
        else:
            found = [] if problem.wants_rank is None else self._crew(problem, problem.wants_rank)
        return (*map(self.trials.offer, found), self._removal([line]))

    @cached_property
    def _on_offer(self) -> list[Listing]:
        """What the army may take, its own faction's first."""
        army = self.result.army
        fielded = {entry.statlist.models_ref for entry in army.entries if entry.statlist}
        found = [
            x
            for x in self.stock.in_use
            if may_field(army.faction, x.card)
            and not (x.card.is_hero and x.card.models_ref in fielded)
        ]

        def order(x: Listing) -> tuple[bool, bool]:
            return x.card.is_price_only, not x.card.faction or x.card.faction.id != army.faction.id

        return sorted(found, key=order)

    def _swaps(self, lines: Iterable[Line], listings: Sequence[Listing]) -> list[Move]:
        distinct = {line.entry.ref: line for line in lines}.values()
        return [
            moves.swap(self.result, line, x)
            for line in islice(distinct, MOST_SWAPPED)
            for x in listings
            if x.card.kind is line.entry.kind and x.card.ref != line.entry.ref
        ]

    def _best(self, found: Iterable[Move], order: Callable[[Move], Decimal]) -> Iterator[Move]:
        """The harmless ones among the first few."""
        return filter(self.trials.is_harmless, sorted(found, key=order)[:MOST_TRIED])

    def _cheaper(self) -> list[Move]:
        """Each gives up as little as it can."""
        result = self.result

        def enough(found: Iterable[Move]) -> Iterator[Move]:
            return self._best((x for x in found if -x.more >= result.over), lambda x: -x.more)

        swaps = enough(self._swaps(result.lines, self._on_offer))
        distinct = {line.entry.ref: line for line in result.lines}.values()
        removals = _first(enough(moves.remove(result, [line]) for line in distinct), 2)
        terms = [*_first(enough(self._discounts())), moves.raise_limit(result)]
        return [*terms, *_first(swaps), *(removals or self._several_fewer())]

    def _discounts(self) -> list[Move]:
        """A list that was made for the usual discount may only lack it."""
        result = self.result
        usual = () if result.army.vehicle_discount else result.edition.discounts
        return [moves.discount(result, percent) for percent in usual]

    def _several_fewer(self) -> list[Move]:
        """Machines go before the squads that crew them."""
        kept, gone, over = list(self.result.lines), list[Line](), self.result.over
        while over > 0 and kept:
            spare = [line for line in kept if line.entry.kind is not Kind.SQUAD] or kept
            spare = sorted(spare, key=lambda line: line.cost.value)
            line = next((line for line in spare if line.cost.value >= over), spare[-1])
            kept = [each for each in kept if each is not line]
            gone.append(line)
            over -= line.cost.value
            if len({each.entry.ref for each in gone}) > MOST:  # too many to name on a button
                return []
        return [moves.remove(self.result, gone)] if kept else []

    def _first_squad(self) -> list[Move]:
        fitting, _swaps, dear = self._squads(0)
        if fitting or dear:
            return (fitting or dear)[:MOST]
        # Its packs are switched off, or its faction has no squad in this edition.
        faction = self.result.army.faction
        squads = [x for x in self.stock.everything if x.card.kind is Kind.SQUAD]
        squads.sort(key=lambda x: not may_field(faction, x.card))
        return [moves.recruit(self.result, x) for x in squads[:1]]

    def _crew(self, problem: Problem, rank: int) -> list[Move]:
        """What fits first, then swaps, then what is too dear. A like problem repeats only one."""
        count = 1 if self._recruits.keys() & {0, rank} else MOST
        fitting, swaps, dear = self._squads(rank)
        for found in (fitting, filter(self.trials.is_harmless, swaps), dear):
            if mending := _first(self.trials.mending(problem, found), count):
                return mending
        return []

    def _squads(self, rank: int) -> tuple[list[Move], list[Move], list[Move]]:
        """Ways to get a trooper of this rank: adding within the limit, swapping, and past it."""
        if rank not in self._recruits:
            result, fits = self.result, self.trials.fits
            wanted = sum(x.wants_rank is not None and x.wants_rank <= rank for x in result.problems)
            able = {x: sum(man.rank >= rank for man in x.line.candidates) for x in self._on_offer}
            squads = sorted(filter(able.get, able), key=lambda x: able[x] < wanted)
            adding = [*self._call_ups(), *(moves.recruit(result, x) for x in squads)]
            fitting = list(filter(fits, adding))
            swaps = filter(fits, self._swaps(result.lines, squads))
            self._recruits[rank] = (
                fitting[:MOST_TRIED],
                sorted(swaps, key=lambda x: abs(x.more))[:MOST_TRIED],
                sorted((x for x in adding if not fits(x)), key=lambda x: x.more)[:MOST_TRIED],
            )
        return self._recruits[rank]

    def _call_ups(self) -> Iterator[Move]:
        """Of each short squad, the cheapest trooper who was left at home."""
        for line in self.result.lines:
            card, fielded = line.entry.statlist, line.entry.fielded
            if card and len(fielded) < card.size:
                at_home = (n for n in range(1, card.size + 1) if n not in fielded)
                found = (moves.field_trooper(self.result, line, n) for n in at_home)
                yield min(found, key=lambda x: x.more)

    def _loyal(self, line: Line) -> list[Move]:
        """The army's own unit nearest in price, and a side that may field the whole army."""
        result, fits = self.result, self.trials.fits
        swaps = self._swaps([line], self._on_offer) if self.trials.can_try else []
        nearest = self._best(filter(fits, swaps), lambda x: abs(x.more))
        return [*_first(nearest), *(moves.change_sides(result, *side) for side in self._sides[:1])]

    @cached_property
    def _sides(self) -> list[tuple[int, Faction]]:
        cards = [entry.statlist for entry in self.result.army.entries if entry.statlist]
        own = {card.faction.id for card in cards if card.faction}
        sides = [x for x in self.stock.sides.items() if all(may_field(x[1], c) for c in cards)]
        return sorted(sides, key=lambda side: side[1].id not in own)

    def _refits(self, line: Line) -> list[Move]:
        """One for each of the alternatives that could stay."""
        card, mounted = line.entry.statlist, set(line.entry.mounted)
        groups = [on for group in (card.either_or if card else ()) if (on := mounted & {*group})]
        rivals = (
            frozenset().union(*groups[:kept], *groups[kept + 1 :]) for kept in range(len(groups))
        )
        return [moves.take_off(self.result, line, x) for x in dict.fromkeys(rivals)][:MOST]

    def _figures(self, line: Line) -> list[Remedy]:
        listing = next((x for x in self.stock.everything if x.card.ref == line.entry.ref), None)
        if listing is None:
            return []
        if listing.card.is_price_only:
            return [Remedy(_("Enter its figures"), "edit", url=self.stock.editor_url(listing))]
        return [self.trials.offer(moves.update_card(self.result, listing))]
