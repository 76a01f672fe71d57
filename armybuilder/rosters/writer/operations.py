"""The edits. Each sets one thing, so that two tabs merge rather than overwrite."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Count, F, Max, Q
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.rosters import quotas, replacing, updates
from armybuilder.rosters.models import Entry, Roster
from armybuilder.rosters.reading import army_of, entry_of
from armybuilder.rosters.writer.journal import Change, Step, note_before_typing, swap
from armybuilder.site.changes import Refused
from rules import army as values
from rules import limits
from rules.army import Pick
from rules.editions import EDITIONS
from rules.text import DASH, number


def add(roster: Roster, statlists: Sequence[Statlist], new_key: str = "") -> Change:
    """With `new_key`, a page can speak of the entry before the answer has come."""
    rows = _append(roster, [Entry(statlist=statlist) for statlist in statlists], new_key)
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


def add_plates(roster: Roster, count: int = 1, new_key: str = "") -> Change:
    """Onto the last stack, if there is one."""
    if not EDITIONS[roster.edition].has_plates:
        raise Refused(_("The %s edition has no armorite plates.") % roster.edition)
    if stack := roster.entries.filter(statlist=None, removed=False).last():
        return stack_plates(roster, stack.key, count)
    rows = _append(roster, [Entry(plates=count)], new_key)
    return _added(rows, _("Added: %s") % _("Armorite plates"))


def duplicate(roster: Roster, key: str) -> Change:
    return _copied(roster, _find(roster, key), 1)


def set_count(roster: Roster, keys: Sequence[str], count: int, new_key: str = "") -> Change:
    """Of a row whose models were `keys`. What another tab has added to it is left alone."""
    seen = list(roster.entries.filter(key__in=keys).select_related("statlist"))
    if not seen:
        raise Refused(_("That entry is no longer in the army."))
    left = [row for row in seen if not row.removed]
    if count > len(left):
        return _copied(roster, (left or seen)[-1], count - len(left), new_key)
    removals = [_change(row, "%s", removed=True) for row in left[count:]]
    undo = [step for removal in removals for step in removal.undo]
    names = ", ".join(dict.fromkeys(removal.label for removal in removals))
    return Change(_("Removed: %s") % names, undo) if removals else Change()


def _copied(roster: Roster, row: Entry, count: int, new_key: str = "") -> Change:
    """A copy gets an automatic crew: the original's is taken."""
    _make_room(roster, count)
    if row.note:
        quotas.check_notes([*_notes(roster), *[row.note] * count])
    roster.entries.filter(position__gt=row.position).update(position=F("position") + count)
    copies = [copy(row) for _each in range(count)]
    for place, (each, key) in enumerate(
        zip(copies, _new_keys(roster, count, new_key), strict=True), row.position + 1
    ):
        each.pk, each.key, each.position, each.crew, each.removed = None, key, place, [], False
    return _added(Entry.objects.bulk_create(copies), _("Copied: %s") % entry_of(row).name)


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
    """In the same place, with the same nickname and note, and every pick that still qualifies."""
    row = _find(roster, key)
    if row.statlist is None or row.statlist.kind != statlist.kind:
        raise Refused(_("The card has no such choice."))
    price = _own_prices(roster).get(statlist.pk)
    change = _change(row, "%s", statlist_id=statlist.pk, troopers=None, equipment=None, price=price)
    if not change.undo:
        return change
    undo, losses = _unseat(roster, {key})
    return Change(f"{change.label} → {statlist}", change.undo + undo, key, advice=" ".join(losses))


def _unseat(roster: Roster, changed: set[str]) -> tuple[list[Step], list[str]]:
    """Frees the seats of picks who lack the rank now that these entries have other cards."""
    undo, losses = list[Step](), list[str]()
    wording = _("%(unit)s: trooper unseated, needs rank %(rank)d.")
    for machine in replacing.unseated(army_of(roster), changed):
        row = _find(roster, machine.id)
        undo += _move(row, row.statlist_id, machine)
        rank = EDITIONS[roster.edition].crew_need(machine).rank
        losses.append(wording % {"unit": machine.name, "rank": rank})
    return undo, list(dict.fromkeys(losses))


def describe(roster: Roster, key: str, **texts: str) -> Change:
    what = _("Nickname") if "nickname" in texts else _("Note")
    row = _find(roster, key)
    note = texts.get("note", "")
    # In an army that is past the limit, a note can still be cleared and typed anew.
    if len(note) > len(row.note) and len(note) > len(note_before_typing(roster, key)):
        way_on = _("Shorten this one, or copy its text and shorten the others first.")
        quotas.check_notes([*_notes(roster), note[len(row.note) :]], way_on)
    change, text = _change(row, "%s", **texts), " ".join(texts.values())
    return replace(change, label=change.label and f"{what}: {Truncator(text or DASH).chars(40)}")


def set_price(roster: Roster, key: str, price: int | None) -> Change:
    """For every copy of the card in this army. None is the card's own cost."""
    row = _find(roster, key)
    if row.statlist is None:
        raise Refused(_("Plates have no price of their own."))
    copies = roster.entries.filter(statlist__unit=row.statlist.unit_id, removed=False)
    copies = copies.select_related("statlist")
    undo = [step for each in copies for step in _change(each, "%s", price=price).undo]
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


