"""What the cards of every edition have in common."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from typing import Annotated, ClassVar, Literal
from uuid import UUID

from annotated_types import MaxLen
from django.utils.translation import gettext as _

from rules import limits
from rules.provenance import Provenance, Record, Trust
from rules.search import finds
from rules.text import DASH, Name, Passage

# Stands for a private pack of the player's, until a card is stored in it.
OWN_PACK = UUID("00000000-0000-4000-8000-00000000c0de")
_MOST_IN_A_BADGE = 30  # letters of a pack's name: a badge is one line of a card


class Kind(StrEnum):
    SQUAD = "squad"
    VEHICLE = "vehicle"
    GUN = "gun"

    @property
    def label(self) -> str:
        return {"squad": _("Squad"), "vehicle": _("Vehicle"), "gun": _("Gun")}[self]

    @property
    def plural(self) -> str:
        return {"squad": _("Squads"), "vehicle": _("Vehicles"), "gun": _("Guns")}[self]


class Source(StrEnum):
    """Where a card's figures come from, as files say it. `Statlist.trust` tells more."""

    OFFICIAL = "official"
    VERIFIED = "verified"
    UNVERIFIED = "unverified"
    SAMPLE = "sample"
    CUSTOM = "custom"

    @property
    def badge(self) -> str:
        match self:
            case Source.UNVERIFIED:
                return _("Unverified")
            case Source.SAMPLE:
                return _("Sample figures")
            case Source.CUSTOM:
                return _("Custom card")
        return ""

    @property
    def label(self) -> str:
        return self.badge or (_("Official") if self is Source.OFFICIAL else _("Verified"))

    @property
    def explanation(self) -> str:
        return {
            "official": _("Figures from Tehnolog's card sheets of July 2008."),
            "verified": _("Figures read from the card itself."),
            "unverified": _("Figures as players recorded them. They may differ from the card."),
            "sample": _("Invented figures that show the format, and not those of a real card."),
            "custom": _("Figures entered by a player."),
        }[self]


class Color(StrEnum):
    """A fixed palette, so that every faction's cards stay legible on screen and on paper."""

    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    OCHRE = "ochre"
    ORANGE = "orange"
    TEAL = "teal"
    VIOLET = "violet"
    GREY = "grey"


class FigureError(ValueError):
    """Figures that contradict each other; `field` is the one to mend, like "arsenal.0.ammo"."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Faction:
    id: str
    name: Name
    color: Color = Color.GREY
    for_hire: bool = False
    allies: tuple[str, ...] = ()  # ids; an alliance runs both ways, so one of the two names it

    def is_allied_with(self, other: "Faction") -> bool:
        return other.id in self.allies or self.id in other.allies

    def __str__(self) -> str:
        return str(self.name)


@dataclass(frozen=True)
class Fit:
    """A named choice of arsenal items, numbered from 1."""

    name: Name
    items: Annotated[tuple[limits.RowNumber, ...], MaxLen(limits.ROWS)]


Fits = Annotated[tuple[Fit, ...], MaxLen(limits.ROWS)]
Alternatives = Annotated[tuple[tuple[limits.RowNumber, ...], ...], MaxLen(limits.ROWS)]


@dataclass(frozen=True, kw_only=True)
class Item:
    """One box of a card's arsenal."""

    name: Name


class Figures:
    """The numbers on a card. Each edition has a subclass for each kind of unit."""

    kind: ClassVar[Kind]
    fixed_arsenal: ClassVar[bool] = False  # whether a vehicle always carries all its weapons


@dataclass(frozen=True, kw_only=True)
class PriceOnly(Figures):
    """A card that nobody has recorded, in any edition."""

    price_only: Literal[True]  # tells it from whole figures in a file
    cost: limits.Price
    rank: limits.Figure | None = None


@dataclass(frozen=True, kw_only=True)
class PriceOnlySquad(PriceOnly):
    kind: ClassVar[Kind] = Kind.SQUAD
    size: limits.RowNumber | None = None

    @property
    def troopers(self) -> range:
        """Those who are certain to be there."""
        return range(self.size or 1)


class PriceOnlyVehicle(PriceOnly):
    kind: ClassVar[Kind] = Kind.VEHICLE


class PriceOnlyGun(PriceOnly):
    kind: ClassVar[Kind] = Kind.GUN


PRICE_ONLY: dict[Kind, type[PriceOnly]] = {
    shape.kind: shape for shape in (PriceOnlySquad, PriceOnlyVehicle, PriceOnlyGun)
}


