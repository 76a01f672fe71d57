"""An army and a catalogue, reduced to whole numbers.

Ranks are nested, so everyone has a seat exactly when, at each rank that a machine asks for, the
troopers of that rank or higher are no fewer than such seats. A `Balance` holds those differences.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import add

from rules import limits
from rules.army import Entry, may_field
from rules.edition import Edition
from rules.evaluation import Evaluation
from rules.statlist import Kind, Statlist

HALVES = 2  # costs and budgets here are in half points
Balance = tuple[int, ...]  # one figure for each of `Puzzle.ranks`


@dataclass(frozen=True, eq=False)
class Option:
    """One way to field one card, or a stack of plates."""

    entry: Entry
    cost: int
    balance: Balance  # what it does to the army's: a squad adds, a machine takes
    ref: str = ""
    kind: Kind | None = None
    variant: int = 0  # its place in `variants`
    oddness: float = 0  # how much a player would rather have something else

    def list_order(self) -> tuple[int, str, int]:
        return [*Kind, None].index(self.kind), self.ref, self.variant


Plan = tuple[Option, ...]


@dataclass(frozen=True)
class Stock:
    """A card's options, which share its models."""

    options: Plan
    count: int


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    budget: int
    room: int  # for entries
    ranks: tuple[int, ...]  # ascending, from 0
    pilots: Balance  # free troopers less vehicles
    crews: Balance  # less guns too
    has_squad: bool
    stocks: tuple[Stock, ...]
    stacks: Plan  # of one plate, two plates and so on
    fielded: Counter[str]  # the army's cards, by ref
    spending: Counter[Kind | None]

    @property
    def needs_mending(self) -> bool:
        return not self.has_squad or min(self.pilots) < 0

    @property
    def missing_rank(self) -> int:
        short = (rank for rank, spare in zip(self.ranks, self.pilots, strict=True) if spare < 0)
        return max(short, default=0)


def spent(plan: Iterable[Option]) -> int:
    return sum(option.cost for option in plan)


def plus(one: Balance, other: Balance) -> Balance:
    return tuple(map(add, one, other))


def variants(edition: Edition, card: Statlist) -> list[Entry]:
    """The card as it comes, then each other way to field it."""
    plain = Entry(id="", statlist=card)
    if card.kind is Kind.SQUAD and edition.splits_squads:
        sizes = range(card.size - 1, 0, -1)
        return [plain, *(replace(plain, troopers=plain.fielded[:size]) for size in sizes)]
    by_cost = {edition.cost(plain).value: plain}
    for entry in _refits(edition, card):
        by_cost.setdefault(edition.cost(entry).value, entry)
    return list(by_cost.values())


def _refits(edition: Edition, card: Statlist) -> Iterator[Entry]:
    def fitted(items: Iterable[int]) -> Entry:
        return Entry(id="", statlist=card, equipment=tuple(sorted(items)))

    items = range(1, len(card.arsenal) + 1)
    if not card.chooses_weapons:
        return
    if edition.cost(fitted(items)).value == edition.cost(fitted(())).value:
        return
    for item in items:
        yield fitted(set(card.standard_fit) ^ {item})


def _conflicts(entry: Entry) -> bool:
    groups = entry.statlist.either_or if entry.statlist else ()
    return sum(not set(group).isdisjoint(entry.mounted) for group in groups) > 1


def puzzle_of(
    result: Evaluation, cards: Sequence[Statlist], owned: Mapping[str, int] | None
) -> Puzzle:
    edition, army = result.edition, result.army
    budget, room = int((result.left or 0) * HALVES), limits.ENTRIES - len(army.entries)
    fielded = Counter(x.statlist.models_ref for x in result.army.entries if x.statlist)
    cards = [card for card in cards if may_field(army.faction, card) and not card.is_price_only]
    machines = [*army.entries, *(Entry(id="", statlist=card) for card in cards)]
    ranks = tuple(sorted({0, *(edition.crew_need(entry).rank for entry in machines)}))

    stocks = []
    for card in cards:
        count = (
            room if owned is None else min(room, owned.get(card.ref, 0) - fielded[card.models_ref])
        )
        count = min(count, 1 - fielded[card.models_ref]) if card.is_hero else count
        if count > 0 and (options := _options(result, card, ranks, budget)):
            stocks.append(Stock(options, count))
    stacks = _stacks(edition, ranks, budget) if owned is None else ()
    most = sum(stock.count * max(o.cost for o in stock.options) for stock in stocks)
    spending = Counter[Kind | None]()
    for line in result.lines:
        spending[line.entry.kind] += int(line.cost.value * HALVES)
    return Puzzle(
        budget=min(budget, most + spent(stacks[-1:])),
        room=room,
        ranks=ranks,
        pilots=_army_balance(result, ranks, {Kind.VEHICLE}),
        crews=_army_balance(result, ranks, {Kind.VEHICLE, Kind.GUN}),
        has_squad=any(entry.kind is Kind.SQUAD for entry in army.entries),
        stocks=tuple(stocks),
        stacks=stacks,
        fielded=fielded,
        spending=spending,
    )


def _options(result: Evaluation, card: Statlist, ranks: Sequence[int], budget: int) -> Plan:
    edition, options = result.edition, []
    hired = card.faction is not None and card.faction.id != result.army.faction.id
    oddness = 2 * hired + 2 * card.is_doubtful + 4 * card.is_hero
    for variant, entry in enumerate(variants(edition, card)):
        cost, crew_need = int(result.price_of(entry).value * HALVES), edition.crew_need(entry)
        if cost > budget or _conflicts(entry):
            continue
        candidates = [candidate.rank for candidate in edition.candidates(entry)]
        balance = _balance(ranks, candidates, [crew_need.rank] * crew_need.count)
        altered = 2 + variant / 2 if variant else 0
        options.append(
            Option(entry, cost, balance, card.ref, card.kind, variant, oddness + altered)
        )
    return tuple(options)


def _stacks(edition: Edition, ranks: Sequence[int], budget: int) -> Plan:
    if not edition.has_plates:
        return ()
    each, nobody = int(edition.cost(Entry(id="", plates=1)).value * HALVES), (0,) * len(ranks)
    return tuple(
        Option(Entry(id="", plates=count), count * each, nobody, oddness=count / 2)
        for count in range(1, min(limits.PLATES, budget // each) + 1)
    )


def _army_balance(result: Evaluation, ranks: Sequence[int], kinds: set[Kind]) -> Balance:
    """The player's picks stand, so those troopers and seats are out of the reckoning."""
    seats = [(line, seat) for line in result.lines for seat in line.seats]
    picked = {seat.occupant for _line, seat in seats if seat.picked}
    candidates = [
        candidate.rank
        for line in result.lines
        for candidate in line.candidates
        if candidate not in picked
    ]
    needs = [x.crew_need.rank for x, seat in seats if x.entry.kind in kinds and not seat.picked]
    return _balance(ranks, candidates, needs)


def _balance(ranks: Sequence[int], candidates: Sequence[int], seats: Sequence[int]) -> Balance:
    return tuple(
        sum(h >= rank for h in candidates) - sum(s >= rank for s in seats) for rank in ranks
    )
