"""Checks that entries from a file make sense for their cards, whatever the format."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from armybuilder.exchange.documents import Unreadable, explained
from rules import limits
from rules.army import Entry
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.statlist import Kind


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
    if troopers is not None and len(troopers) < size and not edition.splits_squads:
        message = _("In the %s edition a squad always takes the field whole.")
        raise Unreadable(message % edition.key, ["troopers"])
    return replace(
        entry,
        troopers=troopers if edition.splits_squads else None,
        equipment=equipment if entry.kind is Kind.VEHICLE else None,  # a gun mounts everything
    )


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
    if len(entry.crew) > edition.berths(entry).count:
        raise Unreadable(_("%s has fewer seats than that.") % entry.name)
    for pick in filter(None, entry.crew):
        squad = entries.get(pick.entry)
        if squad is None or pick.trooper not in squad.fielded:
            message = _("The army fields no trooper %(trooper)d in entry “%(entry)s”.")
            raise Unreadable(message % {"trooper": pick.trooper, "entry": pick.entry})
