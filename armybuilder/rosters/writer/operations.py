"""The edits. Each sets one thing, so that two tabs merge rather than overwrite."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Count, F, Max, Q
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.rosters import updates
from armybuilder.rosters.models import Entry, Roster
from armybuilder.rosters.reading import entry_of
from armybuilder.rosters.writer.journal import Change, Step, swap
from armybuilder.site.changes import Refused
from rules import army as values
from rules import limits
from rules.army import Pick
from rules.editions import EDITIONS
from rules.text import DASH, number


def add(roster: Roster, statlists: Sequence[Statlist]) -> Change:
    rows = _append(roster, [Entry(statlist=statlist) for statlist in statlists])
    return _added(rows, _("Added: %s") % ", ".join(map(str, statlists)))


def add_entries(roster: Roster, entries: Sequence[tuple[int | None, values.Entry]]) -> Change:
    """Each with its card's key, or None for plates. One Undo takes them all back."""
    rows = [
        Entry(
            statlist_id=key, plates=entry.plates, troopers=entry.troopers, equipment=entry.equipment
        )
        for key, entry in entries
    ]
    counts = Counter(entry.name for _key, entry in entries)
    names = ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in counts.items())
    return _added(_append(roster, rows), _("Added: %s") % names)


def add_plates(roster: Roster, count: int = 1) -> Change:
    """Onto the last stack, if there is one."""
    if not EDITIONS[roster.edition].has_plates:
        raise Refused(_("The %s edition has no armorite plates.") % roster.edition)
    if stack := roster.entries.filter(statlist=None, removed=False).last():
        return stack_plates(roster, stack.key, count)
    return _added(_append(roster, [Entry(plates=count)]), _("Added: %s") % _("Armorite plates"))


def duplicate(roster: Roster, key: str) -> Change:
    """The copy gets an automatic crew: the original's is taken."""
    row = _find(roster, key)
    _make_room(roster, 1)
    roster.entries.filter(position__gt=row.position).update(position=F("position") + 1)
    row.pk, row.key, row.position, row.crew = None, _new_key(), row.position + 1, []
    row.save()
    return _added([row], _("Copied: %s") % entry_of(row).name)


def remove(roster: Roster, key: str) -> Change:
    return _change(_find(roster, key), _("Removed: %s"), removed=True)


def move(roster: Roster, key: str, *, up: bool) -> Change:
    row, others = _find(roster, key), roster.entries.filter(removed=False)
    if up:
        neighbour = others.filter(position__lt=row.position).last()
    else:
        neighbour = others.filter(position__gt=row.position).first()
    if neighbour is None:
        return Change()
    swap(row, neighbour)
    return Change(_("Moved: %s") % entry_of(row).name, [{"swap": [key, neighbour.key]}])


def exchange_places(roster: Roster, key: str, other: str) -> Change:
    row = _find(roster, key)
    swap(row, _find(roster, other))
    return Change(_("Moved: %s") % entry_of(row).name, [{"swap": [key, other]}] * (key != other))


def replace_unit(roster: Roster, key: str, statlist: Statlist) -> Change:
    """In the same place, with the same nickname, note and pilot."""
    row = _find(roster, key)
    if row.statlist is None or row.statlist.kind != statlist.kind:
        raise Refused(_("The card has no such choice."))
    copies = roster.entries.filter(statlist__unit=statlist.unit_id, removed=False)
    price = copies.values_list("price", flat=True).first()
    change = _change(row, "%s", statlist_id=statlist.pk, troopers=None, equipment=None, price=price)
    return replace(change, label=change.label and f"{change.label} → {statlist}")


def describe(roster: Roster, key: str, **texts: str) -> Change:
    what = _("Nickname") if "nickname" in texts else _("Note")
    change, text = _change(_find(roster, key), "%s", **texts), " ".join(texts.values())
    return replace(change, label=change.label and f"{what}: {Truncator(text or DASH).chars(40)}")


def set_price(roster: Roster, key: str, price: int | None) -> Change:
    """For every copy of the card in this army. None is the card's own cost."""
    row = _find(roster, key)
    if row.statlist is None:
        raise Refused(_("Plates have no price of their own."))
    copies = roster.entries.filter(statlist__unit=row.statlist.unit_id, removed=False)
    copies = copies.select_related("statlist")
    undo = [step for copy in copies for step in _change(copy, "%s", price=price).undo]
    return Change(_("Price changed: %s") % row.statlist, undo) if undo else Change()


def set_plates(roster: Roster, key: str, plates: int) -> Change:
    row = _find(roster, key)
    if row.statlist or not 1 <= plates <= limits.PLATES:
        raise Refused(_("A stack holds from 1 to %d plates.") % limits.PLATES)
    return _change(row, f"%s: {plates}", plates=plates)


def stack_plates(roster: Roster, key: str, more: int) -> Change:
    return set_plates(roster, key, _find(roster, key).plates + more)


def set_fit(roster: Roster, key: str, index: int) -> Change:
    row = _find(roster, key)
    card = entry_of(row).statlist
    if card is None or not 0 <= index < len(card.fits):
        raise Refused(_("The card has no such choice."))
    return _change(row, _("Refitted: %s"), equipment=sorted(set(card.fits[index].items)))


def mount(roster: Roster, key: str, item: int, *, on: bool) -> Change:
    row = _find(roster, key)
    entry = entry_of(row)
    card = entry.statlist
    if card is None or not card.chooses_weapons or not 1 <= item <= len(card.arsenal):
        raise Refused(_("The card has no such choice."))
    return _change(row, _("Refitted: %s"), equipment=_switched(entry.mounted, item, on))


