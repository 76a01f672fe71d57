"""A tournament's public page, which is also each player's own."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.formats import frozen
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, new_token
from armybuilder.site.notices import refusal_on
from armybuilder.tournaments import access, boards
from armybuilder.tournaments.boards import READER
from armybuilder.tournaments.competition import boundary
from armybuilder.tournaments.competition.access import organises
from armybuilder.tournaments.competition.armies import NewArmyForm
from armybuilder.tournaments.competition.live_page import (
    ANY_METHOD,
    Failure,
    games_being_typed,
    respond,
)
from armybuilder.tournaments.forms.games import GameForm
from armybuilder.tournaments.models import HandedList
from armybuilder.tournaments.overview import Overview
from armybuilder.tournaments.rows import Listed
from armybuilder.tournaments.views import mine
from armybuilder.tournaments.views.actions import PLAYERS
from armybuilder.tournaments.writer import lists, results
from rules.printing.cards import card_of
from rules.printing.summary import list_rows


@ANY_METHOD
def tournament(request: HttpRequest, token: str) -> HttpResponse:
    def context_of(overview: Overview, failure: Failure | None) -> dict[str, Any]:
        player, board = current_player(request), boards.board_of(request, overview)
        people = overview.entries_by_player.get(player.pk, []) if player else []
        entries = [mine.own_entry(overview, person, failure) for person in people]
        typing = games_being_typed(request, failure)
        unfinished = mine.unfinished(overview, entries, typing, failure)
        may_enter = not people and overview.takes_entries
        return {
            "board": board,
            "has_earlier": request.GET.get("earlier") == board.earlier_version,
            "entries": entries,
            "unfinished": unfinished,
            "path": found.get_absolute_url(),
            "may_enter": may_enter,
            "is_guest": player and player.is_guest,
            "organises": player and player.pk in overview.organisers,
            "is_told": (may_enter and failure and failure.do == "enter")
            or any(each.typed and each.may_report for each in entries)
            or any(each.typed for each in unfinished),
            **mine.hand_in_context(request, overview, people),
        }

    found = access.by_link(request, token)
    return respond(READER, request, found, PLAYERS, "tournaments/tournament.html", context_of)


@require_POST
@refusal_on("tournament", "token")
def new_army(request: HttpRequest, token: str) -> HttpResponse:
    found, form = access.by_link(request, token), NewArmyForm(request.POST)
    if not form.is_valid():
        raise Http404
    player, key = writing_player(request), idempotency_key(request)
    roster = lists.start_army(found, player, key, form.cleaned_data["faction"])
    messages.info(request, _("When it is ready, hand it in under Tournaments."))
    return redirect(roster)


@require_POST
def battle(request: HttpRequest, token: str) -> HttpResponse:
    found, player = access.by_link(request, token), known_player(request)
    if not (form := GameForm(request, found)).is_valid():
        raise BadRequest("No game")
    game = form.cleaned_data["game"]
    try:
        boundary.apply(found, new_token(), lambda: results.start_battle(found, player, game))
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(found)
    return redirect("battle", get_object_or_404(found.games, pk=game).battle_id)


@require_safe
def handed_list(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    found, player = access.by_link(request, token), current_player(request)
    handed = get_object_or_404(HandedList, entrant__in=found.present, pk=pk)
    is_own = player is not None and handed.entrant.player_id == player.pk
    is_organiser = organises(found, player)
    if not (is_own or is_organiser or found.reveals(handed.round, found.current_round())):
        raise Http404
    result = frozen.thaw(handed.document, handed.problems).then
    context = {
        "tournament": found,
        "handed": handed,
        "listed": Listed.of(handed),
        "organises": is_organiser,
        "result": result,
        "incomplete": bool(handed.left_out),
        "is_flagged": handed.flagged and not handed.accepted,
        "older": handed.older_today,
        "rows": list_rows(result),
        "cards": [card_of(result.edition, line) for line in result.lines if line.entry.statlist],
    }
    return render(request, "tournaments/handed.html", context)
