"""What an import found, before anything is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from rules.army import Army
from rules.statlist import Faction, PriceOnly, Statlist
from rules.text import Name


@dataclass(frozen=True)
class Defaults:
    """Fills in only what a file lacks."""

    edition: str | None = None
    faction: str | None = None
    budget: Decimal | None = None
    vehicle_discount: int | None = None
    usual_edition: str | None = None  # for a typed list that suits several equally
    # By edition: what the player plays, where the above are not given.
    usual_budgets: Mapping[str, Decimal | None] = field(default_factory=dict)
    usual_discounts: Mapping[str, int] = field(default_factory=dict)
    set_aside: frozenset[UUID] = frozenset()  # packs whose versions stand beside the bundled cards

    def budget_in(self, edition: str) -> Decimal | None:
        return self.usual_budgets.get(edition) if self.budget is None else self.budget

    def discount_in(self, edition: str) -> int:
        given = self.vehicle_discount
        return self.usual_discounts.get(edition, 0) if given is None else given


NO_DEFAULTS = Defaults()
LEFT_OUT = "-"  # an answer in place of a candidate's key


@dataclass(frozen=True)
class CardSet:
    """A pack's contents, outside any database.

    A player's cards have `pack` set to `id`, and their factions' ids read "<pack>/<id>".
    """

    id: UUID | None
    name: str
    factions: tuple[Faction, ...]
    cards: tuple[Statlist, ...]
    friends_link: str | None = None  # in a collection: the token by which it was added
    is_known_by_name: bool = field(default=False, compare=False)  # its file gave no id
    came_with_army: bool = False  # in a collection: its versions replace only where it is used
    omits_replaces: bool = field(default=False, compare=False)  # a sheet without that column


@dataclass(frozen=True)
class FrozenArmy:
    document: dict[str, Any]  # a roster export
    problems: list[dict[str, Any]] | None
    at: datetime | None = None
    army: int | None = None  # the place of its live army in the same file


@dataclass(frozen=True)
class Candidate:
    key: str  # what the player's answer is sent as
    label: str


@dataclass(frozen=True)
class PriceOption:
    price: int  # of one, before any discount
    label: str  # how the typed cost comes to that


@dataclass(frozen=True)
class Reading:
    """How one name in a typed list was understood."""

    typed: str
    count: int
    candidates: tuple[Candidate, ...]  # none: unknown; several: the player must choose
    taken: Candidate | None
    name: str = ""  # without its count and cost
    cost: Decimal | None = None  # of one, by our card
    own_price: int | None = None  # as our one-line form gives it
    stated: Decimal | None = None  # the cost as typed, if it is not ours
    prices: tuple[PriceOption, ...] = ()  # what that may mean
    counts: tuple[int, ...] = ()  # if the text allows several, and the player must choose
    question: str = ""  # about those
    refusal: str = ""  # of its count
    known_in: tuple[str, ...] = ()  # the editions that have such a name
    certain: bool = False  # no question was needed
    hint: str = ""  # why its unit is in question, where that is not plain
    by_price: bool = False  # the player kept it as a unit with only a price


@dataclass(frozen=True)
class Answer:
    """What the player says about one name in a typed list."""

    key: str = ""  # of any unit, or LEFT_OUT
    count: int | None = None
    price: int | None = None  # in place of that card's
    unrecorded: tuple[Name, PriceOnly] | None = None  # in place of any candidate


@dataclass(frozen=True)
class TypedList:
    """How one army of a text was read."""

    readings: tuple[Reading, ...]
    units: tuple[Candidate, ...]  # all that a reading may be changed to
    stated_total: Decimal | None  # if it is not ours
    likely_discount: int | None  # one that would explain that total


@dataclass(frozen=True, kw_only=True)
class ImportResult:
    armies: tuple[Army, ...] = ()
    packs: tuple[CardSet, ...] = ()
    frozen: tuple[FrozenArmy, ...] = ()
    is_collection: bool = False  # what the player has already is then skipped
    pack_choices: Mapping[int, tuple[UUID, ...]] = field(default_factory=dict)  # by army
    packs_off: Mapping[int, tuple[UUID, ...]] = field(default_factory=dict)  # likewise
    sections: Mapping[str, list[Any]] = field(default_factory=dict)  # other apps' items
    is_partial: bool = False  # a unit had to be set aside
    owned: Mapping[str, int] = field(default_factory=dict)  # models, by `Statlist.ref`
    notes: tuple[str, ...] = ()  # what could not be carried over
    talk: tuple[str, ...] = ()  # everyday words around a typed list
    lists: tuple[TypedList, ...] = ()  # one for each of `armies`, if they were typed
    open_edition: str | None = None  # the text does not say it, so the player may choose another
    open_budget: Army | None = None  # likewise: the first army whose file states no limit
    open_discount: Army | None = None

    @property
    def readings(self) -> tuple[Reading, ...]:
        return tuple(reading for each in self.lists for reading in each.readings)

    @property
    def stated_total(self) -> Decimal | None:
        return self.lists[0].stated_total if self.lists else None

    @property
    def likely_discount(self) -> int | None:
        return self.lists[0].likely_discount if self.lists else None
