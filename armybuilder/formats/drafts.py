"""A card as it was typed, and the way from there to checked figures."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from armybuilder.formats.card_json import read_figures, write_figures, write_name
from armybuilder.formats.documents import Path, Unreadable
from rules.cells import read_name
from rules.editions import EDITIONS
from rules.layout import NAME, NAMES, Layout, PartTable, Slot
from rules.price_only import LAYOUTS as PRICE_ONLY_LAYOUTS
from rules.statlist import Figures, Kind, Statlist
from rules.text import Name

Row = dict[str, str]
_FIRST_ROWS = {"troopers": 6, "fits": 0, "weapons": 0}
_NEVER_EMPTY = ("troopers", "speed")


class Spot(NamedTuple):
    """Where an error belongs. No table is the card's head; no column, the table as a whole."""

    table: str = ""
    row: int = 0
    column: str = ""


@dataclass
class Draft:
    edition: str
    kind: Kind
    head: Row = field(default_factory=dict)
    tables: dict[str, list[Row]] = field(default_factory=dict)
    errors: dict[Spot, str] = field(default_factory=dict)
    price_only: bool = False

    @property
    def layout(self) -> Layout:
        return (PRICE_ONLY_LAYOUTS if self.price_only else EDITIONS[self.edition].layouts)[
            self.kind
        ]

    def rows(self, table: PartTable) -> list[Row]:
        return self.tables.setdefault(table.key, [])

    @classmethod
    def of(cls, card: Statlist) -> Self:
        draft = cls(card.edition, card.kind, price_only=card.is_price_only)
        figures = write_figures(card)
        draft.head = _write((NAME, *draft.layout.head), figures | {"name": write_name(card.name)})
        for table in draft.layout.tables:
            draft.tables[table.key] = [_write(table.slots, r) for r in figures.get(table.key, ())]
        return draft

    @classmethod
    def empty(cls, edition: str, kind: Kind, *, price_only: bool = False) -> Self:
        """The usual rows of each table, and no figures."""
        draft = cls(edition, kind, price_only=price_only)
        for table in draft.layout.tables:
            draft.tables[table.key] = [{} for _ in range(_FIRST_ROWS.get(table.key, 1))]
        return draft

    @classmethod
    def completing(cls, card: Statlist) -> Self:
        """A whole card, with what little is known of a unit that has only a price."""
        draft = cls.empty(card.edition, card.kind)
        draft.head = cls.of(card).head
        if "troopers" in draft.tables:
            count = card.known_size or len(draft.tables["troopers"])
            draft.tables["troopers"] = [{"rank": draft.head["rank"]} for _ in range(count)]
        return draft

    def build(self, *, lenient: bool = False) -> tuple[Name, Figures] | None:
        """Leniently, for a preview: a cell that is not ready yet counts as empty."""
        self.errors = {}
        data = self._read((NAME, *self.layout.head), self.head, Spot())
        places: dict[str, list[int]] = {}
        for table in self.layout.tables:
            typed = [(n, row) for n, row in enumerate(self.rows(table)) if _has_text(table, row)]
            if not typed and not lenient and table.key in _NEVER_EMPTY:
                typed = list(enumerate(self.rows(table)[:1]))  # so that its cells get marked
            places[table.key] = [n for n, _ in typed]
            data[table.key] = [self._read(table.slots, r, Spot(table.key, n)) for n, r in typed]
        data["price_only"] = self.price_only
        if self.errors and not lenient:
            return None
        if lenient:
            self.errors = {}
            data = data if self.price_only else _filled_in(data, self)
        try:
            return Name(**data.pop("name")), read_figures(self.edition, self.kind, data)
        except Unreadable as error:
            self.errors[self._spot(error.path, places)] = error.reason
            return None

    def _read(self, slots: Iterable[Slot], row: Row, spot: Spot) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for slot in slots:
            value: Any
            try:
                if slot.column in NAMES:
                    required, longest = slot.column == "name", slot.cell.longest
                    value = read_name(row, slot.column, required=required, longest=longest)
                else:
                    value = slot.cell.read(row.get(slot.column, "").strip())
            except ValueError as error:
                self.errors[spot._replace(column=slot.column)] = str(error)
                value = {"ru": "…", "en": "…"} if slot.column in NAMES else _stand_in(slot)
            if value is not None:
                *parents, last = slot.path
                (data.setdefault(parents[0], {}) if parents else data)[last] = value
        return data

    def _spot(self, path: Path, places: Mapping[str, list[int]]) -> Spot:
        slots, spot = self.layout.head, Spot()
        if table := next((t for t in self.layout.tables if path[:1] == (t.key,)), None):
            if len(path) < 2 or not isinstance(path[1], int):
                return Spot(table.key)
            slots, spot, path = table.slots, Spot(table.key, places[table.key][path[1]]), path[2:]
        found = (slot for slot in slots if list(path[: len(slot.path)]) == slot.path)
        return spot._replace(column=next(found, slots[0]).column)

    def catch_up(self, base: Self, newer: Self) -> bool:
        """Takes `newer`'s value wherever this draft left `base` alone. False if they cannot mix."""
        theirs = [key for key, rows in newer.tables.items() if rows != base.tables.get(key, [])]
        sizes = [{len(each.tables.get(key, [])) for each in (self, base, newer)} for key in theirs]
        if any(len(each) > 1 for each in sizes):
            return False
        rows = [(self.head, base.head, newer.head)]
        for key in theirs:
            rows += zip(self.tables[key], base.tables[key], newer.tables[key], strict=True)
        for mine, old, new in rows:
            mine |= {c: new[c] for c in new if mine.get(c, "").strip() == old.get(c, "")}
        return True

    def remove(self, table: PartTable, index: int) -> None:
        del self.rows(table)[index]
        if table.key != "arsenal":
            return

        def renumbered(found: re.Match[str]) -> str:
            number = int(found[1])
            return "" if number == index + 1 else f"{number - (number > index)}{found[2]}"

        # Fits name arsenal items by number, and the later ones have just moved up.
        for row, column in [
            (self.head, "either_or"),
            *((r, "items") for r in self.tables.get("fits", ())),
        ]:
            row[column] = re.sub(r"([0-9]{1,3})(,? *)", renumbered, row.get(column, "")).strip(", ")


