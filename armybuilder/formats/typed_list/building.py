"""From the names that were taken to an army's entries."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from armybuilder.formats.entries import check_entries
from armybuilder.formats.typed_list import loadouts
from armybuilder.formats.typed_list.choosing import Meaning
from armybuilder.formats.typed_list.draft import Mention
from rules import limits
from rules.army import Entry, Pick
from rules.edition import Edition

Taken = tuple[Mention, Meaning, int]  # and how many


def entry_of(mention: Mention, meaning: Meaning, edition: Edition) -> tuple[Entry, list[str]]:
    """One of it, and the choices that its card does not allow."""
    entry, notes = Entry(id="", nickname=mention.nickname, note=mention.note), []
    if (card := meaning.card) is None:
        return replace(entry, plates=1), []
    entry = replace(entry, statlist=card, price=mention.price)
    mounted = tuple(sorted(set(meaning.fit.items))) if meaning.fit else None
    if mention.loadout is not None:
        mounted = loadouts.read(card, mention.loadout)
        if mounted is None or not (card.chooses_weapons or mounted == entry.mounted):
            mounted, notes = None, [f"{entry.name} → {mention.loadout}"]
    if mounted != entry.mounted:
        entry = replace(entry, equipment=mounted)
    rows = mention.troopers
    if rows and edition.splits(card) and set(rows) < set(entry.fielded):
        entry = replace(entry, troopers=rows)
    elif rows and rows != entry.fielded and not 0 < card.size < max(rows):  # that is asked about
        notes.append(f"{mention.typed} → {_('Troopers fielded')}")
    return entry, notes


def excess(taken: Sequence[Taken]) -> str:
    """Why an army cannot hold so many, if it cannot."""
    if any(count > limits.PLATES for _mention, meaning, count in taken if not meaning.card):
        return _("A stack holds from 1 to %d plates.") % limits.PLATES
    if sum(count if meaning.card else bool(count) for _m, meaning, count in taken) > limits.ENTRIES:
        return _("An army holds at most %d entries.") % limits.ENTRIES
    return ""


def entries_of(taken: Sequence[Taken], edition: Edition, notes: list[str]) -> tuple[Entry, ...]:
    made: list[tuple[Mention, Entry]] = []
    for mention, meaning, count in taken:
        entry, refused = entry_of(mention, meaning, edition)
        notes += refused
        if not meaning.card and count:
            entry, count = replace(entry, plates=count), 1
        made += [(mention, replace(entry, id=f"e{len(made) + n + 1}")) for n in range(count)]
    places = {mention.place: entry for mention, entry in reversed(made)}
    crewed = [replace(x, crew=_crew(m, edition.crew_need(x).count, places, notes)) for m, x in made]
    return check_entries(edition.key, crewed)


def _crew(
    mention: Mention, seats: int, places: dict[int | None, Entry], notes: list[str]
) -> tuple[Pick | None, ...]:
    picks = {}
    for seat, (place, trooper) in mention.crew.items():
        if seat <= seats and (squad := places.get(place)) and trooper in squad.fielded:
            picks[seat] = Pick(squad.id, trooper)
        else:  # his squad was struck out, or is not known here
            notes.append(f"{mention.typed} [{place}.{trooper}]")
    return tuple(picks.get(seat) for seat in range(1, max(picks, default=0) + 1))
