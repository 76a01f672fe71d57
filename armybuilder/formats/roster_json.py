"""The roster file. An export carries its cards, so it opens unchanged on any server."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from typing import Annotated, Any, Literal
from uuid import NAMESPACE_URL, uuid5

from annotated_types import Interval, MaxLen, MinLen
from django.utils.translation import gettext as _

from armybuilder.formats.bundled import bundle
from armybuilder.formats.card_json import (
    CardDoc,
    FactionDoc,
    find_faction,
    in_both_languages,
    known_edition,
    write_card,
    write_faction,
)
from armybuilder.formats.documents import Unreadable, check_format, checked, explained, json_number
from armybuilder.formats.entries import check_entries
from armybuilder.formats.results import NO_DEFAULTS, Defaults
from rules import limits
from rules.army import Army, Entry, Pick
from rules.edition import Edition
from rules.evaluation import Evaluation
from rules.lines import Line
from rules.statlist import Faction, Statlist

FORMAT, VERSION = "bronepekhota-roster", 1
# The pack of cards that came in a roster under a bundled card's name, but with other figures.
STRAYS = uuid5(NAMESPACE_URL, "bronepekhota:strays")

BUDGET = {"ge": 0, "le": limits.BUDGET, "decimal_places": 2}
Rows = Annotated[list[limits.RowNumber], MaxLen(limits.ROWS)]


class _Doc:
    __pydantic_config__ = {"coerce_numbers_to_str": True}


@dataclass(frozen=True, kw_only=True)
class PickDoc(_Doc):
    entry: limits.Title
    trooper: limits.RowNumber
    auto: bool = False


@dataclass(frozen=True, kw_only=True)
class EntryDoc(_Doc):
    id: limits.Title | None = None
    unit: limits.Title | None = None
    revision: int | None = None
    plates: Annotated[int, Interval(ge=1, le=limits.PLATES)] | None = None
    troopers: Annotated[Rows, MinLen(1)] | None = None
    equipment: Rows | None = None
    crew: Annotated[list[PickDoc | None], MaxLen(limits.FIGURE)] | None = None
    price: limits.Price | None = None
    nickname: limits.Remark | None = None
    note: Annotated[str, MaxLen(limits.NOTE)] | None = None
    number: Annotated[int, Interval(ge=1, le=limits.ENTRIES)] | None = None


@dataclass(frozen=True, kw_only=True)
class RosterDoc(_Doc):
    format: Literal["bronepekhota-roster"]
    version: Literal[1]
    name: limits.Remark | None = None
    edition: str
    faction: limits.Title
    budget: Decimal | None = field(default=None, metadata=BUDGET)
    vehicle_discount: limits.Discount = 0
    entries: Annotated[list[EntryDoc], MaxLen(limits.ENTRIES)]
    factions: Annotated[tuple[FactionDoc, ...], MaxLen(limits.ENTRIES)] = ()
    cards: Annotated[tuple[CardDoc, ...], MaxLen(limits.ENTRIES)] = ()

    def __post_init__(self) -> None:
        known_edition(self.edition)


def read(document: Any, defaults: Defaults = NO_DEFAULTS, *, frozen: bool = False) -> Army:
    """With `frozen`, the crew and numbers stay as the export resolved them."""
    check_format(document, FORMAT, VERSION)
    stated = {key: value for key, value in document.items() if value is not None}
    fields = {key: value for key, value in asdict(defaults).items() if value is not None} | stated
    named = {key: in_both_languages(fields[key]) for key in ("factions", "cards") if key in fields}
    doc = checked(RosterDoc, fields | named)

    factions = {faction.id: _own_faction(faction.value()) for faction in doc.factions}
    factions = bundle().factions | factions
    with explained("faction"):
        faction = find_faction(doc.faction, factions)
    cards: dict[str, dict[int, Statlist]] = {}
    for index, card_doc in enumerate(doc.cards):
        with explained("cards", index):
            card = card_doc.value(factions)
        if card.edition == doc.edition:
            cards.setdefault(card.ref, {})[card.revision] = vetted(card)

    entries = []
    for index, (entry_doc, entry_id) in enumerate(zip(doc.entries, _ids(doc.entries), strict=True)):
        with explained("entries", index):
            statlist = _statlist(entry_doc, doc.edition, cards)
        entries.append(_entry(entry_doc, entry_id, statlist, frozen))
    return Army(
        name=doc.name or "",
        edition=doc.edition,
        faction=faction,
        budget=doc.budget,
        vehicle_discount=doc.vehicle_discount,
        entries=check_entries(doc.edition, entries),
    )


def vetted(card: Statlist) -> Statlist:
    """A file's word is not taken for a card being official: its figures must match."""
    if card.pack is None and (official := bundle().match(card)):
        return official
    faction = _own_faction(card.faction) if card.faction else None
    return replace(card.as_custom(card.pack or STRAYS), faction=faction)


