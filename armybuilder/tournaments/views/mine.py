"""What the public page shows to one of its players alone."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest

from armybuilder.catalogue.models import BUNDLED
from armybuilder.rosters.access import own_rosters, updates_of
from armybuilder.site.http import wants_fragment
from armybuilder.tournaments.competition import armies
from armybuilder.tournaments.competition.access import offered_pack
from armybuilder.tournaments.competition.live_page import Failure
from armybuilder.tournaments.competition.meetings import Report, fingerprint
from armybuilder.tournaments.competition.points import Figure, Typed, figures_of
from armybuilder.tournaments.deadlines import may_return, why_shut
from armybuilder.tournaments.overview import Overview
from armybuilder.tournaments.results import BATTLE, Result
from armybuilder.tournaments.rows import Listed, Person, Table
from armybuilder.tournaments.writer.lists import source_of


@dataclass(frozen=True, kw_only=True)
class OwnEntry:
    pk: int
    name: str
    dropped: bool
    may_return: bool
    is_running: bool
    has_begun: bool
    table: Table | None
    may_fight: bool
    lists: tuple[tuple[Listed, bool], ...]  # each with whether it can still be changed
    shut: str  # why the list of this round cannot be handed in
    has_leave: bool
    typed: Typed | None

    @property
    def side(self) -> str:
        return "a" if self.table and self.table.one.pk == self.pk else "b"

    @property
    def may_report(self) -> bool:
        return self.is_running and self.table is not None and self.table.takes_reports

    @property
    def reports(self) -> list[tuple[Report, tuple[Figure, ...]]]:
        """With the figures to send, if this player has yet to agree with it."""
        return [
            (each, () if self.side in each.sources else figures_of(each.result))
            for each in (self.table.reports if self.table else ())
        ]

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Its form starts from the player's own report, or else the battle's."""
        claims = self.table.claims if self.table else ()
        known = (x.result for source in (self.side, BATTLE) for x in claims if source in x.sources)
        return self.typed.figures if self.typed else figures_of(next(known, Result()))


def own_entry(overview: Overview, person: Person, failure: Failure | None) -> OwnEntry:
    table, number = overview.table_of.get(person.pk), overview.tournament.list_for(overview.round)
    slots = open_slots(overview, person)
    is_own_form = failure and failure.form.data.get("entrant") in (None, str(person.pk))
    is_open = table is not None and not table.is_settled and overview.is_running
    is_wanted = not (overview.round and person.list_for(number))  # once play begins, it is plain
    return OwnEntry(
        pk=person.pk,
        name=person.name,
        dropped=person.dropped,
        may_return=may_return(person.withdrew_in, overview.round),
        is_running=overview.is_running,
        has_begun=overview.round > 0,
        table=table,
        may_fight=is_open and table is not None and all(seat.side for seat in table.seats),
        lists=tuple((each, each.round in slots) for each in person.lists),
        shut=_why_shut(overview, person, number) if is_wanted and number not in slots else "",
        has_leave=person.has_leave and bool(slots),
        typed=failure.typed_at(table) if failure and table and is_own_form else None,
    )


def unfinished(
    overview: Overview, entries: list[OwnEntry], typing: set[str], failure: Failure | None
) -> list[OwnEntry]:
    """Each at a game that was being reported when its round, or the tournament, ended."""
    tables = [x for x in overview.tables if str(x.pk) in typing] if typing else []
    return [
        replace(entry, table=table, typed=failure.typed_at(table) if failure else None)
        for table in tables
        if table.takes_reports and not overview.is_abandoned
        for entry in entries
        if entry.pk in (seat.pk for seat in table.seats)
        and not (entry.table == table and entry.may_report)
    ]


def _why_shut(overview: Overview, person: Person, number: int) -> str:
    has_list = person.list_for(number) is not None
    return why_shut(overview.tournament, overview.round, number, has_list=has_list)


def open_slots(overview: Overview, person: Person) -> list[int]:
    """The lists that this player may hand in now."""
    if person.dropped or not overview.is_running:
        return []
    tournament = overview.tournament
    coming = tournament.list_rounds[tournament.list_for(overview.round) - 1 :]
    return [n for n in coming if person.has_leave or not _why_shut(overview, person, n)]


def hand_in_context(
    request: HttpRequest, overview: Overview, people: list[Person]
) -> dict[str, Any]:
    """A poll reads the armies only if what may be handed in has changed."""
    slots = [(x, n, x.list_for(n)) for x in people for n in open_slots(overview, x)]
    if not slots:
        return {}
    tournament = overview.tournament
    terms = (tournament.edition, tournament.budget, tournament.vehicle_discount, tournament.token)
    shown = [(person.pk, person.name, n, listed and listed.stamp) for person, n, listed in slots]
    version, is_poll = (
        fingerprint(terms, tournament.pack_id, shown),
        wants_fragment(request) and not request.POST,
    )
    if is_poll and request.GET.get("armies") == version:
        return {"armies_version": version}
    owned = own_rosters(request).touched()
    rosters = list(owned.filter(edition=tournament.edition)[: armies.MOST_OFFERED])
    edits = dict(map(source_of, rosters))
    only = pack.pk if rosters and (pack := offered_pack(tournament)) else BUNDLED
    return {
        "armies_version": version,
        "only": only,
        "slots": [
            (person, n, listed, listed and listed.source and _is_edited(listed, edits))
            for person, n, listed in slots
        ],
        "rosters": rosters,
        "updates": {
            pk: update.judged_by(tournament.budget, tournament.vehicle_discount)
            for pk, update in updates_of(rosters, only).items()
        },
        "of_other_editions": owned.exclude(edition=tournament.edition).count(),
        "factions": armies.factions_for(tournament),
    }


def _is_edited(listed: Listed, edits: dict[str, str]) -> bool:
    army, edited_at = listed.source
    return edits.get(army, edited_at) != edited_at
