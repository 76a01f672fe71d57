"""Who may open a tournament, and as what."""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from armybuilder.players.guests import current_player, known_player
from armybuilder.players.models import Player
from armybuilder.site.http import Missing, wants_fragment
from armybuilder.tournaments.models import Entrant, HandedList, Tournament


def undeleted() -> QuerySet[Tournament]:
    return Tournament.objects.filter(deleted_at=None)


def by_link(request: HttpRequest, token: str) -> Tournament:
    """A player's open page, and what it has yet to send, outlast the renewal of the link."""
    if found := undeleted().filter(token=token).first():
        return found
    if wants_fragment(request) and (player := current_player(request)):
        entered = player.entered.filter(removed_at=None).values("tournament")
        if found := undeleted().filter(former_token=token, pk__in=entered).first():
            return found
    raise Missing(
        _(
            "This tournament has a new link, or was deleted. "
            "If you play in it, look under Tournaments."
        )
    )


def organised(request: HttpRequest, pk: UUID, *, even_deleted: bool = False) -> Tournament:
    found = Tournament.objects.filter(pk=pk, organisers__player=known_player(request)).first()
    if found is None:
        raise Http404
    if found.deleted_at and not even_deleted:
        raise Missing(
            _("This tournament was deleted. Its founder can restore it under Tournaments.")
        )
    return found


def organises(tournament: Tournament, player: Player | None) -> bool:
    return player is not None and tournament.organisers.filter(player=player).exists()


def entries_of(tournament: Tournament, player: Player | None) -> QuerySet[Entrant]:
    """A sign-in may join two. One that is still playing comes first, then one with a list."""
    if player is None:
        return Entrant.objects.none()
    has_list = Exists(HandedList.objects.filter(entrant=OuterRef("pk")))
    return tournament.present.filter(player=player).order_by("dropped", has_list.desc(), "pk")
