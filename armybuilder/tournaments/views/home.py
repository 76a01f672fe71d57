"""A player's tournaments: making one, the links into one, and deleting one."""

from dataclasses import asdict
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.players.quotas import Full
from armybuilder.site.editions import format_context, remember_format
from armybuilder.site.fields import refuse_at
from armybuilder.site.http import Missing, idempotency_key, new_token
from armybuilder.site.notices import offer_undo
from armybuilder.tournaments import access
from armybuilder.tournaments.forms.organising import CreateForm
from armybuilder.tournaments.models import Entrant, Tournament
from armybuilder.tournaments.views.live_page import ANY_METHOD
from armybuilder.tournaments.writer import boundary, entrants, organising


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
        founded = player.organising.filter(is_founder=True).values("tournament")
        context["organised"] = access.undeleted().filter(organisers__player=player).distinct()
        context["entered"] = access.undeleted().filter(pk__in=entries)
        context["deleted"] = Tournament.objects.filter(pk__in=founded).exclude(deleted_at=None)
    return render(request, "tournaments/list.html", context, status=422 if form.errors else 200)


@require_POST
def set_deleted(request: HttpRequest, pk: UUID, deleted: bool) -> HttpResponse:
    tournament = access.organised(request, pk, even_deleted=True)
    organising.set_deleted(tournament, known_player(request), deleted=deleted)
    if not deleted:
        return redirect("organise", pk)
    offer_undo(request, _("Deleted: %s") % tournament, reverse("restore-tournament", args=[pk]))
    return redirect("tournaments")


@ANY_METHOD
def help_organise(request: HttpRequest, token: str) -> HttpResponse:
    tournament = get_object_or_404(access.undeleted(), helper_token=token)
    if request.method == "POST":
        player = writing_player(request)
        boundary.apply(
            tournament, new_token(), lambda: organising.admit_helper(tournament, player, token)
        )
    if access.organises(tournament, current_player(request)):
        return redirect("organise", tournament.pk)
    return render(request, "tournaments/help.html", {"tournament": tournament})


@ANY_METHOD
def take_entry(request: HttpRequest, token: str) -> HttpResponse:
    """An entrant's private link. Opening it changes nothing: a messenger may do that."""
    entries = Entrant.objects.filter(removed_at=None, tournament__deleted_at=None)
    if (entrant := entries.filter(token=token).first()) is None:
        raise Missing(_("This link no longer works. Ask the organiser for your new one."))
    tournament, player = entrant.tournament, current_player(request)
    if request.method == "POST":
        taker = writing_player(request)
        boundary.apply(tournament, new_token(), lambda: entrants.claim(tournament, taker, token))
        messages.info(request, _("You play as %s.") % entrant)
        return redirect(tournament)
    if player and entrant.player_id == player.pk:
        return redirect(tournament)
    context = {
        "tournament": tournament,
        "entrant": entrant,
        "organises": access.organises(tournament, player),
    }
    return render(request, "tournaments/take_entry.html", context)
