"""Rows to a pack, or to a message with the row and the cause."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.utils.translation import gettext as _

from armybuilder.formats.bundled import bundle
from armybuilder.formats.card_json import known_edition
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.drafts import Draft, Row
from armybuilder.formats.pack_json import as_custom
from armybuilder.formats.results import NO_DEFAULTS, CardSet, Defaults, ImportResult
from armybuilder.formats.sheets.columns import (
    COLOR,
    HEADERS,
    SORT,
    column_of,
    is_header,
    is_meant_as_header,
    is_surely_of_cards,
)
from armybuilder.formats.sheets.files import NO_VALUE, Rows
from rules import limits
from rules.cells import Switch, Whole, is_dash, read_name
from rules.editions import DEFAULT_EDITION, EDITIONS
from rules.layout import COLUMNS, NAMES, Slot
from rules.statlist import Color, Faction, Kind, Statlist
from rules.text import UUID_PATTERN, Name, fold


def _fault(number: int, column: str, reason: str) -> Unreadable:
    place = _("Row %d") % number + (f", «{HEADERS[column]}»" if column else "")
    return Unreadable(f"{place}: {reason}")


@contextmanager
def _at(number: int, column: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise _fault(number, column, str(error)) from error


@dataclass
class _Card:
    number: int
    draft: Draft
    numbers: dict[tuple[str, int], int] = field(default_factory=dict)  # of its parts' rows


def read(
    rows: Rows,
    name: str,
    defaults: Defaults = NO_DEFAULTS,
    other_sheets: Sequence[str] = (),
    own_factions: Sequence[Faction] = (),
) -> ImportResult:
    """Some row must be a header. A card may name one of `own_factions`, the player's."""
    start = next(index for index, row in enumerate(rows) if is_header(row))
    columns = [column_of(header) for header in rows[start]]
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise _fault(start + 1, column, _("This column stands twice."))
    pack = CardSet(None, name[: limits.NAME] or _("Imported cards"), (), ())
    factions: dict[str, Faction] = {}
    cards: list[_Card] = []
    last = _first_edition(rows[start + 1 :], columns)  # for a card that names none
    for number, cells in enumerate(rows[start + 1 :], start + 2):
        row = {
            column: cell for column, cell in zip(columns, cells, strict=False) if column and cell
        }
        if not row or is_header(cells):
            continue
        for main in NAMES:
            if f"{main}_ru" in row and main in row:  # then the main column is the English one
                row.setdefault(f"{main}_en", row[main])
        for column in (column for column, cell in row.items() if cell == NO_VALUE):
            reason = _("This formula has no result. Open the file in a spreadsheet and save it.")
            raise _fault(number, column, reason)
        with _at(number, "row"):
            sort = SORT.read(row.get("row", ""))
            if sort is None:
                raise ValueError(_("This is missing."))
        if sort == "pack":
            pack = _pack(pack, row, number)
        elif sort == "faction":
            faction = _faction(row, number)
            factions[faction.id] = faction
        elif isinstance(sort, Kind):
            last = row.get("edition", last)
            row.setdefault("edition", defaults.edition or last)
            cards.append(_start_card(sort, row, number, len(cards)))
        else:
            _add_part(cards[-1] if cards else None, sort, row, number)
    if not cards and not pack.id:
        raise Unreadable(_("The table has no cards."))
    built: dict[tuple[str, str], Statlist] = {}
    replaced: set[tuple[str, str | None]] = set()
    for card in cards:
        statlist = _finish(card, factions, own_factions, is_last=card is cards[-1])
        if built.setdefault((statlist.edition, statlist.id), statlist) is not statlist:
            raise _fault(card.number, "id", _("An earlier card has the same name or code."))
        if statlist.replaces and (statlist.edition, statlist.replaces) in replaced:
            raise _fault(card.number, "replaces", _("An earlier card replaces the same one."))
        replaced.add((statlist.edition, statlist.replaces))
    pack = replace(pack, factions=tuple(factions.values()), cards=tuple(built.values()))
    pack = replace(pack, omits_replaces="replaces" not in columns)
    unknown = [h for h, column in zip(rows[start], columns, strict=True) if h and not column]
    notes = [_("Columns left out: %s.") % ", ".join(unknown)] if unknown else []
    if other_sheets:
        notes.append(_("Only one sheet is read. Left out: %s.") % ", ".join(other_sheets))
    if _looks_sorted(cards):
        notes.append(_("Check that each card has its own weapons.") + f" {_sorting_hint()}")
    return ImportResult(packs=(as_custom(pack, bundle().factions),), notes=tuple(notes))


