"""A player's tournaments: making one, the links into one, and deleting one."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.players.guests import current_player, writing_player
from armybuilder.players.quotas import Full
from armybuilder.site.editions import format_context, remember_format
from armybuilder.site.fields import refuse_at
from armybuilder.site.http import idempotency_key
from armybuilder.tournaments.competition import access, link_views
from armybuilder.tournaments.competition.live_page import ANY_METHOD
from armybuilder.tournaments.forms.organising import CreateForm
from armybuilder.tournaments.models import Entrant, Tournament
from armybuilder.tournaments.writer import entrants, organising


@ANY_METHOD
def tournaments(request: HttpRequest) -> HttpResponse:
    context = format_context(request, request.POST.get("edition", ""))
    # A program may send the name alone.
    form = CreateForm(asdict(context["format"]) | request.POST.dict() if request.POST else None)
    if form.is_valid():
        founder, key = writing_player(request), idempotency_key(request)
        try:
            tournament = organising.create(founder, key, form.cleaned_data["name"], form.format())
        except Full as refusal:
            refuse_at(form, "name", refusal)
        else:
            response = redirect("organise", tournament.pk)
            remember_format(response, tournament)
            return response
    context["form"] = form
    if player := current_player(request):
        entries = player.entered.filter(removed_at=None).values("tournament")
        context["organised"] = access.organised_by(Tournament, player)
        context["entered"] = access.undeleted(Tournament).filter(pk__in=entries)
        context["deleted"] = access.founded_by(Tournament, player).exclude(deleted_at=None)
    return render(request, "tournaments/list.html", context, status=422 if form.errors else 200)


@ANY_METHOD
def take_entry(request: HttpRequest, token: str) -> HttpResponse:
    entries = Entrant.objects.filter(removed_at=None, tournament__deleted_at=None)
    entrant = link_views.by_private_link(entries, token)
    template = "tournaments/take_entry.html"
    return link_views.take_entry(request, entrant.tournament, entrant, entrants.claim, template)
