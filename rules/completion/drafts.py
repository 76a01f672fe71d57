"""Plans that a player might have made: built greedily, with seeded dice for variety."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, cycle
from operator import add
from random import Random

from rules.completion.puzzle import Option, Plan, Puzzle, Stock, plus, spent
from rules.statlist import Kind

Mix = Mapping[Kind | None, float]  # each kind's share of the points
_MIXES: tuple[Mix, ...] = (
    {Kind.SQUAD: 0.45, Kind.VEHICLE: 0.5, Kind.GUN: 0.05},
    {Kind.SQUAD: 0.7, Kind.VEHICLE: 0.2, Kind.GUN: 0.1},
    {Kind.SQUAD: 0.3, Kind.VEHICLE: 0.7, Kind.GUN: 0},
)
_DRAFTS, _AIMED_DRAFTS = 36, 30
_MOST_WORK = 15_000  # options weighed, after which no further draft is begun
_SHORTLIST = 100  # cards that one draft looks at

# What counts against an option, on the scale of `Option.oddness`.
_REPEAT, _LOPSIDED, _AWKWARD_REST, _NO_CREW, _MISSES_AIM, _DICE = 1.5, 6, 3, 12, 100, 3


def sketch(puzzle: Puzzle, sums: int) -> list[Plan]:
    """Most drafts aim at the largest of `sums`; the last few do not, and so find other plans."""
    dice, plans, work = Random(0), [], 0
    for number, mix in zip(range(_DRAFTS), cycle(_MIXES), strict=False):
        draft = _Draft(puzzle, mix, dice, sums if number < _AIMED_DRAFTS else None)
        if plan := draft.build():
            plans.append(plan)
        work += draft.work
        if work > _MOST_WORK and number + 1 >= len(_MIXES):
            break
    return plans


class _Draft:
    def __init__(self, puzzle: Puzzle, mix: Mix, dice: Random, sums: int | None) -> None:
        self.puzzle, self.mix, self.dice = puzzle, mix, dice
        self.sums = f"{sums:b}" if sums else ""  # from the aim down, so indexed by what is spent
        self.stocks = _shortlist(puzzle.stocks, dice)
        self.pilots, self.crews, self.has_squad = puzzle.pilots, puzzle.crews, puzzle.has_squad
        self.spending, self.taken = puzzle.spending.copy(), Counter[str]()
        self.plan: list[Option] = []
        self.total = self.work = 0

    @property
    def needs_mending(self) -> bool:
        return not self.has_squad or min(self.pilots) < 0

    def build(self) -> Plan:
        while len(self.plan) < self.puzzle.room and (options := self._possible()):
            self._take(self._best(options))
        if self.needs_mending:
            return ()
        stacks = [s for s in self.puzzle.stacks if s.cost <= self.puzzle.budget - self.total]
        return (*self.plan, *stacks[-1:])[: self.puzzle.room]

    def _possible(self) -> list[Option]:
        left = self.puzzle.budget - self.total
        options = [
            option
            for stock in self.stocks
            if self.taken[stock.options[0].ref] < stock.count
            for option in stock.options
            if option.cost <= left
        ]
        self.work += len(options)
        if self.needs_mending:
            level = max((n for n, spare in enumerate(self.pilots) if spare < 0), default=0)
            return [option for option in options if option.balance[level] > 0]
        # The lowest rank with no pilot to spare rules out every vehicle that asks for it.
        short = next((n for n, spare in enumerate(self.pilots) if not spare), None)
        return [
            option
            for option in options
            if (option.cost or not self.taken[option.ref])
            and (option.kind is not Kind.VEHICLE or short is None or not option.balance[short])
        ]

    def _best(self, options: Sequence[Option]) -> Option:
        whole = self.spending.total() or 1
        excess = {kind: self.spending[kind] / whole - share for kind, share in self.mix.items()}
        costs = {option.cost for option in options}
        dearest, spare = max(costs), tuple(accumulate(self.crews, min))
        # Under a large budget, cheap cards would use up the entries before the points.
        fair_cost = (self.puzzle.budget - self.total) / (self.puzzle.room - len(self.plan))

        def fault(option: Option) -> float:
            repeats = self.taken[option.ref] + self.puzzle.fielded[option.ref]
            score = option.oddness + _REPEAT * repeats + _LOPSIDED * excess[option.kind]
            if option.kind is not Kind.SQUAD and min(map(add, spare, option.balance)) < 0:
                score += _NO_CREW
            if option.cost < fair_cost:
                score += _MISSES_AIM
            return score + self._off_aim(option, costs, dearest) + _DICE * self.dice.random()

        return min(options, key=fault)

    def _off_aim(self, option: Option, costs: set[int], dearest: int) -> int:
        if not self.sums:
            return 0
        total = self.total + option.cost
        rest = len(self.sums) - 1 - total
        if rest < 0 or self.sums[total] == "0":
            return _MISSES_AIM
        return _AWKWARD_REST if 0 < rest < dearest and rest not in costs else 0

    def _take(self, option: Option) -> None:
        self.plan.append(option)
        self.total += option.cost
        self.taken[option.ref] += 1
        self.spending[option.kind] += option.cost
        self.has_squad |= option.kind is Kind.SQUAD
        self.crews = plus(self.crews, option.balance)
        if option.kind is not Kind.GUN:
            self.pilots = plus(self.pilots, option.balance)


def _shortlist(stocks: Sequence[Stock], dice: Random) -> Sequence[Stock]:
    if sum(len(stock.options) for stock in stocks) <= _SHORTLIST:
        return stocks
    ranked = sorted(stocks, key=lambda stock: stock.options[0].oddness + _DICE * dice.random())
    return ranked[:_SHORTLIST]


def most_different(puzzle: Puzzle, plans: Sequence[Plan], count: int) -> list[Plan]:
    """The plan that spends most, then those that share least with the ones already chosen."""
    faults = {plan: _fault(puzzle, plan) for plan in plans}
    chosen = [min(plans, key=lambda plan: (-spent(plan), faults[plan]))]

    def dullness(plan: Plan) -> float:
        shared = max(_overlap(plan, other) for other in chosen)
        unspent = 1 - spent(plan) / (spent(chosen[0]) or 1)
        return 10 * shared + 40 * unspent + faults[plan] / len(plan)

    while len(chosen) < count:
        seen = [_cards(plan) for plan in chosen]
        if not (others := [plan for plan in plans if _cards(plan) not in seen]):
            break
        chosen.append(min(others, key=dullness))
    return sorted(chosen, key=lambda plan: -spent(plan))


def _fault(puzzle: Puzzle, plan: Plan) -> float:
    crews, seen, fault = puzzle.crews, puzzle.fielded.copy(), 0.0
    for option in plan:
        fault += option.oddness + _REPEAT * seen[option.ref]
        crews = plus(crews, option.balance)
        seen[option.ref] += 1
    kinds = {*puzzle.spending, *(option.kind for option in plan)}
    return fault + _NO_CREW * max(0, -min(crews)) + _LOPSIDED * (Kind.VEHICLE not in kinds)


def _cards(plan: Plan) -> Counter[str]:
    return Counter(option.ref for option in plan)


def _overlap(plan: Plan, other: Plan) -> float:
    return (_cards(plan) & _cards(other)).total() / min(len(plan), len(other))
