"""The organiser's pages: the tournament, one of its rounds, and one of its players."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from armybuilder.players.guests import known_player
from armybuilder.site.http import public_url, wants_fragment
from armybuilder.tournaments import access
from armybuilder.tournaments.boards import READER
from armybuilder.tournaments.competition.live_page import (
    ANY_METHOD,
    Failure,
    games_being_typed,
    respond,
)
from armybuilder.tournaments.forms.games import missions_for
from armybuilder.tournaments.forms.organising import SettingsForm
from armybuilder.tournaments.models import HandedList
from armybuilder.tournaments.overview import Overview
from armybuilder.tournaments.rows import Listed, Person, Table, Vacancy
from armybuilder.tournaments.views.actions import ORGANISERS
from rules import text

MOST_OWED = 10  # earlier games on the page at once


@dataclass(frozen=True, kw_only=True)
class EntrantRow:
    """With the list of one round, and only counts of the others."""

    pk: int
    name: str
    dropped: bool
    withdrew: bool
    has_leave: bool
    listed: Listed | None
    others: int
    others_to_check: int
    twins: tuple[str, ...]  # other entries of the same player
    vacancy: Vacancy | None  # their own, or that of the opponent whom they left


@ANY_METHOD
def organise(request: HttpRequest, pk: UUID) -> HttpResponse:
    tournament = access.organised(request, pk)

    def context_of(overview: Overview, failure: Failure | None) -> dict[str, Any]:
        # A page that saw the last result come in keeps its buttons, to mend a slip.
        is_asked = request.GET.get("editing") or failure or overview.owed_points
        is_editing = bool(is_asked) or not overview.is_finished
        games = _games(overview.current, failure)
        unfinished = _games(_unfinished(request, overview, failure), failure)
        helper_path = reverse("help-organise", args=[tournament.helper_token])
        inline = ["add-many", "plan", *([] if wants_fragment(request) else ["settings"])]
        is_inline = failure is not None and failure.do in inline
        return {
            **_round_context(overview, max(overview.round, 1), failure),
            "is_editing": is_editing,
            "games": games,
            "unfinished": unfinished,
            "is_told": is_inline or any(typed for _table, typed in (*games, *unfinished)),
            "entrants": _entrant_rows(overview),
            "names": tuple((each.pk, each.name) for each in overview.people.values()),
            "list_round": tournament.list_for(overview.round),
            "link": public_url(request, tournament.get_absolute_url()),
            "helper_link": public_url(request, helper_path),
            "is_guest": known_player(request).is_guest,
            **(
                {}
                if wants_fragment(request)
                else SettingsForm.context(request, tournament, failure)
            ),
        }

    return respond(READER, request, tournament, ORGANISERS, "tournaments/organise.html", context_of)


def _games(tables: list[Table], failure: Failure | None) -> list[tuple[Table, Any]]:
    return [(x, failure.typed_at(x) if failure else None) for x in tables]


def _unfinished(request: HttpRequest, overview: Overview, failure: Failure | None) -> list[Table]:
    """Earlier games whose points were being typed, or waited to be confirmed, when a round came."""
    keys = games_being_typed(request, failure)
    keys |= {str(table.pk) for table in overview.owed_points[:MOST_OWED]}
    return [x for x in overview.tables if x.round < overview.round and str(x.pk) in keys]


def _round_context(overview: Overview, number: int, failure: Failure | None) -> dict[str, Any]:
    plan = overview.plan_of(number)
    stored = {"mission": plan.slug, "note": plan.note, "minutes": str(plan.minutes or "")}
    posted = failure.form.data if failure and failure.do == "plan" else {}
    typed = {x: posted[x] for x in stored if x in posted and posted[x] != posted.get(f"was-{x}")}
    return {
        "plan": plan,
        "stored_plan": stored,
        "planned": stored | typed,
        "missions": missions_for(overview.tournament.edition),
        "rounds": range(1, overview.tournament.rounds + 1),
    }


def _entrant_rows(overview: Overview) -> list[EntrantRow]:
    number = overview.tournament.list_for(overview.round)
    vacancies = {(x.leaver or x.seat).pk: x for x in overview.vacancies}

    def row(person: Person) -> EntrantRow:
        others = [each for each in person.lists if each.round != number]
        entries = overview.entries_by_player.get(person.player_id or 0, [])
        return EntrantRow(
            pk=person.pk,
            name=person.name,
            dropped=person.dropped,
            withdrew=person.withdrew_in is not None,
            has_leave=person.has_leave,
            listed=person.list_for(number),
            others=len(others),
            others_to_check=sum(x.needs_accepting and x.round > number for x in others),
            twins=tuple(each.name for each in entries[:3] if each is not person),
            vacancy=vacancies.get(person.pk),
        )

    return list(map(row, overview.people.values()))


@ANY_METHOD
def round_page(request: HttpRequest, pk: UUID, number: int) -> HttpResponse:
    tournament = access.organised(request, pk)
    if not 1 <= number <= tournament.rounds:
        raise Http404

    def context_of(overview: Overview, failure: Failure | None) -> dict[str, Any]:
        games = _games(overview.tables_in(number), failure)
        is_inline = failure is not None and failure.do == "plan"
        return {
            **_round_context(overview, number, failure),
            "games": games,
            "is_told": is_inline or any(typed for _table, typed in games),
        }

    return respond(READER, request, tournament, ORGANISERS, "tournaments/round.html", context_of)


@ANY_METHOD
def entrant_page(request: HttpRequest, pk: UUID, entrant: int) -> HttpResponse:
    tournament = access.organised(request, pk)
    row = get_object_or_404(tournament.entrants, pk=entrant)

    def context_of(overview: Overview, failure: Failure | None) -> dict[str, Any]:
        row.refresh_from_db()
        if (person := overview.people.get(row.pk)) is None:
            return {"entrant": row}
        replaced = HandedList.objects.filter(entrant=row, previous__isnull=False)
        former = replaced.values_list("round", "previous__document__total")
        totals = {round: text.number(Decimal(str(total))) for round, total in former}
        return {
            "entrant": row,
            "person": person,
            "lists": [(n, person.list_for(n), totals.get(n)) for n in tournament.list_rounds],
            "link": public_url(request, reverse("take-entry", args=[row.token])),
            "is_paired": any(x.other and row.pk in (x.one.pk, x.other.pk) for x in overview.tables),
            "vacancies": [x for x in overview.vacancies if (x.leaver or x.seat).pk == row.pk],
            "is_told": failure is not None and failure.do == "rename",
        }

    return respond(READER, request, tournament, ORGANISERS, "tournaments/entrant.html", context_of)
