"""A pack to rows."""

from armybuilder.formats.drafts import Draft, Row
from armybuilder.formats.results import CardSet
from armybuilder.formats.sheets.columns import COLOR, HEADERS, SORT
from armybuilder.formats.sheets.files import Rows
from rules.cells import Switch
from rules.layout import NAMES
from rules.statlist import Faction, Statlist
from rules.text import in_russian


def write(pack: CardSet) -> Rows:
    used = (card.faction for card in pack.cards if card.faction and "/" in card.faction.id)
    factions = {faction.id: faction for faction in (*used, *pack.factions)}
    rows = [{"row": SORT.write("pack"), "name": pack.name, "id": str(pack.id)}] if pack.id else []
    rows += [_faction(faction, pack) for faction in factions.values()]
    names = [str(faction) for faction in factions.values()]
    for card in pack.cards:
        rows += _card(card, names)
    if pack.id is None:  # a template: a name typed over an example's must be its only name
        rows = [
            {c: text for c, text in row.items() if c[-3:] not in ("_ru", "_en")} for row in rows
        ]
    # Every column of the kinds of card present, so that there is room to add to them.
    layouts = [
        Draft(card.edition, card.kind, price_only=card.is_price_only).layout for card in pack.cards
    ]
    slots = [
        s for each in layouts for s in (*each.head, *(s for t in each.tables for s in t.slots))
    ]
    wanted = {"row", "name", "count", "faction", *(slot.column for slot in slots)}
    columns = [c for c in HEADERS if c in wanted or any(row.get(c) for row in rows)]
    return [
        [str(HEADERS[c]) for c in columns],
        *([row.get(c, "") for c in columns] for row in rows),
    ]


def _faction(faction: Faction, pack: CardSet) -> Row:
    return _named(
        {
            "row": SORT.write("faction"),
            "name_ru": faction.name.ru,
            "name_en": faction.name.en,
            "color": COLOR.write(faction.color),
            "for_hire": Switch().write(faction.for_hire),
            "allies": " | ".join(faction.allies),
            "id": faction.id.removeprefix(f"{pack.id}/"),
        }
    )


def _card(card: Statlist, faction_names: list[str]) -> list[Row]:
    draft, faction = Draft.of(card), ""
    if card.faction:
        shared = faction_names.count(str(card.faction)) > ("/" in card.faction.id)
        faction = card.faction.id if shared else str(card.faction)
    head = {
        "row": SORT.write(card.kind),
        "edition": card.edition,
        "faction": faction,
        "price_only": Switch().write(card.is_price_only),
        "aliases": " | ".join(card.aliases),
        "replaces": card.replaces or "",
        "id": card.id if card.pack else "",
    }
    parts = [
        _named(row) | {"row": SORT.write(table.key)}
        for table in draft.layout.tables
        for row in draft.rows(table)
    ]
    return [_named(draft.head) | head, *parts]


def _named(row: Row) -> Row:
    """The main column is in the reader's language; the other stands only where it differs."""
    row, (own, other) = dict(row), ("ru", "en") if in_russian() else ("en", "ru")
    for column in NAMES:
        if text := row.pop(f"{column}_{own}", ""):
            row[column] = text
            if row[f"{column}_{other}"] == text:
                del row[f"{column}_{other}"]
    return row
