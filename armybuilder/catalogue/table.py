"""The catalogue as a table: its rows, and the columns that it sorts by."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.browsing import Listing
from rules.cells import Label
from rules.edition import KeyFigure, spanning
from rules.editions import EDITIONS
from rules.text import fold

COLUMNS: dict[str, Label] = {
    "name": _("Name"),
    "rank": _("Rank"),
    "armor": _("Armor or hull"),
    "speed": _("Speed"),
    "weapon": _("Best weapon"),
    "cost": _("Cost"),
}
_RISING = ("name", "cost")  # the others begin with the most


@dataclass(frozen=True)
class Row:
    listing: Listing
    owned: int
    figures: Mapping[str, KeyFigure]


@dataclass(frozen=True)
class Heading:
    column: str
    label: Label
    direction: str  # as `aria-sort` has it; empty unless the table is sorted by it
    next_sort: str


def rows(listings: Iterable[Listing], owned: Mapping[str, int], sort: str) -> list[Row]:
    """`sort` is a column, led by "-" to fall. Cards that lack that figure come last."""
    found = [Row(x, owned.get(x.card.ref, 0), _figures(x)) for x in listings]
    column, falls = sort.removeprefix("-"), sort.startswith("-")
    if column == "name":
        found.sort(key=lambda row: fold(row.listing.name), reverse=falls)
    elif column in COLUMNS:
        found.sort(key=lambda row: row.figures[column].order, reverse=falls)
        found.sort(key=lambda row: not row.figures[column].order)
    return found


def _figures(listing: Listing) -> dict[str, KeyFigure]:
    line = listing.line
    profile = EDITIONS[listing.card.edition].profile(line)
    ranks = [each.rank for each in line.candidates] or [line.crew_need.rank]
    return {
        "rank": spanning(filter(None, ranks)),
        "armor": profile.toughness,
        "speed": profile.speed,
        "weapon": profile.weapon,
        "cost": KeyFigure(listing.cost, (float(line.cost.value),)),
    }


def headings(sort: str) -> list[Heading]:
    found = []
    for column, label in COLUMNS.items():
        first, second = _directions(column)
        direction = {column: "ascending", f"-{column}": "descending"}.get(sort, "")
        found.append(Heading(column, label, direction, second if sort == first else first))
    return found


def orders() -> dict[str, str]:
    """Every value of `sort`, in words."""
    return {
        sort: f"{'↓' if sort.startswith('-') else '↑'} {label}"
        for column, label in COLUMNS.items()
        for sort in _directions(column)
    }


def _directions(column: str) -> tuple[str, str]:
    return (column, f"-{column}") if column in _RISING else (f"-{column}", column)
