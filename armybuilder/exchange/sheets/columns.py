"""The header's words and the sorts of row, in both languages."""

from collections.abc import Sequence
from functools import cache

from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.editor.cells import Choice, Label, spellings
from armybuilder.catalogue.editor.layouts import COLORS, COLUMNS, LAYOUTS
from rules.statlist import Kind
from rules.text import fold

HEADERS: dict[str, Label] = {
    "row": _("Row"),
    "name": COLUMNS["name"],
    "edition": _("Edition"),
    "faction": _("Faction"),
    "count": _("How many"),
    **COLUMNS,
    "color": _("Colour"),
    "for_hire": _("For hire"),
    "name_en": _("Name in English"),
    "note_en": _("Note in English"),
    "aliases": _("Also known as"),
    "id": _("Code"),
}
SORT = Choice(
    {
        "pack": _("Pack"),
        "faction": _("Faction"),
        Kind.SQUAD: _("Squad"),
        Kind.VEHICLE: _("Vehicle"),
        Kind.GUN: _("Gun"),
        **{table.key: table.row for layout in LAYOUTS.values() for table in layout.tables},
    }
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
