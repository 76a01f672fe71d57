"""The most that can be spent. A set of sums is an integer: bit n says that n can be spent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.completion.puzzle import Balance, Option, Plan, Puzzle, Stock, plus, spent
from rules.statlist import Kind

MOST_WORK = 200_000  # steps, not seconds, so that every machine gives the same answer
_BITS_IN_A_STEP = 8192


class TooLong(Exception):
    pass


class _State(NamedTuple):
    pilots: Balance
    has_squad: bool
    entries: int


_Layer = dict[_State, int]


def reachable(puzzle: Puzzle) -> int:
    """The sums that cards make if nobody needs a pilot."""
    sums, mask = 1, (2 << puzzle.budget) - 1
    for stock in puzzle.stocks:
        for _ in range(stock.count):
            before = sums
            for option in stock.options:
                sums |= (before << option.cost) & mask
            if sums == before:
                break
    return sums


def bound(puzzle: Puzzle, sums: int) -> int:
    """No plan spends more."""
    return min(puzzle.budget, sums.bit_length() - 1 + spent(puzzle.stacks[-1:]))


def best_plan(puzzle: Puzzle) -> Plan | None:
    """Counting entries multiplies the states, so they are counted only if it proves necessary."""
    plan = _Search(puzzle, counts_entries=False).run()
    if plan and len(plan) > puzzle.room:
        return _Search(puzzle, counts_entries=True).run()
    return plan


@dataclass(frozen=True)
class _Stage:
    stock: Stock
    useful: Balance  # how many spare pilots the vehicles still to come could use


class _Search:
    """Dynamic programming over the cards, one model at a time.

    Cards go from the highest rank down, squads first. So a vehicle without a pilot will never get
    one, and spare pilots beyond what later vehicles can use are forgotten, which merges states.
    """

    def __init__(self, puzzle: Puzzle, *, counts_entries: bool) -> None:
        self.puzzle, self.counts_entries = puzzle, counts_entries
        self.mask = (2 << puzzle.budget) - 1
        self.step_cost = 1 + puzzle.budget // _BITS_IN_A_STEP + len(puzzle.ranks) // 16
        self.work = 0

    def run(self) -> Plan | None:
        layer = {_State(self.puzzle.pilots, self.puzzle.has_squad, 0): 1}
        history: list[tuple[_Stage, _Layer]] = []
        for stage in _stages(self.puzzle):
            for _ in range(stage.stock.count):
                after = self._advance(stage, layer)
                if after == layer:
                    break
                history.append((stage, layer))
                layer = after
        ends = [state for state in layer if state.has_squad and min(state.pilots) >= 0]
        if not ends:
            return None
        end = max(ends, key=lambda state: layer[state].bit_length())
        return tuple(self._retrace(history, end, layer[end].bit_length() - 1))

    def _advance(self, stage: _Stage, layer: _Layer) -> _Layer:
        self.work += len(layer) * (len(stage.stock.options) + 1) * self.step_cost
        if self.work > MOST_WORK:
            raise TooLong
        after: _Layer = {}
        for state, sums in layer.items():
            for option, reached in self._moves(stage, state):
                if moved := (sums << option.cost) & self.mask if option else sums:
                    after[reached] = after.get(reached, 0) | moved
        return after

    def _moves(self, stage: _Stage, state: _State) -> Iterator[tuple[Option | None, _State]]:
        pilots, has_squad, entries = state
        yield None, _State(tuple(map(min, pilots, stage.useful)), has_squad, entries)
        if entries >= self.puzzle.room:
            return
        for option in stage.stock.options:
            after = pilots if option.kind is Kind.GUN else plus(pilots, option.balance)
            if option.kind is Kind.VEHICLE and after[_level(option)] < 0:
                continue
            capped = tuple(map(min, after, stage.useful))
            squad = has_squad or option.kind is Kind.SQUAD
            yield option, _State(capped, squad, entries + self.counts_entries)

    def _retrace(
        self, history: Sequence[tuple[_Stage, _Layer]], state: _State, total: int
    ) -> Iterator[Option]:
        for stage, layer in reversed(history):
            option, state = self._step_back(stage, layer, state, total)
            if option:
                total -= option.cost
                yield option

    def _step_back(
        self, stage: _Stage, layer: _Layer, goal: _State, total: int
    ) -> tuple[Option | None, _State]:
        """Adds nothing if it can, so that free cards do not pile up."""
        if layer.get(goal, 0) >> total & 1 and next(self._moves(stage, goal))[1] == goal:
            return None, goal
        ways = (
            (option, state)
            for state, sums in layer.items()
            for option, reached in self._moves(stage, state)
            if reached == goal
            and (rest := total - (option.cost if option else 0)) >= 0
            and sums >> rest & 1
        )
        return min(ways, key=lambda way: way[0].oddness if way[0] else -1)


def _level(option: Option) -> int:
    """The place of the highest rank that it supplies or asks for."""
    return sum(map(bool, option.balance)) - 1


def _stages(puzzle: Puzzle) -> list[_Stage]:
    def order(stock: Stock) -> tuple[int, bool]:
        kind = stock.options[0].kind
        return -1 if kind is Kind.GUN else max(map(_level, stock.options)), kind is Kind.SQUAD

    useful = [0] * len(puzzle.ranks)
    stages = [_Stage(Stock(puzzle.stacks, 1), tuple(useful))]
    cheapest = puzzle.budget + 1
    for stock in sorted(puzzle.stocks, key=order):
        if stock.options[0].kind is Kind.VEHICLE:
            cheapest = min(cheapest, *(option.cost for option in stock.options))
            most = min(puzzle.room, puzzle.budget // cheapest) if cheapest else puzzle.room
            for level in range(_level(stock.options[0]) + 1):
                useful[level] = min(most, useful[level] + stock.count)
        stages.append(_Stage(stock, tuple(useful)))
    return stages[::-1]
