"""Who may see and change a pack."""

from typing import cast
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.catalogue.browsing import packs_for
from armybuilder.catalogue.models import BUNDLED, Pack
from armybuilder.players.guests import current_player, known_player


class _RequestWithPacks(HttpRequest):
    packs: list[Pack]


def visible_packs(request: HttpRequest) -> list[Pack]:
    """As they were when this request first asked."""
    request = cast(_RequestWithPacks, request)
    if not hasattr(request, "packs"):
        player = current_player(request)
        request.packs = packs_for(player.pk if player else None)
    return request.packs


def own_packs(request: HttpRequest) -> list[Pack]:
    return [pack for pack in visible_packs(request) if owns(request, pack)]


def owns(request: HttpRequest, pack: Pack) -> bool:
    player = current_player(request)
    return player is not None and pack.owner_id == player.pk


def own_pack(request: HttpRequest, pk: UUID, *, even_deleted: bool = False) -> Pack:
    packs = known_player(request).packs.all()
    return get_object_or_404(packs if even_deleted else packs.filter(deleted=False), pk=pk)


def open_pack(request: HttpRequest, pk: UUID | None = None, token: str = "") -> Pack:
    """By id for its owner and those who added it; by token for anyone."""
    if token:
        return get_object_or_404(Pack, share_token=token, deleted=False)
    for pack in visible_packs(request):
        if pack.pk == pk != BUNDLED:
            return pack
    raise Http404
