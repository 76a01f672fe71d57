"""Checks that entries from a file make sense for their cards, whatever the format."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable, explained
from rules import limits
from rules.army import Entry
from rules.edition import Edition
from rules.editions import EDITIONS


def check_count(count: int) -> None:
    if count > limits.ENTRIES:
        raise Unreadable(_("An army holds at most %d entries.") % limits.ENTRIES)


def check_entries(edition_key: str, entries: Sequence[Entry]) -> tuple[Entry, ...]:
    check_count(len(entries))
    edition = EDITIONS[edition_key]
    checked: dict[str, Entry] = {}
    for index, entry in enumerate(entries):
        with explained("entries", index):
            if entry.id in checked:
                raise Unreadable(_("Two entries have the id “%s”.") % entry.id)
            checked[entry.id] = _with_checked_choices(edition, entry)
    for index, entry in enumerate(checked.values()):
        with explained("entries", index, "crew"):
            _check_crew(edition, entry, checked)
    return tuple(checked.values())


def _with_checked_choices(edition: Edition, entry: Entry) -> Entry:
    statlist = entry.statlist
    if statlist is None and not edition.has_plates:
        raise Unreadable(_("The %s edition has no armorite plates.") % edition.key)
    size, arsenal = (statlist.size, len(statlist.arsenal)) if statlist else (0, 0)
    troopers = _rows(entry, "troopers", entry.troopers, size)
    equipment = _rows(entry, "equipment", entry.equipment, arsenal)
    splits = statlist is not None and edition.splits(statlist)
    if troopers is not None and len(troopers) < size and not splits:
        message = _("In the %s edition a squad always takes the field whole.")
        raise Unreadable(message % edition.key, ["troopers"])
    if statlist and statlist.figures.fixed_arsenal and len(entry.mounted) < arsenal:
        message = _("In the %s edition a vehicle always carries all its weapons.")
        raise Unreadable(message % edition.key, ["equipment"])
    if statlist is None and entry.price is not None:
        raise Unreadable(_("Plates have no price of their own."), ["price"])
    troopers = troopers if splits else None
    equipment = equipment if statlist and statlist.chooses_weapons else None
    if (troopers, equipment) == (entry.troopers, entry.equipment):
        return entry
    return replace(entry, troopers=troopers, equipment=equipment)


def _rows(
    entry: Entry, field: str, rows: tuple[int, ...] | None, size: int
) -> tuple[int, ...] | None:
    if rows is None:
        return None
    for row in rows:
        values = {"unit": entry.name, "row": row}
        if not 1 <= row <= size:
            raise Unreadable(_("%(unit)s has no number %(row)d.") % values, [field])
        if rows.count(row) > 1:
            raise Unreadable(_("%(unit)s lists number %(row)d twice.") % values, [field])
    return tuple(sorted(rows))


def _check_crew(edition: Edition, entry: Entry, entries: Mapping[str, Entry]) -> None:
    if entry.crew and len(entry.crew) > edition.crew_need(entry).count:
        raise Unreadable(_("%s has fewer seats than that.") % entry.name)
    for pick in filter(None, entry.crew):
        squad = entries.get(pick.entry)
        if squad is None or pick.trooper not in squad.fielded:
            message = _("The army fields no trooper %(trooper)d in entry “%(entry)s”.")
            raise Unreadable(message % {"trooper": pick.trooper, "entry": pick.entry})
