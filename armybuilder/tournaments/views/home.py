"""A player's tournaments: making one, repeating one, and taking an entry in one."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armybuilder.players.guests import known_player
from armybuilder.players.models import Player
from armybuilder.site.http import idempotency_key
from armybuilder.site.notices import refusal_on
from armybuilder.tournaments import access, followers
from armybuilder.tournaments.competition import link_views, listing
from armybuilder.tournaments.competition.live_page import ANY_METHOD
from armybuilder.tournaments.forms.organising import CreateForm
from armybuilder.tournaments.models import Entrant, Tournament
from armybuilder.tournaments.writer import entrants, organising


@ANY_METHOD
def tournaments(request: HttpRequest) -> HttpResponse:
    def entered_by(player: Player) -> QuerySet[Any]:
        return player.entered.filter(removed_at=None).values("tournament")

    template = "tournaments/list.html"
    return listing.page(request, Tournament, CreateForm, organising.create, entered_by, template)


@require_POST
@refusal_on("organise", "pk")
def repeat(request: HttpRequest, pk: UUID) -> HttpResponse:
    earlier = access.organised(request, pk)
    tournament = organising.repeat(earlier, known_player(request), idempotency_key(request))
    messages.info(
        request, _("A new tournament with the same settings. Set its date, and add players.")
    )
    if earlier.pack_id and not tournament.pack_id:
        messages.warning(request, _("The allowed pack is not one of yours, so it was left out."))
    for follower in followers.FOLLOWERS:
        for notice in follower.repeated(earlier, tournament, known_player(request)):
            messages.info(request, notice)
    return redirect(tournament.desk_url)


@ANY_METHOD
def take_entry(request: HttpRequest, token: str) -> HttpResponse:
    entries = Entrant.objects.filter(removed_at=None, tournament__deleted_at=None)
    entrant = link_views.by_private_link(entries, token)
    template = "tournaments/take_entry.html"
    response = link_views.take_entry(request, entrant.tournament, entrant, entrants.claim, template)
    if request.method == "POST":
        for follower in followers.FOLLOWERS:
            follower.entry_taken(entrant)
    return response