def field_trooper(roster: Roster, key: str, trooper: int, *, on: bool) -> Change:
    row = _find(roster, key)
    entry = entry_of(row)
    card = entry.statlist
    if not card or not EDITIONS[roster.edition].splits(card) or not 1 <= trooper <= card.size:
        raise Refused(_("The card has no such choice."))
    troopers = _switched(entry.fielded, trooper, on)
    if not troopers:
        raise Refused(_("A squad needs at least one trooper."))
    return _change(row, _("Troopers changed: %s"), troopers=troopers)


def set_seat(roster: Roster, key: str, seat: int, pick: Pick | None) -> Change:
    row = _find(roster, key)
    seats = EDITIONS[roster.edition].crew_need(entry_of(row)).count
    if not 0 <= seat < seats:
        raise Refused(_("The card has no such choice."))
    if pick and pick.trooper not in entry_of(_find(roster, pick.entry)).fielded:
        raise Refused(_("That trooper is no longer in the army."))
    crew = [*row.crew, *[None] * seats][:seats]
    crew[seat] = [pick.entry, pick.trooper] if pick else None
    return _change(row, _("Crew changed: %s"), crew=crew if any(crew) else [])


def replace_card(roster: Roster, rows: Iterable[Entry], statlist: Statlist) -> Change:
    """Moves entries to another card, keeping every choice that it still offers."""
    card, undo, losses = value_of(statlist), list[Step](), list[str]()
    for row in rows:
        losses += updates.taken_off(entry := entry_of(row), card)
        undo += _move(row, statlist.pk, updates.on_card(entry, card))
    words = [_("Card updated: %s") % statlist, *dict.fromkeys(losses)]
    return Change(". ".join(words), undo, warns=bool(losses))


def update_cards(roster: Roster, update: updates.Update) -> Change:
    """Makes the army what the update showed."""
    rows = {row.key: row for row in roster.entries.filter(removed=False).select_related("statlist")}
    undo: list[Step] = []
    for was, entry in zip(update.now.army.entries, update.after.army.entries, strict=True):
        if entry != was:
            row = rows[entry.id]
            undo += _move(row, update.keys.get(entry.ref, row.statlist_id), entry)
    return Change(_("Cards updated: %s") % update.names, undo, advice=" ".join(update.losses))


def _move(row: Entry, statlist_id: int | None, entry: values.Entry) -> list[Step]:
    crew = [pick and [pick.entry, pick.trooper] for pick in entry.crew]
    fields = {
        "statlist_id": statlist_id,
        "troopers": None if entry.troopers is None else list(entry.troopers),
        "equipment": None if entry.equipment is None else list(entry.equipment),
        "crew": crew if any(crew) else [],
    }
    changed = {name: value for name, value in fields.items() if getattr(row, name) != value}
    return _change(row, "%s", **changed).undo


def use_pack(roster: Roster, pack: UUID, *, on: bool) -> Change:
    others = set(roster.packs) - {str(pack)}
    return configure(roster, packs=sorted(others | {str(pack)} if on else others))


def configure(roster: Roster, **fields: Any) -> Change:
    old = {name: getattr(roster, name) for name in fields}
    if old == fields:
        return Change()
    for name, value in fields.items():
        setattr(roster, name, value)
    roster.save(update_fields=fields)
    old = {name: str(value) if isinstance(value, Decimal) else value for name, value in old.items()}
    return Change(", ".join(_setting(roster, name) for name in fields), [{"roster": old}])


def _setting(roster: Roster, name: str) -> str:
    """What changed, in words that also read well after “Undone”."""
    budget = _("No limit") if roster.budget is None else number(roster.budget)
    labelled = {
        "name": (_("Army name"), roster),
        "budget": (_("Budget"), budget),
        "vehicle_discount": (_("Vehicle discount"), f"{roster.vehicle_discount}%"),
        "faction_id": (_("Faction"), roster.faction),
    }
    return ": ".join(map(str, labelled[name])) if name in labelled else _("Packs")


def _find(roster: Roster, key: str) -> Entry:
    if row := roster.entries.filter(key=key, removed=False).select_related("statlist").first():
        return row
    raise Refused(_("That entry is no longer in the army."))


def _change(row: Entry, label: str, **fields: Any) -> Change:
    old = {name: getattr(row, name) for name in fields}
    if old == fields:
        return Change()
    name = entry_of(row).name  # before its card may change
    for field, value in fields.items():
        setattr(row, field, value)
    row.save(update_fields=fields)
    return Change(label % name, [{"entry": row.key, "set": old}], row.key)


def _switched(rows: Iterable[int], row: int, on: bool) -> list[int]:
    return sorted({*rows, row} if on else set(rows) - {row})


def _new_key() -> str:
    return secrets.token_hex(5)


def _make_room(roster: Roster, count: int) -> int:
    """The position after the last, if `count` more entries fit."""
    extent = roster.entries.aggregate(
        size=Count("pk", filter=Q(removed=False)), last=Max("position", default=0)
    )
    if extent["size"] + count > limits.ENTRIES:
        raise Refused(_("An army holds at most %d entries.") % limits.ENTRIES)
    return int(extent["last"]) + 1


def _append(roster: Roster, rows: list[Entry]) -> list[Entry]:
    """A further copy of a card costs what the others do."""
    priced = roster.entries.filter(removed=False).exclude(price=None)
    prices = dict(priced.values_list("statlist__unit__statlists", "price"))  # for each revision
    for position, row in enumerate(rows, _make_room(roster, len(rows))):
        row.roster, row.key, row.position = roster, _new_key(), position
        row.price = prices.get(row.statlist_id) if row.statlist_id else None
    return Entry.objects.bulk_create(rows)


def _added(rows: Sequence[Entry], label: str) -> Change:
    undo: list[Step] = [{"entry": row.key, "set": {"removed": True}} for row in rows]
    return Change(label, undo, rows[-1].key)
