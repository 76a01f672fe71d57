"""A league's public pages, which are also each member's own."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.leagues import access, lending, reading
from armybuilder.leagues.models import League
from armybuilder.leagues.rows import state_of
from armybuilder.leagues.season import READER, Season, factions_in, opponents_in
from armybuilder.leagues.views import game_forms
from armybuilder.leagues.views.actions import PLAYERS
from armybuilder.leagues.writer.games import may_amend
from armybuilder.leagues.writer.results import ORGANISER
from armybuilder.leagues.writer.twins import WhichGame
from armybuilder.players.guests import current_player, known_player
from armybuilder.site.http import Missing, idempotency_key
from armybuilder.site.notices import refusal_on
from armybuilder.tournaments.competition import armies
from armybuilder.tournaments.competition.live_page import ANY_METHOD, Failure, respond
from armybuilder.tournaments.competition.points import figures_of

LATEST, PAGE = 8, 50  # games
MOST_UNITS, LEADERS = 15, 3


@ANY_METHOD
def league(request: HttpRequest, token: str) -> HttpResponse:
    def context_of(season: Season, failure: Failure | None) -> dict[str, Any]:
        player = current_player(request)
        own = season.roll.held_by(player) if season.organisers else []
        heads = [season.roll.head[each.pk] for each in own]
        opponents = [each for each in season.roll.members if own and [each] != heads]
        organises = player is not None and player.pk in season.organisers
        may_enter = bool(season.organisers) and not own and (organises or not found.entry_closed)
        waiting = [x for x in season.waiting if own and game_forms.side_in(season, player, x)]
        form = "log" if opponents else "enter" if may_enter else ""
        asks_of_a_battle = (
            failure and failure.do == "battle" and isinstance(failure.error, WhichGame)
        )
        return {
            "own": own,
            "own_heads": heads,
            "own_keys": [each.pk for each in heads],
            "firsts": own,
            "opponents": opponents,
            "pair": game_forms.Pair(_("Me"), _("Opponent"), _("My list"), _("The opponent's list")),
            "waiting": game_forms.waiting_for(season, player, waiting),
            "latest": season.rows[: -LATEST - 1 : -1],
            "units": list(season.units.items())[:MOST_UNITS],
            "may_enter": may_enter,
            "organises": organises,
            "is_guest": player and player.is_guest,
            "is_told": failure and (failure.do == form or asks_of_a_battle),
            "asks_of_a_battle": asks_of_a_battle,
            "preview": _preview(found, season),
            **(game_forms.logging(request, found, failure) if own else {}),
        }

    found = access.by_link(request, token)
    return respond(READER, request, found, PLAYERS, "leagues/league.html", context_of)


def _preview(league: League, season: Season) -> str:
    """A messenger asks in English whoever will read it, and keeps the answer: so it has a date."""
    with translation.override(league.language):
        leaders = (f"{x.line.place}. {x.person} ({x.line.points})" for x in season.places[:LEADERS])
        counts = f"{_('Players')}: {len(season.roll.members)} · {_('Games')}: {len(season.fought)}"
        return " · ".join([date_format(timezone.localdate()), *leaders, counts])


@require_safe
def games(request: HttpRequest, token: str) -> HttpResponse:
    found = access.by_link(request, token)
    page = Paginator(Season(found).rows[::-1], PAGE).get_page(request.GET.get("page"))
    return render(request, "leagues/games.html", {"league": found, "page": page})


@require_safe
def member(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    found = access.by_link(request, token)
    season = Season(found)
    if pk not in season.roll.rows:
        raise Missing(str(League.kind.no_such_person))
    person = reading.person_of(season.roll, pk)
    outings = season.outings_of(person)
    context = {
        "league": found,
        "person": person,
        "aliases": season.roll.aliases(pk),
        "place": next((each for each in season.places if each.person == person), None),
        "page": Paginator(season.steps_of(person)[::-1], PAGE).get_page(request.GET.get("page")),
        "opponents": opponents_in(outings).items(),
        "factions": factions_in(outings).items(),
    }
    return render(request, "leagues/member.html", context)


@ANY_METHOD
def game(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    def context_of(season: Season, failure: Failure | None) -> dict[str, Any]:
        stored, player = get_object_or_404(found.games, pk=pk), current_player(request)
        if not {stored.one_id, stored.other_id} <= season.roll.rows.keys():
            raise Missing(_("That game is no longer in the league."))
        row = reading.evening_row(season.roll, stored)
        side = game_forms.side_in(season, player, row) if season.organisers else ""
        voice = ORGANISER if player and player.pk in season.organisers else side
        typed = failure.typed_at(row) if failure else None
        reported = next((x.result for x in row.claims if side in x.sources), None)
        start = reported or (
            row.result if row.result.winner or not row.claims else row.claims[0].result
        )
        is_amending = failure is not None and failure.do == "amend"
        return {
            "row": row,
            "is_removed": stored.removed_at is not None,
            "seen": state_of(stored),
            "voice": voice,
            "organises": voice == ORGANISER,
            "may_amend": may_amend(stored, voice),
            "waiting": game_forms.waiting_for(season, player, [row] if row.claims else []),
            "points_typed": typed,
            "figures": typed.figures if typed else figures_of(start),
            "logged": {"played_on": str(row.day), "mission": row.slug}
            | (request.POST.dict() if is_amending else {}),
            "is_told": not stored.removed_at and voice and (is_amending or typed),
            **(game_forms.choices(request, found) if voice else {}),
        }

    found = access.by_link(request, token)
    return respond(READER, request, found, PLAYERS, "leagues/game.html", context_of)


@require_POST
@refusal_on("league", "token")
def new_army(request: HttpRequest, token: str) -> HttpResponse:
    found, form = access.by_link(request, token), armies.NewArmyForm(request.POST)
    if not form.is_valid():
        raise Http404
    lending.lend(found, player := known_player(request))
    return redirect(
        armies.start(found, player, idempotency_key(request), form.cleaned_data["faction"])
    )
