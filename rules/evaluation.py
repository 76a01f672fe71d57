"""The one evaluated roster that every page, print and export reads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext as _

from rules.army import Army, Entry
from rules.card import Stat
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.lines import Line, lines_of
from rules.pricing import Cost, discounted, price_of
from rules.problems import Problem, find_problems
from rules.statlist import Kind


@dataclass(frozen=True)
class Evaluation:
    army: Army
    edition: Edition
    lines: tuple[Line, ...]
    total: Decimal
    problems: tuple[Problem, ...]

    @property
    def legal(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def left(self) -> Decimal | None:
        return None if self.army.budget is None else self.army.budget - self.total

    @property
    def over(self) -> Decimal:
        return max(-(self.left or Decimal(0)), Decimal(0))

    @property
    def amount(self) -> str:
        return self.edition.amount(self.total)

    @property
    def facts(self) -> Sequence[Stat]:
        facts = list(self.edition.army_facts(self.total))
        if percent := self.army.vehicle_discount:
            facts.append(Stat(_("Vehicle discount"), f"{percent}%"))
        return facts

    def price_of(self, entry: Entry) -> Cost:
        """What this army would pay for a further entry."""
        return price_of(self.edition, self.army.at_own_price(entry), self.army.vehicle_discount)

    def would_pay(self, lone: Line) -> Decimal:
        """The figure of `price_of` without its wording, for a whole catalogue of `lone_line`s."""
        price = Decimal(self.army.own_prices.get(lone.entry.ref, lone.cost.value))
        percent = self.army.vehicle_discount
        return discounted(price, percent) if percent and lone.entry.kind is Kind.VEHICLE else price

    def line(self, entry_id: str) -> Line | None:
        return next((line for line in self.lines if line.entry.id == entry_id), None)

    def can_crew(self, machine: Line) -> bool:
        """Whether adding this machine would leave it crewed, at no vehicle's expense."""
        spare = self._spare_ranks[machine.entry.kind is Kind.VEHICLE]
        able = sum(count for rank, count in spare.items() if rank >= machine.crew_need.rank)
        return able >= machine.crew_need.count

    @cached_property
    def _spare_ranks(self) -> dict[bool, Counter[int]]:
        """Free troopers by rank: for a gun, and for a vehicle, which may take a gun's crew."""
        candidates = {candidate for line in self.lines for candidate in line.candidates}
        seats = [(seat, line.entry.kind) for line in self.lines for seat in line.seats]
        seated = {seat.occupant for seat, _ in seats}
        fixed = {seat.occupant for seat, kind in seats if seat.picked or kind is Kind.VEHICLE}
        return {
            False: Counter(candidate.rank for candidate in candidates if candidate not in seated),
            True: Counter(candidate.rank for candidate in candidates if candidate not in fixed),
        }


def evaluate(army: Army) -> Evaluation:
    edition = EDITIONS[army.edition]
    lines = lines_of(edition, army.entries, army.vehicle_discount)
    total = sum((line.cost.value for line in lines), Decimal(0))
    return Evaluation(
        army, edition, lines, total, tuple(find_problems(edition, army, lines, total))
    )
