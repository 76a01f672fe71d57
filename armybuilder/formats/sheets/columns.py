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
    },
    former={"набор": "pack"},
)
COLOR = Choice(dict(COLORS))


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
    """Also one that lacks “Row” or “Name”, if it has columns that no army list would."""
    of_lists = {None, "name", "edition", "faction", "count", "cost", "note"}
    return is_header(row) or len(set(map(column_of, row)) - of_lists) > 1
