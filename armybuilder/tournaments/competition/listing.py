"""A player's competitions of one kind, and the form that makes another."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.players.guests import current_player, writing_player
from armybuilder.players.models import Player
from armybuilder.players.quotas import Full
from armybuilder.site.editions import Format, FormatForm, format_context, remember_format
from armybuilder.site.fields import refuse_at
from armybuilder.site.http import idempotency_key
from armybuilder.tournaments.competition import access
from armybuilder.tournaments.competition.access import C


def page(
    request: HttpRequest,
    model: type[C],
    form_class: type[FormatForm],
    create: Callable[[Player, str, str, Format], C],
    entered_by: Callable[[Player], QuerySet[Any]],
    template: str,
) -> HttpResponse:
    """`entered_by` gives the ids of those that a player is in."""
    context = format_context(request, request.POST.get("edition", ""))
    # A program may send the name alone.
    form = form_class(asdict(context["format"]) | request.POST.dict() if request.POST else None)
    if form.is_valid():
        founder, key = writing_player(request), idempotency_key(request)
        try:
            competition = create(founder, key, form.cleaned_data["name"], form.format())
        except Full as refusal:
            refuse_at(form, "name", refusal)
        else:
            response = redirect(competition.desk_url)
            remember_format(response, competition)
            return response
    context["form"] = form
    if player := current_player(request):
        context["organised"] = access.organised_by(model, player)
        context["entered"] = access.undeleted(model).filter(pk__in=entered_by(player))
        context["deleted"] = access.founded_by(model, player).exclude(deleted_at=None)
    return render(request, template, context, status=422 if form.errors else 200)