def _has_text(table: PartTable, row: Row) -> bool:
    return any(row.get(slot.column, "").strip() for slot in table.slots) or (
        "name_ru" not in row and bool(row.get("name_en"))
    )


def _stand_in(slot: Slot) -> int | None:
    return 0 if slot.cell.widget == "number" else None


def _filled_in(data: dict[str, Any], draft: Draft) -> dict[str, Any]:
    """Borrows from the edition's empty card whatever a card cannot be drawn without."""
    blank = EDITIONS[draft.edition].blanks[draft.kind]
    shape = write_figures(Statlist(id="", edition=draft.edition, name=Name("", ""), figures=blank))
    if not data.get("troopers") and "troopers" in shape:
        data["troopers"] = shape["troopers"][:1]
    for gauge, band in (("hull", "hull_from"), ("destroyed_at", "damage_to")):
        if gauge in shape:
            data[gauge] = data[gauge] or shape[gauge]
            if "speed" in shape and not data["speed"]:
                end = data[gauge] - (shape[gauge] - shape["speed"][0][band])
                data["speed"] = [shape["speed"][0] | {band: end}]
    return data


def _write(slots: Iterable[Slot], data: Mapping[str, Any]) -> Row:
    row: Row = {}
    for slot in slots:
        *parents, last = slot.path
        value = (data.get(parents[0], {}) if parents else data).get(last)
        if slot.column in NAMES and value:
            row |= {f"{slot.column}_{language}": text for language, text in value.items()}
            value = Name(**value)
        row[slot.column] = slot.cell.write(value)
    return row
