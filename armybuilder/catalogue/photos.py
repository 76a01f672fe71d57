"""Players' photos of their models. One serves a unit in all their armies."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.catalogue import quotas
from armybuilder.catalogue.models import Photo
from armybuilder.catalogue.shelves import ref_of, with_versions
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.pictures import Picture
from armybuilder.players.models import Player
from armybuilder.site.http import new_token
from rules.army import Army

SIZES = ("small", "card")
UNDO_LASTS, MOST_REMOVED = timedelta(days=1), 20


@dataclass(frozen=True)
class PhotoLinks:
    small: str
    card: str


def refs_in(army: Army) -> set[str]:
    return {entry.statlist.ref for entry in army.entries if entry.statlist}


def _tokens(player_id: int | None) -> dict[str, str]:
    if player_id is None:
        return {}
    album = Photo.objects.filter(player=player_id).values_list("unit__pack", "unit__slug", "token")
    return with_versions(player_id, {ref_of(pack, slug): token for pack, slug, token in album})


def links(player_id: int | None, below: str = "/") -> dict[str, PhotoLinks]:
    """By `Statlist.ref`. Others reach a photo only below the address of a page that shows it."""
    return {
        ref: PhotoLinks(*(f"{below}photos/{token}/{size}.jpg" for size in SIZES))
        for ref, token in _tokens(player_id).items()
    }


def pictures(player_id: int | None, refs: Collection[str], size: str) -> dict[str, bytes]:
    wanted = {ref: token for ref, token in _tokens(player_id).items() if ref in refs}
    found = dict(Photo.objects.filter(token__in=wanted.values()).values_list("token", size))
    return {ref: bytes(found[token]) for ref, token in wanted.items() if token in found}


def respond(
    player_id: int | None, token: str, size: str, refs: Collection[str] | None
) -> HttpResponse:
    """If it is that player's photo of one of these units. None is any unit."""
    shown = (ref for ref, each in _tokens(player_id).items() if each == token)
    ref = next((ref for ref in shown if refs is None or ref in refs), None)
    if ref is None or size not in SIZES:
        raise Http404
    headers = {"Cache-Control": "private, max-age=2592000, immutable"}
    return HttpResponse(pictures(player_id, [ref], size)[ref], "image/jpeg", headers=headers)


@transaction.atomic
def keep(player: Player, unit_id: int, picture: Picture) -> Photo:
    if not player.photos.filter(unit=unit_id).exists():
        quotas.PHOTOS.admit(player, 1)
    return store(player, unit_id, picture)


def store(player: Player, unit_id: int, picture: Picture) -> Photo:
    """For one that has been admitted already."""
    fields = {"token": new_token(), "small": picture.small, "card": picture.card}
    return player.photos.update_or_create(unit_id=unit_id, defaults=fields)[0]


@transaction.atomic
def remove(player: Player, unit_id: int) -> str | None:
    """Gives the token by which Undo brings it back. A second tap gets the same."""
    removed = player.removed_photos.order_by("-pk")
    if photo := player.photos.select_for_update().filter(unit=unit_id).first():
        fields = {"token": photo.token, "small": photo.small, "card": photo.card}
        player.removed_photos.create(unit_id=unit_id, removed_at=timezone.now(), **fields)
        photo.delete()
        removed.filter(pk__in=list(removed.values_list("pk", flat=True)[MOST_REMOVED:])).delete()
    return removed.filter(unit=unit_id).values_list("token", flat=True).first()


@transaction.atomic
def restore(player: Player, unit_id: int, token: str) -> None:
    """A photo that has taken its place meanwhile stays."""
    removed = player.removed_photos.select_for_update().filter(unit=unit_id, token=token).first()
    if current := player.photos.filter(unit=unit_id).values_list("token", flat=True).first():
        if current != token:
            raise Unreadable(_("This unit has a newer photo, which stays."))
    elif removed:
        photo = store(player, unit_id, Picture(bytes(removed.small), bytes(removed.card)))
        player.photos.filter(pk=photo.pk).update(token=token)  # so that a retry finds it
        removed.delete()
    else:
        raise Unreadable(_("That photo can no longer be brought back."))
