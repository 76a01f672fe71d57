"""A tournament's public page, which is also each player's own."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.catalogue import browsing
from armybuilder.formats import frozen
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.rosters.access import own_rosters, updates_of
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, new_token
from armybuilder.tournaments.forms import GameForm, NewArmyForm
from armybuilder.tournaments.models import HandedList, Tournament
from armybuilder.tournaments.reading import Overview, entrant_of, organises
from armybuilder.tournaments.views import actions
from armybuilder.tournaments.views.live_page import respond
from armybuilder.tournaments.writer import entries, games, organising
from rules.printing.cards import card_of
from rules.printing.summary import list_rows


@require_http_methods(["GET", "HEAD", "POST"])
def tournament(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Tournament, token=token)

    def context_of(overview: Overview, _posted: Form | None) -> dict[str, Any]:
        me = entrant_of(found, current_player(request))
        lists = {each.round: each for each in me.lists.all()} if me else {}
        mine = (each for each in overview.current if me in (each[0].one, each[0].other))
        rosters = list(own_rosters(request).filter(edition=found.edition)[:30])
        may_hand_in = not found.is_past_deadline and any(
            number not in lists or number > overview.round for number in found.list_rounds
        )
        updates = updates_of(rosters) if me and may_hand_in else {}
        return {
            "me": me,
            "my_lists": [(number, lists.get(number)) for number in found.list_rounds],
            "my_games": list(mine) if me else [],
            "rosters": rosters,
            "updates": {
                pk: update.judged_by(found.budget, found.vehicle_discount)
                for pk, update in updates.items()
            },
            "factions": [
                x
                for x in browsing.current_factions()
                if x.statlists.filter(edition=found.edition, kind="squad").exists()
            ]
            if me
            else [],
            "organises": organises(found, current_player(request)),
        }

    return respond(request, found, actions.PLAYERS, "tournaments/tournament.html", context_of)


@require_POST
def new_army(request: HttpRequest, token: str) -> HttpResponse:
    found, form = get_object_or_404(Tournament, token=token), NewArmyForm(request.POST)
    if not form.is_valid():
        raise Http404
    player, key = writing_player(request), idempotency_key(request)
    roster = entries.start_army(found, player, key, form.cleaned_data["faction"])
    messages.info(request, _("When it is ready, hand it in under Tournaments."))
    return redirect(roster)


@require_POST
def battle(request: HttpRequest, token: str) -> HttpResponse:
    found, player = get_object_or_404(Tournament, token=token), known_player(request)
    if not (form := GameForm(request, found)).is_valid():
        raise BadRequest("No game")
    game = form.cleaned_data["game"]
    try:
        organising.apply(found, new_token(), lambda: games.start_battle(found, player, game))
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(found)
    return redirect("battle", get_object_or_404(found.games, pk=game).battle_id)


@require_safe
def handed_list(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    handed = get_object_or_404(HandedList, entrant__tournament__token=token, pk=pk)
    found, player = handed.entrant.tournament, current_player(request)
    is_own = player is not None and handed.entrant.player_id == player.pk
    if not (is_own or organises(found, player) or Overview(found).is_revealed(handed)):
        raise Http404
    result = frozen.thaw(handed.document, handed.problems).then
    context = {
        "tournament": found,
        "handed": handed,
        "result": result,
        "older": handed.older_today,
        "rows": list_rows(result),
        "cards": [card_of(result.edition, line) for line in result.lines if line.entry.statlist],
    }
    return render(request, "tournaments/handed.html", context)
