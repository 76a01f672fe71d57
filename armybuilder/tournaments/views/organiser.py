"""Creating a tournament, and running it."""

from typing import Any
from uuid import UUID

from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.site.editions import usual_edition
from armybuilder.site.http import idempotency_key, new_token, public_url
from armybuilder.tournaments.forms import NameForm, SettingsForm
from armybuilder.tournaments.models import Tournament
from armybuilder.tournaments.reading import Overview, organises
from armybuilder.tournaments.views import actions
from armybuilder.tournaments.views.live_page import respond
from armybuilder.tournaments.writer import organising

ANY_METHOD = require_http_methods(["GET", "HEAD", "POST"])


@ANY_METHOD
def tournaments(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST or None)
    if form.is_valid():
        name, edition = form.cleaned_data["name"], usual_edition(request)
        tournament = organising.create(
            writing_player(request), idempotency_key(request), name, edition
        )
        return redirect("organise", tournament.pk)
    context: dict[str, Any] = {"form": form}
    if player := current_player(request):
        context["organised"] = Tournament.objects.filter(organisers__player=player).distinct()
        context["entered"] = Tournament.objects.filter(entrants__player=player).distinct()
    return render(request, "tournaments/list.html", context, status=422 if form.errors else 200)


@ANY_METHOD
def organise(request: HttpRequest, pk: UUID) -> HttpResponse:
    player, tournament = known_player(request), get_object_or_404(Tournament, pk=pk)
    if not organises(tournament, player):
        raise Http404

    def context_of(_overview: Overview, posted: Form | None) -> dict[str, Any]:
        is_saving = isinstance(posted, SettingsForm)
        address = reverse("help-organise", args=[tournament.helper_token])
        return {
            "form": posted if is_saving else SettingsForm(request, tournament, bound=False),
            "helper_link": public_url(request, address),
        }

    return respond(request, tournament, actions.ORGANISERS, "tournaments/organise.html", context_of)


@ANY_METHOD
def help_organise(request: HttpRequest, token: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, helper_token=token)
    if request.method == "POST":
        player = writing_player(request)
        organising.apply(
            tournament, new_token(), lambda: organising.admit_helper(tournament, player, token)
        )
    if organises(tournament, current_player(request)):
        return redirect("organise", tournament.pk)
    return render(request, "tournaments/help.html", {"tournament": tournament})