def refuse_lacking_column(rows: Rows, *, may_be_a_list: bool = False) -> None:
    """For a table with no header: names the column, if some row was meant as one."""
    for number, row in enumerate(rows, 1):
        if is_meant_as_header(row) and (
            not may_be_a_list or is_surely_of_cards(row, rows[number:])
        ):
            missing = "name" if "row" in map(column_of, row) else "row"
            message = _("The column “%s” is missing. Add it, or start from the template.")
            raise _fault(number, "", message % HEADERS[missing])


def _first_edition(rows: Rows, columns: list[str | None]) -> str:
    stated = (dict(zip(columns, row, strict=False)).get("edition") for row in rows)
    return next(filter(None, stated), DEFAULT_EDITION.key)


def _sorting_hint() -> str:
    return _("A card's rows must stand right under it: if you sorted the table, undo that.")


def _looks_sorted(cards: list[_Card]) -> bool:
    """Most sorted tables are refused. But a gun needs no rows, and a weapon fits any machine."""
    if len(cards) < 2:
        return False
    if any(card.draft.layout.tables and not card.numbers for card in cards):
        return any(card.numbers for card in cards)
    names = []
    for card in cards:
        parts = (card.draft.tables[key][index] for key, index in card.numbers)
        names += [fold(row["name"]) for row in (card.draft.head, *parts) if "name" in row]
    has_own_names = len(set(names)) > len(cards)
    return has_own_names and names in (sorted(names), sorted(names, reverse=True))


def _name(row: Row, number: int) -> Name:
    with _at(number, "name"):
        return Name(**read_name(row, "name", required=True) or {})


def _code(row: Row, number: int, name: Name, *, of_pack: bool = False) -> str:
    """A card with no code is known by its name."""
    pack = f"({UUID_PATTERN}/)?" if of_pack else ""
    code = row.get("id") or hashlib.sha256(name.ru.encode()).hexdigest()[:10]
    if not re.fullmatch(pack + "[A-Za-z0-9_-]{1,80}", code):
        raise _fault(number, "id", _("Use Latin letters, digits and hyphens, or leave it empty."))
    return code


def _pack(pack: CardSet, row: Row, number: int) -> CardSet:
    try:
        return replace(
            pack, name=_name(row, number).ru, id=UUID(row["id"]) if "id" in row else None
        )
    except ValueError as error:
        raise _fault(number, "id", _("Leave it as it was exported, or empty.")) from error


def _faction(row: Row, number: int) -> Faction:
    name = _name(row, number)
    with _at(number, "color"):
        color = COLOR.read(row.get("color", "")) or Color.GREY
    with _at(number, "for_hire"):
        for_hire = Switch().read(row.get("for_hire", ""))
    allies = (
        _find_faction(text, number, {}, "allies") for text in row.get("allies", "").split("|")
    )
    code = _code(row, number, name, of_pack=True)
    return Faction(code, name, color, for_hire, tuple(ally.id for ally in allies if ally))


def _start_card(kind: Kind, row: Row, number: int, so_far: int) -> _Card:
    if so_far == limits.CARDS:
        raise _fault(number, "", _("A pack holds at most %d cards.") % limits.CARDS)
    with _at(number, "edition"):
        edition = _edition(row["edition"])
    with _at(number, "price_only"):
        draft = Draft(edition, kind, row, price_only=Switch().read(row.get("price_only", "")))
    _refuse_strays(draft, row, number, draft.layout.head)
    return _Card(number, draft)


def _edition(text: str) -> str:
    """Its key, its title or its nickname. A spreadsheet may have made a figure of a key."""
    word = fold(re.sub(r"(?<=[0-9])\s(?=[0-9])|[.,]0{1,2}$", "", text))
    for edition in EDITIONS.values():
        if word in map(fold, (edition.key, str(edition), *edition.nicknames)):
            return edition.key
    return DEFAULT_EDITION.key if is_dash(text) else known_edition(text)