def _own_faction(faction: Faction) -> Faction:
    if "/" in faction.id:
        return faction
    return bundle().factions.get(faction.id) or replace(faction, id=f"{STRAYS}/{faction.id}")


def _ids(entries: Sequence[EntryDoc]) -> list[str]:
    taken = {entry.id for entry in entries}

    def spare(position: int) -> str:
        name = f"e{position}"
        while name in taken:
            name += "_"
        return name

    return [entry.id or spare(position) for position, entry in enumerate(entries, 1)]


def _statlist(
    entry: EntryDoc, edition: str, cards: Mapping[str, Mapping[int, Statlist]]
) -> Statlist | None:
    if (entry.unit is None) == (entry.plates is None):
        raise Unreadable(_("An entry needs either “unit” or “plates”."))
    if entry.unit is None:
        return None
    bundled = bundle().revisions.get((edition, entry.unit), ())
    carried = dict(sorted(cards.get(entry.unit, {}).items()))
    revisions = carried or {card.revision: card for card in bundled}
    if not revisions:
        message = _("The %(edition)s edition has no unit “%(unit)s”.")
        raise Unreadable(message % {"edition": edition, "unit": entry.unit})
    if entry.revision is not None and entry.revision not in revisions:
        message = _("Revision %(revision)d of “%(unit)s” is not known here.")
        raise Unreadable(message % {"revision": entry.revision, "unit": entry.unit})
    return revisions[entry.revision or [*revisions][-1]]


def _entry(doc: EntryDoc, entry_id: str, statlist: Statlist | None, frozen: bool) -> Entry:
    crew = [
        Pick(pick.entry, pick.trooper, pick.auto) if pick and (frozen or not pick.auto) else None
        for pick in doc.crew or ()
    ]
    return Entry(
        id=entry_id,
        statlist=statlist,
        plates=doc.plates or 0,
        troopers=None if doc.troopers is None else tuple(doc.troopers),
        equipment=None if doc.equipment is None else tuple(doc.equipment),
        crew=tuple(crew) if any(crew) else (),
        price=doc.price,
        nickname=doc.nickname or "",
        note=doc.note or "",
        number=doc.number if frozen else None,
    )


def write(result: Evaluation) -> dict[str, Any]:
    army = result.army
    cards = dict.fromkeys(entry.statlist for entry in army.entries if entry.statlist)
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": army.name,
        "edition": army.edition,
        "faction": army.faction.id,
        "budget": None if army.budget is None else json_number(army.budget),
        **({"vehicle_discount": army.vehicle_discount} if army.vehicle_discount else {}),
        "total": json_number(result.total),
        "entries": [_write_entry(line, result.edition) for line in result.lines],
        "factions": [write_faction(army.faction)],
        "cards": [write_card(card) for card in cards],
    }


def _write_entry(line: Line, edition: Edition) -> dict[str, Any]:
    entry = line.entry
    doc: dict[str, Any] = {"id": entry.id}
    if entry.statlist:
        doc |= {"unit": entry.statlist.ref, "revision": entry.statlist.revision}
    else:
        doc["plates"] = entry.plates
    if entry.statlist and edition.splits(entry.statlist):
        doc["troopers"] = list(entry.fielded)
    if entry.statlist and entry.statlist.chooses_weapons:
        doc["equipment"] = list(entry.mounted)
    if entry.price is not None:
        doc["price"] = entry.price
    crew = [
        {"entry": seat.occupant.entry, "trooper": seat.occupant.trooper, "auto": not seat.picked}
        if seat.occupant
        else None
        for seat in line.seats
    ]
    extras = {"crew": crew, "number": line.number, "nickname": entry.nickname, "note": entry.note}
    doc |= {key: value for key, value in extras.items() if value}
    return doc | {"cost": json_number(line.cost.value)}
