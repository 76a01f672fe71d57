"""Who may open a tournament, and as what."""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from armybuilder.players.models import Player
from armybuilder.tournaments.competition import access
from armybuilder.tournaments.models import Entrant, HandedList, Tournament


def by_link(request: HttpRequest, token: str) -> Tournament:
    return access.by_link(Tournament, request, token)


def organised(request: HttpRequest, pk: UUID) -> Tournament:
    return access.organised(Tournament, request, pk)


def entries_of(tournament: Tournament, player: Player | None) -> QuerySet[Entrant]:
    """A sign-in may join two. One that is still playing comes first, then one with a list."""
    if player is None:
        return Entrant.objects.none()
    has_list = Exists(HandedList.objects.filter(entrant=OuterRef("pk")))
    return tournament.present.filter(player=player).order_by("dropped", has_list.desc(), "pk")
