"""The card model: worded, edition-neutral, and drawn alike on screen and on paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

Tone = Literal["sound", "worn", "critical", "wrecked"]


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    base: str = ""  # the printed figure, where equipment has changed it


@dataclass(frozen=True)
class Row:
    """One trooper."""

    number: int
    cells: tuple[str, ...]
    fielded: bool = True
    duty: str = ""


@dataclass(frozen=True)
class Box:
    """One weapon or piece of equipment."""

    number: int
    name: str
    figures: tuple[Stat, ...] = ()
    note: str = ""
    mounted: bool = True
    ammo: int = 0  # the length of its own track

    @property
    def track(self) -> range:
        return range(self.ammo, 0, -1)


@dataclass(frozen=True)
class Band:
    marks: tuple[int, ...]
    tone: Tone
    speed: int | None = None
    armor: int | None = None


@dataclass(frozen=True)
class Gauge:
    label: str
    bands: tuple[Band, ...]

    @property
    def has_speeds(self) -> bool:
        return any(band.speed is not None for band in self.bands)

    @property
    def has_armors(self) -> bool:
        return any(band.armor is not None for band in self.bands)

    def rows(self, width: int = 21) -> list[list[Band]]:
        """The gauge cut into even rows of at most `width` marks."""
        marks = [mark for band in self.bands for mark in band.marks]
        return [
            [
                replace(band, marks=part)
                for band in self.bands
                if (part := tuple(mark for mark in band.marks if mark in row))
            ]
            for row in even_parts(marks, width)
        ]


@dataclass(frozen=True, kw_only=True)
class Face:
    """The part of a card that its edition decides."""

    heading: str
    emblem: str
    stats: tuple[Stat, ...] = ()
    columns: tuple[Stat, ...] = ()  # an abbreviation and its meaning
    rows: tuple[Row, ...] = ()
    boxes: tuple[Box, ...] = ()
    ammo: int = 0
    gauge: Gauge | None = None
    rule: str = ""  # how its figures are used, where that is particular to this card

    def ammo_columns(self, height: int = 20) -> list[Sequence[int]]:
        return even_parts(range(self.ammo, 0, -1), height)


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    faction: str
    color: str
    cost: str
    face: Face
    number: str = ""
    nickname: str = ""
    listed_cost: str = ""  # the card's own, where this army pays another
    working: str = ""
    badge: str = ""
    crew: tuple[Stat, ...] = ()
    note: str = ""
    copies: int = 1  # identical squads that share this card
    blank: bool = False  # to be filled in by pen
    photo: str = ""  # the address of the player's own, or for paper a data: address
    caveat: str = ""  # what its badge means
    remark: str = ""  # the card's own note; `note` is the player's

    def each_copy(self) -> range:
        return range(self.copies)


@dataclass(frozen=True)
class Topic:
    """A section of a quick reference."""

    title: str
    points: tuple[str, ...]
    rulings: tuple[str, ...] = ()  # ours, where the sources are silent
    diagram: str = ""  # the name of a picture, for a screen


def even_parts(marks: Sequence[int], most: int) -> list[Sequence[int]]:
    if not marks:
        return []
    parts = -(-len(marks) // most)
    size = -(-len(marks) // parts)
    return [marks[start : start + size] for start in range(0, len(marks), size)]


def speed_gauge(label: str, bands: Sequence[tuple[range, int | None]], wreck: int) -> Gauge:
    """A gauge from its bands, soundest first, and the mark at which the machine is lost."""

    def tone(index: int) -> Tone:
        if index == 0:
            return "sound"
        return "critical" if index == len(bands) - 1 and index > 1 else "worn"

    live = (Band(tuple(marks), tone(i), speed) for i, (marks, speed) in enumerate(bands))
    return Gauge(label, (*live, Band((wreck,), "wrecked")))
