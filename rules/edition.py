"""What callers may ask of an edition, so that none of them branches on the year."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from rules._deprecation import FormerAttribute, FormerKeywords
from rules.army import Entry
from rules.battle.play import BattleRules
from rules.calculator import Calculator
from rules.card import Face, Stat, Topic
from rules.cells import Label
from rules.chances import Threat
from rules.crew import CrewCandidate, CrewNeed
from rules.layout import Layout
from rules.lines import Line
from rules.pricing import Cost
from rules.questions import Question
from rules.search import finds
from rules.statlist import Figures, Kind, Statlist
from rules.text import Name, fold, span


@dataclass(frozen=True)
class Advice:
    """What each weapon of an arsenal is expected to do."""

    targets: Sequence[str]
    distances: Sequence[int]
    rows: Sequence[tuple[str, Sequence[Sequence[str]], int]]  # name, damage, rounds of ammo
    summary: str


@dataclass(frozen=True)
class KeyFigure:
    """As it reads, and as it sorts."""

    text: str = ""
    order: tuple[float, ...] = ()


@dataclass(frozen=True)
class Profile:
    """The figures by which cards are compared in a table."""

    toughness: KeyFigure = KeyFigure()  # armor or hull
    speed: KeyFigure = KeyFigure()
    weapon: KeyFigure = KeyFigure()  # the best


def spanning(figures: Iterable[int]) -> KeyFigure:
    found = list(figures)
    return KeyFigure(span(found), (max(found), min(found))) if found else KeyFigure()


ThreatOf = Callable[[Line, Line, Decimal], Threat | None]


@dataclass(frozen=True, kw_only=True)
class _EditionFields:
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
    candidates: Callable[[Entry], Sequence[CrewCandidate]]
    crew_need: Callable[[Entry], CrewNeed]
    face: Callable[[Line], Face]
    glossary: Callable[[Kind], Sequence[Stat]]
    reference: Callable[[], Sequence[Topic]]
    blanks: Mapping[Kind, Figures]  # the shape of an empty card
    play: Callable[[], BattleRules] | None = None  # None: its battles cannot be tracked
    advice: Callable[[Line], Advice | None]
    threats: Callable[[], Mapping[str, ThreatOf]]  # the tables of a comparison, by title
    questions: Mapping[str, type[Question]] = field(default_factory=dict)  # odds pages, by topic
    layouts: Mapping[Kind, Layout] = field(default_factory=dict)
    calculator: Calculator | None = None  # None: no formula prices its cards
    examples: Sequence[str] = ()  # the bundled cards that its spreadsheet template shows

    glance: Callable[[Line], Sequence[str]] = lambda line: ()  # the figures to choose it by
    profile: Callable[[Line], Profile] = lambda line: Profile()

    nicknames: Sequence[str] = ()  # what players call it; the first is part of its title
    blurb: Label = ""  # a few words that tell it from the others
    credit: Label = ""  # where its rules and cards come from, if a player should know
    crews_by_rank: bool = True
    offers_discount: bool = False  # whether its players use a vehicle discount
    discounts: tuple[int, ...] = ()  # the usual ones, in percent; an army starts with none
    unrecorded: Sequence[Name] = ()  # cards that its players field, and that no record has


class Edition(FormerKeywords, _EditionFields):
    _former_keywords = {"hands": "candidates", "berths": "crew_need"}
    hands = FormerAttribute("candidates")
    berths = FormerAttribute("crew_need")

    @property
    def has_battles(self) -> bool:
        return self.play is not None

    def unrecorded_like(self, query: str) -> list[Name]:
        is_telling = len(fold(query)) >= 3
        return [name for name in self.unrecorded if is_telling and finds(query, (name.ru, name.en))]

    def splits(self, card: Statlist) -> bool:
        """Whether some of this card's troopers may stay at home."""
        return self.splits_squads and card.kind is Kind.SQUAD and not card.is_price_only

    def __str__(self) -> str:
        return " · ".join([self.key, *self.nicknames[:1]])
