"""Who may see and change a pack."""

from typing import cast
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from armybuilder.catalogue.browsing import packs_for
from armybuilder.catalogue.models import BUNDLED, Pack
from armybuilder.players.guests import current_player, known_player
from armybuilder.site.http import Missing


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
    """Those whose cards the player may edit, as their owner or as a co-editor."""
    return [pack for pack in visible_packs(request) if owns(request, pack) or pack.is_co_editor]


def owned_packs(request: HttpRequest) -> list[Pack]:
    return [pack for pack in visible_packs(request) if owns(request, pack)]


def owns(request: HttpRequest, pack: Pack) -> bool:
    player = current_player(request)
    return player is not None and pack.owner_id == player.pk


def own_pack(request: HttpRequest, pk: UUID, *, even_deleted: bool = False) -> Pack:
    """For what only its owner may do."""
    packs = known_player(request).packs.all()
    return get_object_or_404(packs if even_deleted else packs.filter(deleted=False), pk=pk)


def editable_pack(request: HttpRequest, pk: UUID) -> Pack:
    for pack in own_packs(request):
        if pack.pk == pk:
            return pack
    raise Missing(_("This pack is not yours to edit, or no longer is."))


def open_pack(request: HttpRequest, pk: UUID | None = None, token: str = "") -> Pack:
    """By id for those who may use it; by token for anyone."""
    if token:
        return get_object_or_404(Pack, share_token=token, deleted=False)
    for pack in visible_packs(request):
        if pack.pk == pk != BUNDLED:
            return pack
    raise Http404
