"""Photos of printed cards, for curators and their sender only."""

from datetime import timedelta
from typing import IO

from django.db.models import Q, QuerySet

from armybuilder.curation.curators import is_curator
from armybuilder.curation.models import CardPhoto, Suggestion
from armybuilder.formats import pictures
from armybuilder.players.models import Player
from rules import limits

SPARE_LASTS, MOST_SPARE = timedelta(days=30), 20  # of those in no suggestion, as in a draft


def read(upload: IO[bytes] | None) -> bytes:
    return pictures.read_legible(upload.read(limits.PHOTO_BYTES + 1) if upload else b"")


def keep(player: Player, jpeg: bytes) -> CardPhoto:
    photo = player.card_photos.create(jpeg=jpeg)
    latest = spare().filter(player=player).order_by("-pk").values_list("pk", flat=True)
    discard(list(latest[MOST_SPARE:]))
    return photo


def spare() -> QuerySet[CardPhoto]:
    return CardPhoto.objects.filter(suggestions=None).defer("jpeg")


def discard(keys: list[int]) -> None:
    """Those of them that no suggestion has."""
    spare().filter(pk__in=keys).delete()


def visible_to(player: Player) -> QuerySet[CardPhoto]:
    allowed = Q(player=player)
    if is_curator(player):
        sent = Suggestion.objects.exclude(state=Suggestion.State.UNSENT)
        allowed |= Q(pk__in=sent.values("photo"))
    return CardPhoto.objects.filter(allowed)
