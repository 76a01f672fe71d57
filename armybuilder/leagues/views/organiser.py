"""The organiser's pages: the league, one of its members, and one of its tournaments."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.leagues import access, matching
from armybuilder.leagues.forms import NewTournamentForm, SettingsForm
from armybuilder.leagues.models import Stage
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.season import READER, Season
from armybuilder.leagues.views import game_forms
from armybuilder.leagues.views.actions import ORGANISERS
from armybuilder.leagues.writer import members, stages
from armybuilder.players.guests import known_player
from armybuilder.site.changes import Refused
from armybuilder.site.editions import Format, format_context
from armybuilder.site.fields import refuse_at
from armybuilder.site.http import idempotency_key, public_url, wants_fragment
from armybuilder.tournaments.competition import boundary, running
from armybuilder.tournaments.competition.access import offered_pack, organised_by, organises
from armybuilder.tournaments.competition.live_page import ANY_METHOD, Failure, respond
from armybuilder.tournaments.models import Tournament

MOST_AT_ONCE = 20  # of the questions of each kind, and of removed games


@ANY_METHOD
def desk(request: HttpRequest, pk: UUID) -> HttpResponse:
    def context_of(season: Season, failure: Failure | None) -> dict[str, Any]:
        player, is_live, roll = known_player(request), wants_fragment(request), season.roll
        counted = [each.tournament_id for each in season.stages]
        removed = league.games.exclude(removed_at=None).filter(
            one__removed_at=None, other__removed_at=None
        )
        doubts = [(x, guess) for x in season.unsettled for guess in _doubts(x, season)]
        inline = {"add-many": True, "log": len(roll.members) > 1, "settings": not is_live}
        return {
            "waiting": game_forms.waiting_for(season, player, season.waiting[:MOST_AT_ONCE]),
            "doubts": doubts[:MOST_AT_ONCE],
            "questions": len(doubts) + len(season.waiting),
            "joinable": organised_by(Tournament, player).exclude(pk__in=counted),
            "members": [(x, roll.aliases(x.pk), roll.holders(x.pk)) for x in roll.members],
            "firsts": roll.members,
            "opponents": roll.members,
            "pair": game_forms.Pair(
                _("First player"), _("Second player"), _("The first's list"), _("The second's list")
            ),
            "removed": removed.select_related("one", "other").order_by("-removed_at")[
                :MOST_AT_ONCE
            ],
            "link": public_url(request, league.get_absolute_url()),
            "helper_link": public_url(request, reverse("help-league", args=[league.helper_token])),
            "is_guest": player.is_guest,
            "is_told": failure is not None and inline.get(failure.do),
            **game_forms.logging(request, league, failure),
            **({} if is_live else SettingsForm.context(request, league, failure)),
        }

    league = access.organised(request, pk)
    return respond(READER, request, league, ORGANISERS, "leagues/desk.html", context_of)


def _doubts(stage: Stage, season: Season) -> list[matching.Guess]:
    """One who is in no doubt, and has not been paired, will be matched without asking."""
    paired = matching.paired(stage)
    return [
        guess._replace(candidates=[season.roll.head[guess.member.pk]]) if guess.member else guess
        for guess in matching.unmatched(stage, season.roll)
        if guess.candidates or guess.entrant.pk in paired
    ]


@ANY_METHOD
def member_page(request: HttpRequest, pk: UUID, member: int) -> HttpResponse:
    def context_of(season: Season, failure: Failure | None) -> dict[str, Any]:
        row.refresh_from_db()
        if row.pk not in season.roll.rows:
            return {"entrant": row}
        head = season.roll.head[row.pk]
        return {
            "entrant": row,
            "person": row,
            "head": head,
            "parts": season.roll.aliases(row.pk) if head == row else [row],
            "is_held": bool(season.roll.holders(row.pk)),
            "is_needed": members.is_needed(league, row),
            "link": public_url(request, reverse("take-membership", args=[row.token])),
            "is_told": failure is not None and failure.do == "rename" and head == row,
        }

    league = access.organised(request, pk)
    row = get_object_or_404(league.members, pk=member)
    return respond(READER, request, league, ORGANISERS, "leagues/entrant.html", context_of)


@ANY_METHOD
def stage_page(request: HttpRequest, pk: UUID, stage: int) -> HttpResponse:
    def context_of(season: Season, failure: Failure | None) -> dict[str, Any]:
        entrants = [(x, season.entrants.get(x.pk)) for x in row.tournament.present]
        return {
            "stage": row,
            "counts": row in season.stages,
            "is_own": organises(row.tournament, known_player(request)),
            "entrants": [
                (x, person if person and person.is_member else None) for x, person in entrants
            ],
        }

    league = access.organised(request, pk)
    row = get_object_or_404(league.stages.select_related("tournament"), pk=stage)
    return respond(READER, request, league, ORGANISERS, "leagues/stage.html", context_of)


@require_safe
def match_page(request: HttpRequest, pk: UUID, stage: int, entrant: int) -> HttpResponse:
    league = access.organised(request, pk)
    found, roll = get_object_or_404(league.counted_stages, pk=stage), Roll(league)
    row = get_object_or_404(found.tournament.present, pk=entrant)
    member = matching.standing(found.matches.filter(entrant=row), roll).get(row.pk)
    context = {
        "league": league,
        "stage": found,
        "entrant": row,
        "members": roll.members,
        "now": member and roll.head[member],
    }
    return render(request, "leagues/match.html", context)


@ANY_METHOD
def new_tournament(request: HttpRequest, pk: UUID) -> HttpResponse:
    league, player = access.organised(request, pk), known_player(request)
    played, data = Format.of(league), request.POST.copy()
    for name, value in asdict(played).items():  # a program may send the name alone
        data.setdefault(name, value)
    form = NewTournamentForm(data if request.POST else None, league)
    if form.is_valid():
        key, given = idempotency_key(request), form.cleaned_data
        fields = {"name": given["name"], "date": given["date"], **asdict(form.format())}
        try:
            boundary.apply(
                league, key, lambda: stages.start(league, player, key, fields, given["members"])
            )
        except Refused as refusal:
            refuse_at(form, "name", refusal)
        else:
            return redirect("organise", running.key_for(Tournament, player, key))
    context = format_context(request) | {
        "league": league,
        "form": form,
        "format": Format(request.POST.get("edition", played.edition), played.budget),
        "usual_discount": played.vehicle_discount,
        "pack": offered_pack(league),
        "members": Roll(league).members,
        "ticked": data.getlist("members"),
    }
    return render(
        request, "leagues/new_tournament.html", context, status=422 if form.errors else 200
    )
