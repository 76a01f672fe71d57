"""A player's leagues, and the ways into and out of one."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from armybuilder.leagues.access import joined_by
from armybuilder.leagues.forms import CreateForm
from armybuilder.leagues.models import League, Member
from armybuilder.leagues.writer import members, organising, stages
from armybuilder.players.guests import known_player
from armybuilder.site.http import new_token
from armybuilder.tournaments import access as tournaments
from armybuilder.tournaments.competition import access, boundary, link_views, listing
from armybuilder.tournaments.competition.live_page import ANY_METHOD, tell


@ANY_METHOD
def leagues(request: HttpRequest) -> HttpResponse:
    return listing.page(
        request, League, CreateForm, organising.create, joined_by, "leagues/list.html"
    )


@ANY_METHOD
def take_membership(request: HttpRequest, token: str) -> HttpResponse:
    rows = Member.objects.filter(removed_at=None, league__deleted_at=None)
    member = link_views.by_private_link(rows, token)
    return link_views.take_entry(
        request, member.league, member, members.claim, "leagues/take_entry.html"
    )


@require_POST
def withdraw_tournament(request: HttpRequest, pk: UUID, league: UUID) -> HttpResponse:
    """By the tournament's organiser, who need not be the league's."""
    tournament, player = tournaments.organised(request, pk), known_player(request)
    found = get_object_or_404(access.undeleted(League), pk=league, stages__tournament=tournament)
    done = boundary.apply(found, new_token(), lambda: stages.take_out(found, player, pk))
    tell(
        request,
        done if access.organises(found, player) else boundary.said_together(done),
        found.desk_url,
    )
    return redirect(tournament.desk_url)
