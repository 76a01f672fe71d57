"""Who may open a league, and as what."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from armybuilder.leagues.models import League
from armybuilder.players.models import Player
from armybuilder.tournaments.competition import access


def by_link(request: HttpRequest, token: str) -> League:
    return access.by_link(League, request, token)


def organised(request: HttpRequest, pk: UUID) -> League:
    return access.organised(League, request, pk)


def joined_by(player: Player) -> QuerySet[Any]:
    """Leagues' ids."""
    return player.memberships.filter(removed_at=None).values("league")


def leagues_of(player: Player) -> QuerySet[League]:
    """As a member or an organiser."""
    own = Q(pk__in=joined_by(player)) | Q(pk__in=player.leading.values("league"))
    return access.undeleted(League).filter(own)
