"""The header's words and the sorts of row, in both languages."""

from collections.abc import Sequence
from functools import cache

from django.utils.translation import gettext_lazy as _

from rules.cells import Choice, Label, spellings
from rules.editions import EDITIONS
from rules.layout import COLORS, COLUMNS
from rules.statlist import Kind
from rules.text import fold

HEADERS: dict[str, Label] = {
    "row": _("Row"),
    "name": COLUMNS["name"],
    "edition": _("Edition"),
    "faction": _("Faction"),
    "count": _("How many"),
    **COLUMNS,
    "price_only": _("Price only"),
    "color": _("Colour"),
    "for_hire": _("For hire"),
    "allies": _("Allies"),
    "name_ru": _("Name in Russian"),
    "note_ru": _("Note in Russian"),
    "name_en": _("Name in English"),
    "note_en": _("Note in English"),
    "aliases": _("Also known as"),
    "replaces": _("Replaces"),
    "id": _("Code"),
}
_LAYOUTS = [layout for edition in EDITIONS.values() for layout in edition.layouts.values()]
SORT = Choice(
    {
        "pack": _("Pack"),
        "faction": _("Faction"),
        Kind.SQUAD: _("Squad"),
        Kind.VEHICLE: _("Vehicle"),
        Kind.GUN: _("Gun"),
        **{table.key: table.row for layout in _LAYOUTS for table in layout.tables},
        "arsenal": _("Equipment"),  # of any machine, though the editor calls a gun's “Weapon”
    },
    former={"набор": "pack", "оружие": "arsenal", "weapon": "arsenal"},
)
COLOR = Choice(dict(COLORS))
_OF_LISTS = {None, "name", "edition", "faction", "count", "cost", "note"}
_MOST_FIGURES_IN_A_LIST = 4


@cache
def _by_spelling() -> dict[str, str]:
    short = {"тип": "row", "type": "row", "kind": "row", "ранг": "rank", "бб": "melee"}
    words = {
        w: column for column, label in HEADERS.items() for w in {fold(column), *spellings(label)}
    }
    return short | words


def column_of(header: str) -> str | None:
    return _by_spelling().get(fold(header[:60]))


def is_header(row: Sequence[str]) -> bool:
    return {"row", "name"} <= set(map(column_of, row))


def is_meant_as_header(row: Sequence[str]) -> bool:
    """It has “Row” and another of our columns, or two of a card's figures."""
    columns = set(map(column_of, row)) - {None}
    return ("row" in columns and len(columns) > 1) or len(columns - _OF_LISTS) > 1


def is_surely_of_cards(header: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a table that lacks “Row” or “Name” has something that no army list would."""
    columns = list(map(column_of, header))
    rows = [dict(zip(columns, map(str.strip, cells), strict=False)) for cells in below]
    figures = set(columns) - _OF_LISTS - {"row"}
    is_all_ours = all(column for column, cell in zip(columns, header, strict=True) if cell.strip())
    if is_all_ours and len(figures) > _MOST_FIGURES_IN_A_LIST:
        return True
    if "row" in columns:  # a list may have a “Type”, but no troopers' or weapons' rows
        sorts = {_sort_of(row.get("row", "")) for row in rows} - {None}
        is_our_word = fold(header[columns.index("row")]) in spellings(HEADERS["row"])
        return bool(sorts if is_our_word else sorts - {*Kind, "faction"})
    # A trooper's row has figures and no name.
    return any(row.get("name") == "" and sum(bool(row.get(x)) for x in figures) > 1 for row in rows)


def _sort_of(cell: str) -> str | None:
    try:
        sort: str | None = SORT.read(cell[:60])
    except ValueError:
        return None
    return sort
