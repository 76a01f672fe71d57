"""What callers may ask of an edition, so that none of them branches on the year."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

from rules.army import Entry
from rules.crew import Berths, Hand
from rules.statlist import Figures, Kind

if TYPE_CHECKING:
    from rules.battle.play import Play
    from rules.chances import Threat
    from rules.lines import Line
    from rules.printing.card import Face, Stat, Topic


@dataclass(frozen=True)
class Cost:
    value: Decimal
    working: str = ""  # "6 troopers + rank 1 = 7"; empty when the cost is simply printed


@dataclass(frozen=True)
class Advice:
    """What each weapon of an arsenal is expected to do."""

    targets: Sequence[str]
    distances: Sequence[int]
    rows: Sequence[tuple[str, Sequence[Sequence[str]], int]]  # name, damage, rounds of ammo
    summary: str


ThreatOf = Callable[["Line", "Line", Decimal], "Threat | None"]


@dataclass(frozen=True, kw_only=True)
class Edition:
    key: str
    figures: Mapping[Kind, type[Figures]]
    budgets: tuple[int, ...]
    default_budget: int
    has_plates: bool
    splits_squads: bool  # whether troopers may stay at home
    needs_pilots: bool  # whether an empty vehicle makes the army illegal

    cost: Callable[[Entry], Cost]
    amount: Callable[[Decimal], str]  # a cost with its unit: "500 points"
    army_facts: Callable[[Decimal], Sequence[Stat]]  # from the total
    line_facts: Callable[[Line], Sequence[Stat]]
    hands: Callable[[Entry], Sequence[Hand]]
    berths: Callable[[Entry], Berths]
    face: Callable[[Line], Face]
    glossary: Callable[[Kind], Sequence[Stat]]
    reference: Callable[[], Sequence[Topic]]
    blanks: Mapping[Kind, Figures]  # the shape of an empty card
    play: Callable[[], Play]
    advice: Callable[[Line], Advice | None]
    threats: Callable[[], Mapping[str, ThreatOf]]  # the tables of a comparison, by title

    def __str__(self) -> str:
        return self.key
