"""A mission as data: its forces, its length, and how it is won."""

from dataclasses import dataclass
from typing import Literal

from rules.text import Name


@dataclass(frozen=True)
class Prose(Name):
    """As a name, but of any length."""

    ru: str
    en: str


@dataclass(frozen=True, kw_only=True)
class Fielded:
    unit: str  # a bundled card
    fit: str = ""  # by its English name
    unmanned: bool = False


@dataclass(frozen=True, kw_only=True)
class Force:
    faction: str
    units: tuple[Fielded, ...]


@dataclass(frozen=True, kw_only=True)
class Tick:
    """Something that takes a ruler or a look at the table."""

    id: str
    label: Name


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """`when` holds ticks' ids, and facts: out:a, halved:a, wrecked:a2, pilot-killed:a2 or
    captured:a2."""

    when: tuple[str, ...]
    winner: Literal["a", "b", "draw"]


@dataclass(frozen=True, kw_only=True)
class Mission:
    slug: str
    number: int
    name: Name
    briefing: Prose
    goals: tuple[Prose, ...]  # one for each force, or one for both sides
    rules: tuple[Prose, ...] = ()
    rulings: tuple[Prose, ...] = ()  # ours, where the source is silent
    rounds: int | None = None
    edition: str | None = None
    forces: tuple[Force, ...] = ()  # none: the players' own armies, in any edition
    first: Literal["a", "b"] | None = None
    markers: tuple[int, ...] = ()  # how many there may be, the usual number first
    ticks: tuple[Tick, ...] = ()
    outcomes: tuple[Outcome, ...] = ()  # the first that holds; failing that, scenario points
    for_beginners: bool = False
