"""What a text says, before its names are matched to cards."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from rules import limits
from rules.statlist import Faction


@dataclass(kw_only=True)
class Mention:
    """One name, and what stands around it."""

    typed: str
    name: str
    count: int | None = None
    # Bare numbers before and after the name, nearest first: each is a count or a cost.
    leading: list[int] = field(default_factory=list)
    trailing: list[int] = field(default_factory=list)
    margin: int | None = None  # a number that may be its count, or just its place in the list
    unread: list[str] = field(default_factory=list)
    asides: tuple[str, ...] = ()  # words in brackets
    costs: tuple[int, ...] = ()  # numbers that are plainly costs, of one or of all
    doubtful: bool = False  # even a single match must be confirmed
    is_probable: bool = False  # no record has this name for that card
    priced_each: bool = False  # “по 150”
    abbreviated: bool = False  # “КП”
    price: int | None = None  # an export's own price
    place: int | None = None  # its number in an export
    mark: str = ""
    troopers: tuple[int, ...] | None = None
    equipment: tuple[int, ...] | None = None
    loadout: str | None = None  # the same, in words
    crew: dict[int, tuple[int, int]] = field(default_factory=dict)  # seat: (place, trooper)
    nickname: str = ""
    note: str = ""


@dataclass
class Draft:
    exported: bool = False
    edition: str | None = None
    faction: Faction | None = None
    budget: Decimal | None = None
    vehicle_discount: int | None = None
    total: Decimal | None = None
    name: str = ""
    mentions: list[Mention] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def leave_out(self, text: str) -> None:
        self.notes.append(text)


def whole(digits: str) -> int:
    """Any number too long to convert is past every limit anyway."""
    return int(digits.lstrip("0")[:12] or "0")


def rows_in(text: str) -> tuple[int, ...]:
    """The numbers of "1, 3-5"."""
    rows: list[int] = []
    for first, last in re.findall(r"(\d+)(?:[-–](\d+))?", text)[: limits.ROWS + 1]:
        start = whole(first)
        rows += range(start, max(start, min(whole(last), limits.ROWS + 1)) + 1)
    return tuple(rows)


def within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Unreadable(_("Too long: the limit is %s characters.") % limit)
    return text