@dataclass(frozen=True, kw_only=True)
class Statlist:
    """One revision of one unit's card, in one edition."""

    id: str
    edition: str
    name: Name
    figures: Figures
    faction: Faction | None = None  # None serves any army
    source: Source = Source.CUSTOM
    aliases: tuple[str, ...] = ()
    pack: UUID | None = None  # None is a bundled card
    revision: int = 1
    provenance: Provenance | None = None  # only where `source` does not say it all
    replaces: str | None = None  # the id of the bundled card that a pack's card stands in for
    # Marks such a version. A pack may be renamed, so it is no part of the revision.
    pack_name: str = field(default="", compare=False)

    @property
    def kind(self) -> Kind:
        return self.figures.kind

    @cached_property
    def ref(self) -> str:
        """What files call this unit."""
        return f"{self.pack}/{self.id}" if self.pack else self.id

    @property
    def models_ref(self) -> str:
        """Of the unit whose models it is played with: for a version, the bundled one."""
        return self.replaces or self.ref

    @property
    def color(self) -> Color:
        return self.faction.color if self.faction else Color.GREEN

    @property
    def is_price_only(self) -> bool:
        return isinstance(self.figures, PriceOnly)

    @property
    def is_hero(self) -> bool:
        return getattr(self.figures, "hero", False)

    @property
    def lives(self) -> int:
        """Of each trooper."""
        return getattr(self.figures, "lives", 1)

    @property
    def note(self) -> Passage | None:
        """What the card says besides its figures. No rule reads it."""
        return getattr(self.figures, "note", None)

    @property
    def trust(self) -> Trust | None:
        """None for invented figures and a player's own."""
        if self.provenance:
            return self.provenance.trust
        if self.source in (Source.OFFICIAL, Source.VERIFIED):
            return Trust.CHECKED
        return Trust.SINGLE if self.source is Source.UNVERIFIED else None

    @property
    def records(self) -> tuple[Record, ...]:
        if self.provenance:
            return self.provenance.records
        return (Record.COMPANION,) if self.source is Source.UNVERIFIED else ()

    @property
    def is_doubtful(self) -> bool:
        return self.trust is not None and self.trust.is_doubtful

    @property
    def probable_names(self) -> tuple[str, ...]:
        return self.provenance.probable_names if self.provenance else ()

    @property
    def version_label(self) -> str:
        """Whose version of a bundled card it is. Empty for any other card."""
        if not self.replaces:
            return ""
        name = " ".join(self.pack_name.split())
        if len(name) > _MOST_IN_A_BADGE:
            name = f"{name[: _MOST_IN_A_BADGE - 1].rstrip()}…"
        return _("Version: %s") % name if name else _("A club's version")

    @property
    def badge(self) -> str:
        if self.is_price_only:
            return " · ".join(filter(None, (_("Price only"), self.version_label)))
        if self.replaces:
            return self.version_label
        if self.trust:
            return self.trust.label if self.is_doubtful else ""
        return self.source.badge

    @property
    def chooses_weapons(self) -> bool:
        return self.kind is Kind.VEHICLE and not self.figures.fixed_arsenal

    @property
    def size(self) -> int:
        return len(getattr(self.figures, "troopers", ()))

    @property
    def known_size(self) -> int | None:
        """A squad with only a price may not say."""
        return getattr(self.figures, "size", self.size)

    @property
    def arsenal(self) -> Sequence[Item]:
        return getattr(self.figures, "arsenal", ())

    @property
    def fits(self) -> Sequence[Fit]:
        return getattr(self.figures, "fits", ())

    @property
    def either_or(self) -> Sequence[Sequence[int]]:
        return getattr(self.figures, "either_or", ())

    @cached_property
    def standard_fit(self) -> tuple[int, ...]:
        """The first fit; failing that, everything that can be mounted together."""
        if self.fits:
            return tuple(sorted(set(self.fits[0].items)))
        excluded = {item for group in self.either_or[1:] for item in group}
        return tuple(n for n in range(1, len(self.arsenal) + 1) if n not in excluded)

    def as_custom(self, pack: UUID) -> "Statlist":
        """In a player's pack, where nothing vouches for it."""
        return replace(self, pack=pack, source=Source.CUSTOM, provenance=None)

    def carry_over(self, mounted: Iterable[int], other: "Statlist") -> list[int]:
        """The same choice on another card, less what that card lacks."""
        boxes = self.boxes_on(other)
        return sorted(boxes[number] for number in mounted if number in boxes)

    def boxes_on(self, other: "Statlist") -> dict[int, int]:
        """Where each arsenal item is on another card: by name, or if renamed by figures or box."""
        mine, theirs = dict(enumerate(self.arsenal, 1)), dict(enumerate(other.arsenal, 1))
        is_in_step = len(mine) <= len(theirs)  # no row was removed, so boxes have not moved
        tests: list[Callable[[int, int], bool]] = [
            lambda m, t: mine[m].name == theirs[t].name and m == t,
            lambda m, t: mine[m].name == theirs[t].name,
            lambda m, t: vars(mine[m]) | {"name": ""} == vars(theirs[t]) | {"name": ""},
            lambda m, t: is_in_step and m == t,
        ]
        found: dict[int, int] = {}
        for is_same, m, t in itertools.product(tests, mine, theirs):
            if m not in found and t not in found.values() and is_same(m, t):
                found[m] = t
        return found

    @property
    def spellings(self) -> list[str]:
        """Its names, aliases and fits, in either language."""
        names = [self.name, *(fit.name for fit in self.fits[1:])]
        texts = (text for name in names for text in (name.ru, name.en))
        return [*self.aliases, *texts, *self.probable_names]

    def matches(self, query: str) -> bool:
        """Whether every word of the query is in one of its spellings."""
        return finds(query, self.spellings)


def check_loadouts(size: int, fits: Iterable[Fit], either_or: Iterable[Sequence[int]]) -> None:
    for name, groups in (("fits", [fit.items for fit in fits]), ("either_or", either_or)):
        for item in (item for group in groups for item in group if item > size):
            raise FigureError(name, _("The arsenal has no item %d.") % item)


def check_bands(bands: Iterable[range], gauge: range) -> None:
    """Speed bands must cover every mark of the gauge exactly once."""
    bands = list(bands)
    if not all(bands):
        raise FigureError("speed", _("A speed band ends before it starts."))
    marks = [mark for band in bands for mark in band]
    for mark in sorted({*marks, *gauge}):
        if mark not in gauge:
            raise FigureError("speed", _("A speed band reaches %d, which is off the gauge.") % mark)
        if mark not in marks:
            last = max(takewhile(lambda later: later not in marks, range(mark, max(gauge) + 1)))
            gap = f"{mark}{DASH}{last}" if last > mark else mark
            raise FigureError("speed", _("No speed band covers %s on the gauge.") % gap)
        if marks.count(mark) > 1:
            raise FigureError("speed", _("Two speed bands cover %d on the gauge.") % mark)
