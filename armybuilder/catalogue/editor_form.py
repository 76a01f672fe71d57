"""A draft to and from the editor's HTML form."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from armybuilder.formats.drafts import Draft, Row, Spot
from rules.cells import Choice
from rules.editions import EDITIONS
from rules.layout import COLUMNS, NAME, NAMES, Slot
from rules.text import storable

# A row keeps its key when the rows above it go, so the page can tell which row is which.
KEY = "key"
_TABLES = {
    table.key: table
    for edition in EDITIONS.values()
    for layout in edition.layouts.values()
    for table in layout.tables
}


@dataclass(frozen=True)
class Input:
    id: str
    name: str
    slot: Slot
    value: str
    error: str
    hidden: dict[str, str]
    options: list[str]


def read_form(data: Mapping[str, Any], shape: Draft) -> Draft:
    """A draft of the same edition and kind as `shape`.

    It keeps what was typed for another, so that changing either and back again loses nothing.
    """

    def row(prefix: str, slots: Iterable[Slot]) -> Row:
        columns = [KEY, *(slot.column for slot in slots)]
        columns += [f"{name}_{end}" for name in NAMES if name in columns for end in ("ru", "en")]
        columns += [column for column in COLUMNS if data.get(prefix + column)]
        return {column: storable(data.get(prefix + column, "")) for column in columns}

    draft = Draft(shape.edition, shape.kind, price_only=shape.price_only)
    draft.head = row("", (NAME, *draft.layout.head))
    for key, table in (_TABLES | {each.key: each for each in draft.layout.tables}).items():
        prefixes = (f"{key}-{index}-" for index in range(table.most))
        sent = [x for x in prefixes if x + KEY in data or x + table.slots[0].column in data]
        draft.tables[key] = [row(prefix, table.slots) for prefix in sent]
    return draft


def carry_over(draft: Draft, shape: Draft) -> None:
    """After a change of edition or kind: a table that is new to the form gets its usual rows."""
    for key, rows in shape.tables.items():
        draft.tables[key] = draft.tables[key] or rows


def reshape(draft: Draft, command: str) -> None:
    """Carries out "add:table", "remove:table:row" or "fill:table:row"."""
    verb, key, index = [*command.split(":"), "", ""][:3]
    table = next((table for table in draft.layout.tables if table.key == key), None)
    if table is None:
        return
    rows = draft.rows(table)
    if verb == "add" and len(rows) < table.most:
        rows.append(rows[-1] | {KEY: ""} if rows and key == "troopers" else {})
    elif index in map(str, range(len(rows))):
        if verb == "remove":
            draft.remove(table, int(index))
        elif verb == "fill":
            source, *below = rows[int(index) :]
            rows[int(index) + 1 :] = [source | {KEY: row.get(KEY, "")} for row in below]


def sections(draft: Draft) -> dict[str, Any]:
    """What the template draws."""
    return {
        "spare": _spare(draft),
        "head": _group(draft, (NAME, *draft.layout.head), draft.head, Spot(), ""),
        "tables": [
            {
                "table": table,
                "error": draft.errors.get(Spot(table.key), ""),
                "rows": [
                    _group(draft, table.slots, row, Spot(table.key, n), f"{table.key}-{n}-")
                    for n, row in enumerate(draft.rows(table))
                ],
            }
            for table in draft.layout.tables
        ],
    }


def _spare(draft: Draft) -> dict[str, str]:
    """The fields that this edition and kind do not draw."""
    drawn = {table.key: {KEY, *(x.column for x in table.slots)} for table in draft.layout.tables}
    rows = [("", draft.head, {KEY, NAME.column, *(slot.column for slot in draft.layout.head)})]
    for key, table in draft.tables.items():
        rows += [(f"{key}-{n}-", row, drawn.get(key, set())) for n, row in enumerate(table)]
    return {
        prefix + column: text
        for prefix, row, shown in rows
        for column, text in row.items()
        if text and column.removesuffix("_ru").removesuffix("_en") not in shown
    }


def _group(
    draft: Draft, slots: Iterable[Slot], row: Row, spot: Spot, prefix: str
) -> dict[str, Any]:
    row_key = (row.get(KEY) or secrets.token_hex(4)) if spot.table else "head"
    inputs = [
        Input(
            id=f"{row_key}-{slot.column}",
            name=prefix + slot.column,
            slot=slot,
            value=row.get(slot.column, ""),
            error=draft.errors.get(spot._replace(column=slot.column), ""),
            hidden={
                prefix + key: row[key]
                for key in (f"{slot.column}_ru", f"{slot.column}_en")
                if row.get(key)
            },
            options=[str(o) for o in slot.cell.options.values()]
            if isinstance(slot.cell, Choice)
            else [],
        )
        for slot in slots
    ]
    rare = [each for each in inputs if each.slot.rare]
    return {
        "key": row_key,
        "common": [each for each in inputs if not each.slot.rare],
        "rare": rare,
        "open": any(each.value or each.error for each in rare),
    }
