"""What callers may ask of an edition, so that none of them branches on the year."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING

from rules.army import Entry
from rules.cells import Label
from rules.crew import Berths, Hand
from rules.layout import Layout
from rules.statlist import Figures, Kind, Statlist

if TYPE_CHECKING:
    from rules.battle.play import Play
    from rules.chances import Threat
    from rules.lines import Line
    from rules.printing.card import Face, Stat, Topic
    from rules.questions import Question


@dataclass(frozen=True)
class Cost:
    value: Decimal
    working: str = ""  # "6 troopers + rank 1 = 7"; empty when the cost is simply printed
    listed: Decimal | None = None  # by the card, if a discount or an own price has changed it
    reason: str = ""  # for that change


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
    play: Callable[[], Play] | None = None  # None: its battles cannot be tracked
    advice: Callable[[Line], Advice | None]
    threats: Callable[[], Mapping[str, ThreatOf]]  # the tables of a comparison, by title
    questions: Mapping[str, type[Question]] = field(default_factory=dict)  # odds pages, by topic
    layouts: Mapping[Kind, Layout] = field(default_factory=dict)
    examples: Sequence[str] = ()  # the bundled cards that its spreadsheet template shows

    nicknames: Sequence[str] = ()  # what players call it; the first is part of its title
    blurb: Label = ""  # a few words that tell it from the others
    credit: Label = ""  # where its rules and cards come from, if a player should know
    crews_by_rank: bool = True
    offers_discount: bool = False  # whether its players use a vehicle discount

    @property
    def has_battles(self) -> bool:
        return self.play is not None

    def splits(self, card: Statlist) -> bool:
        """Whether some of this card's troopers may stay at home."""
        return self.splits_squads and card.kind is Kind.SQUAD and not card.is_price_only

    def __str__(self) -> str:
        return " · ".join([self.key, *self.nicknames[:1]])
