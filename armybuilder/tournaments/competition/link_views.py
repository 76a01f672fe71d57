"""The links into a competition, and deleting one. A route says which `model` it is for."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.players.models import Player
from armybuilder.site.http import Missing, new_token
from armybuilder.site.notices import offer_undo
from armybuilder.tournaments.competition import access, boundary, running
from armybuilder.tournaments.competition.access import C
from armybuilder.tournaments.competition.live_page import ANY_METHOD
from armybuilder.tournaments.competition.models import Competition, Nickname
from armybuilder.tournaments.competition.nicknames import N


@require_POST
def set_deleted(
    request: HttpRequest, model: type[Competition], pk: UUID, deleted: bool
) -> HttpResponse:
    competition = access.organised(model, request, pk, even_deleted=True)
    running.set_deleted(competition, known_player(request), deleted=deleted)
    if not deleted:
        return redirect(competition.desk_url)
    offer_undo(request, _("Deleted: %s") % competition, competition.restore_url)
    return redirect(model.kind.listing)


@ANY_METHOD
def help_organise(request: HttpRequest, model: type[Competition], token: str) -> HttpResponse:
    competition = get_object_or_404(access.undeleted(model), helper_token=token)
    if request.method == "POST":
        player = writing_player(request)
        boundary.apply(
            competition, new_token(), lambda: running.admit_helper(competition, player, token)
        )
    if access.organises(competition, current_player(request)):
        return redirect(competition.desk_url)
    return render(request, "tournaments/help.html", {"competition": competition})


def by_private_link(people: QuerySet[N], token: str) -> N:
    if person := people.filter(token=token).first():
        return person
    raise Missing(_("This link no longer works. Ask the organiser for your new one."))


def take_entry(
    request: HttpRequest,
    competition: C,
    person: Nickname,
    claim: Callable[[C, Player, str], None],
    template: str,
) -> HttpResponse:
    """A person's private link. Opening it changes nothing: a messenger may do that."""
    player = current_player(request)
    if request.method == "POST":
        taker = writing_player(request)
        boundary.apply(competition, new_token(), lambda: claim(competition, taker, person.token))
        messages.info(request, _("You play as %s.") % person)
        return redirect(competition)
    if player and competition.held_by(player).filter(pk=person.pk).exists():
        return redirect(competition)
    context = {
        "competition": competition,
        "entrant": person,
        "organises": access.organises(competition, player),
    }
    return render(request, template, context)
