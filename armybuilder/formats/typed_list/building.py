"""From the names that were taken to an army's entries."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from armybuilder.formats.entries import check_count, check_entries
from armybuilder.formats.typed_list import loadouts
from armybuilder.formats.typed_list.draft import Draft, Mention
from armybuilder.formats.typed_list.matching import Meaning
from rules import limits
from rules.army import Entry, Pick
from rules.edition import Edition


def entries_of(
    taken: Sequence[tuple[Mention, Meaning, int]], edition: Edition, draft: Draft
) -> tuple[Entry, ...]:
    made: list[tuple[Mention, Entry]] = []
    for mention, meaning, count in taken:
        copies = count if meaning.card else 1
        check_count(len(made) + copies)
        entry = _unit(mention, meaning, edition, draft) if meaning.card else _plates(count)
        entry = replace(entry, nickname=mention.nickname, note=mention.note)
        for _copy in range(copies):
            made.append((mention, replace(entry, id=f"e{len(made) + 1}")))
    places = {mention.place: entry for mention, entry in reversed(made)}
    crewed = [replace(entry, crew=_crew(mention, places, draft)) for mention, entry in made]
    return check_entries(edition.key, crewed)


def _plates(count: int) -> Entry:
    if not 1 <= count <= limits.PLATES:
        raise Unreadable(_("A stack holds from 1 to %d plates.") % limits.PLATES)
    return Entry(id="", plates=count)


def _unit(mention: Mention, meaning: Meaning, edition: Edition, draft: Draft) -> Entry:
    entry = Entry(id="", statlist=meaning.card, price=mention.price)
    mounted = tuple(sorted(set(meaning.fit.items))) if meaning.fit else mention.equipment
    if mention.loadout is not None and meaning.card:
        mounted = (
            loadouts.read(meaning.card, mention.loadout) if meaning.card.chooses_weapons else None
        )
        if mounted is None:
            draft.leave_out(f"{entry.name} → {mention.loadout}")
    if mounted != entry.mounted:
        entry = replace(entry, equipment=mounted)
    if mention.troopers in (None, entry.fielded):
        return entry
    if meaning.card and edition.splits(meaning.card):
        return replace(entry, troopers=mention.troopers)
    draft.leave_out(mention.typed + " → " + _("Troopers fielded"))
    return entry


def _crew(
    mention: Mention, places: dict[int | None, Entry], draft: Draft
) -> tuple[Pick | None, ...]:
    picks = {}
    for seat, (place, trooper) in mention.crew.items():
        if (squad := places.get(place)) and trooper in squad.fielded:
            picks[seat] = Pick(squad.id, trooper)
        else:  # his squad was struck out, or is not known here
            draft.leave_out(f"{mention.typed} [{place}.{trooper}]")
    return tuple(picks.get(seat) for seat in range(1, max(picks, default=0) + 1))