def _add_part(card: _Card | None, key: str, row: Row, number: int) -> None:
    table = next((t for t in card.draft.layout.tables if t.key == key), None) if card else None
    if card is None or table is None:
        raise _fault(number, "row", _("No card above has such a part.") + f" {_sorting_hint()}")
    # A trooper may be given a name, though the card has no place for it.
    _refuse_strays(card.draft, row, number, table.slots)
    with _at(number, "count"):
        count = Whole(False, 1).read(row.get("count", "")) or 0
    rows = card.draft.rows(table)
    if len(rows) + count > table.most:
        raise _fault(number, "", _("Too many: the limit is %s.") % table.most)
    if not any(slot.column in row or f"{slot.column}_en" in row for slot in table.slots):
        raise _fault(number, table.slots[0].column, _("This is missing."))
    for _copy in range(count):
        card.numbers[key, len(rows)] = number
        rows.append(row)


def _refuse_strays(draft: Draft, row: Row, number: int, slots: Sequence[Slot]) -> None:
    """A figure in a column that its row lacks is most likely a slip, so it is not ignored."""
    allowed = {*NAMES, *(slot.column for slot in slots)}
    for column, text in row.items():
        if column not in COLUMNS or column in allowed or is_dash(text):
            continue
        if column == "cost" and not any(slot.column == "cost" for slot in draft.layout.head):
            reason = _("In the %s edition the army rank sets the cost. Leave this cell empty.")
            raise _fault(number, column, reason % draft.edition)
        raise _fault(number, column, _("This sort of row has no such figure."))


def _finish(
    card: _Card, factions: dict[str, Faction], players: Sequence[Faction], *, is_last: bool
) -> Statlist:
    draft = card.draft
    built = draft.build()
    if built is None:
        spot, reason = next(iter(draft.errors.items()))
        if not card.numbers and spot.table and not is_last:
            reason += f" {_sorting_hint()}"
        if not spot.column:
            title = next(table.title for table in draft.layout.tables if table.key == spot.table)
            raise _fault(card.number, "", f"{title}: {reason}")
        raise _fault(card.numbers.get((spot.table, spot.row), card.number), spot.column, reason)
    aliases = [alias.strip() for alias in draft.head.get("aliases", "").split("|") if alias.strip()]
    if len(aliases) > limits.ROWS or any(len(alias) > limits.NAME for alias in aliases):
        raise _fault(
            card.number, "aliases", _("Too long: the limit is %s characters.") % limits.NAME
        )
    return Statlist(
        id=_code(draft.head, card.number, built[0]),
        edition=draft.edition,
        name=built[0],
        figures=built[1],
        aliases=tuple(aliases),
        faction=_find_faction(
            draft.head.get("faction", ""), card.number, factions, players=players
        ),
        replaces=_replaced(draft, card.number),
    )


def _replaced(draft: Draft, number: int) -> str | None:
    """By a bundled card's code or name. A code may be of a card that only another site has."""
    text = draft.head.get("replaces", "").strip()
    if not text or is_dash(text):
        return None
    cards = bundle().cards(draft.edition)
    found = [x for x in cards if x.id == text] or [x for x in cards if fold(text) in x.name.folded]
    if len(found) == 1:
        return found[0].id
    if found or not re.fullmatch("[A-Za-z0-9_-]{1,80}", text):
        reason = _("Give the full name of one bundled card, or the code from its page's address.")
        raise _fault(number, "replaces", reason)
    return text


def _find_faction(
    text: str,
    number: int,
    own: dict[str, Faction],
    column: str = "faction",
    players: Sequence[Faction] = (),
) -> Faction | None:
    """The pack's own faction goes before a bundled namesake, and that before the player's."""
    text = text.strip()
    if is_dash(text) or fold(text) in ("any army", "любая армия"):
        return None
    known = own | {key: faction for key, faction in bundle().factions.items() if key not in own}
    word = fold(text) or text
    # Of the player's namesakes any will do: the pack that the card goes into prefers its own.
    is_known = any(word in faction.name.folded for faction in known.values())
    by_name = [] if is_known else [faction for faction in players if word in faction.name.folded]
    for matches in (
        lambda f: text in (f.id, f.name.ru, f.name.en) or f.id == text.rpartition("/")[2],
        lambda f: word in (fold(f.name.ru), fold(f.name.en)),
        lambda f: word in fold(f"{f.name.ru} {f.name.en}").split(),
    ):
        found = list(filter(matches, own.values())) or list(filter(matches, known.values()))
        if len(found) == 1:
            return found[0]
        if not found and by_name:
            return by_name[0]
    message = _("There is no faction “%(name)s”. Known factions: %(known)s.")
    names = ", ".join(dict.fromkeys(map(str, [*known.values(), *players])))
    raise _fault(number, column, message % {"name": text[: limits.NAME], "known": names})