def mount(roster: Roster, key: str, items: set[int], *, on: bool) -> Change:
    row = _find(roster, key)
    entry = entry_of(row)
    card = entry.statlist
    if card is None or not card.chooses_weapons or items - {*range(1, len(card.arsenal) + 1)}:
        raise Refused(_("The card has no such choice."))
    return _change(row, _("Refitted: %s"), equipment=_switched(entry.mounted, items, on))


def field_trooper(roster: Roster, key: str, trooper: int, *, on: bool) -> Change:
    row = _find(roster, key)
    entry = entry_of(row)
    card = entry.statlist
    if not card or not EDITIONS[roster.edition].splits(card) or not 1 <= trooper <= card.size:
        raise Refused(_("The card has no such choice."))
    troopers = _switched(entry.fielded, {trooper}, on)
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
    steps, unseated = _unseat(roster, {step["entry"] for step in undo})
    undo, losses = undo + steps, losses + unseated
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
    return use_packs(roster, on=[pack]) if on else use_packs(roster, off=[pack])


def use_packs(roster: Roster, on: Iterable[UUID] = (), off: Iterable[UUID] = ()) -> Change:
    used, dropped = set(map(str, on)), set(map(str, off))
    fields = {
        "packs": {*roster.packs, *used} - dropped,
        "packs_off": {*roster.packs_off, *dropped} - used,
    }
    changed = {name: sorted(ids) for name, ids in fields.items() if ids != {*getattr(roster, name)}}
    return configure(roster, **changed)


def configure(roster: Roster, **fields: Any) -> Change:
    old = {name: getattr(roster, name) for name in fields}
    if old == fields:
        return Change()
    for name, value in fields.items():
        setattr(roster, name, value)
    roster.save(update_fields=fields)
    old = {name: str(value) if isinstance(value, Decimal) else value for name, value in old.items()}
    labels = dict.fromkeys(_setting(roster, name) for name in fields)
    return Change(", ".join(labels), [{"roster": old}])


def raise_limit(roster: Roster, budget: Decimal | None) -> Change:
    """To at least this, so a tab that is behind never lowers it."""
    if roster.budget is None or (budget is not None and budget <= roster.budget):
        return Change()
    change = configure(roster, budget=budget)
    return replace(change, undo=[step | {"remedy": True} for step in change.undo])


def _setting(roster: Roster, name: str) -> str:
    """What changed, in words that also read well after “Undone”."""
    budget = _("No limit") if roster.budget is None else number(roster.budget)
    labelled = {
        "name": (_("Army name"), roster),
        "budget": (_("Budget"), budget),
        "vehicle_discount": (_("Vehicle discount"), f"{roster.vehicle_discount}%"),
        "faction_id": (_("Faction"), roster.faction),
    }
    return ": ".join(map(str, labelled[name])) if name in labelled else _("Card sources")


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


def _switched(rows: Iterable[int], chosen: set[int], on: bool) -> list[int]:
    return sorted({*rows, *chosen} if on else set(rows) - chosen)


def _new_keys(roster: Roster, count: int, first: str) -> list[str]:
    """If the page has named the first, it can tell the others too."""
    stem = first or secrets.token_hex(5)
    keys = [stem, *(f"{stem}-{number}" for number in range(1, count))]
    if first and roster.entries.filter(key__in=keys).exists():
        raise Refused(_("That entry has been added already."))
    return keys[:count]


def _make_room(roster: Roster, count: int) -> int:
    """The position after the last, if `count` more entries fit."""
    extent = roster.entries.aggregate(
        size=Count("pk", filter=Q(removed=False)), last=Max("position", default=0)
    )
    if extent["size"] + count > limits.ENTRIES:
        raise Refused(_("An army holds at most %d entries.") % limits.ENTRIES)
    if count > 1:  # one at a time adds too little to be worth measuring
        quotas.ARMIES.admit_growth(roster.owner)
    return int(extent["last"]) + 1


def _notes(roster: Roster) -> list[str]:
    return list(roster.entries.filter(removed=False).values_list("note", flat=True))


def _own_prices(roster: Roster) -> dict[int, int | None]:
    """For each revision of a card: a further copy of it costs what the others do."""
    priced = roster.entries.filter(removed=False).exclude(price=None)
    return dict(priced.values_list("statlist__unit__statlists", "price"))


def _append(roster: Roster, rows: list[Entry], new_key: str = "") -> list[Entry]:
    prices, keys = _own_prices(roster), _new_keys(roster, len(rows), new_key)
    for position, (row, key) in enumerate(
        zip(rows, keys, strict=True), _make_room(roster, len(rows))
    ):
        row.roster, row.key, row.position = roster, key, position
        row.price = prices.get(row.statlist_id) if row.statlist_id else None
    return Entry.objects.bulk_create(rows)


def _added(rows: Sequence[Entry], label: str) -> Change:
    undo: list[Step] = [{"entry": row.key, "set": {"removed": True}} for row in rows]
    return Change(label, undo, rows[-1].key)
