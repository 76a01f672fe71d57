"""Who may open a competition, and as what."""

from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from armybuilder.catalogue.models import Pack
from armybuilder.players.guests import current_player, known_player
from armybuilder.players.models import Player
from armybuilder.site.http import Missing, wants_fragment
from armybuilder.tournaments.competition.models import Competition

C = TypeVar("C", bound=Competition)


def undeleted(model: type[C]) -> QuerySet[C]:
    return model._default_manager.filter(deleted_at=None)


def organised_by(model: type[C], player: Player) -> QuerySet[C]:
    return undeleted(model).filter(organisers__player=player).distinct()


def founded_by(model: type[C], player: Player) -> QuerySet[C]:
    """Deleted ones too."""
    rows = model._default_manager
    return rows.filter(pk__in=rows.filter(organisers__player=player, organisers__is_founder=True))


def by_link(model: type[C], request: HttpRequest, token: str) -> C:
    """A player's open page, and what it has yet to send, outlast the renewal of the link."""
    if found := undeleted(model).filter(token=token).first():
        return found
    if wants_fragment(request) and (player := current_player(request)):
        found = undeleted(model).filter(former_token=token).first()
        if found and found.held_by(player).exists():
            return found
    raise Missing(str(model.kind.no_link))


def organised(model: type[C], request: HttpRequest, pk: UUID, *, even_deleted: bool = False) -> C:
    found = model._default_manager.filter(pk=pk, organisers__player=known_player(request)).first()
    if found is None:
        raise Http404
    if found.deleted_at and not even_deleted:
        raise Missing(str(model.kind.deleted))
    return found


def organises(competition: Competition, player: Player | None) -> bool:
    return player is not None and competition.organisers.filter(player=player).exists()


def is_founder(competition: Competition, player: Player) -> bool:
    return bool(competition.organisers.filter(player=player, is_founder=True).exists())


def offered_pack(competition: Competition) -> Pack | None:
    """Its pack, unless that is deleted or its owner does not organise the competition."""
    if competition.pack_id is None:
        return None
    packs = Pack.objects.filter(pk=competition.pack_id, deleted=False)
    return packs.filter(owner__in=competition.organisers.values("player")).first()
