"""Photos in Download everything."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue import photos
from armybuilder.catalogue.homes import home_id
from armybuilder.catalogue.models import BUNDLED, Unit
from armybuilder.catalogue.owned import ref_of
from armybuilder.catalogue.quotas import PHOTOS
from armybuilder.exchange.sections import Section
from armybuilder.formats import pictures
from armybuilder.formats.documents import Unreadable, checked
from armybuilder.players.models import Player
from rules.text import UUID_PATTERN

DAMAGED = _("The file is damaged or cut short.")


@dataclass(frozen=True, kw_only=True)
class PhotoDoc:
    unit: str
    jpeg: str  # in base64


@dataclass(frozen=True)
class _Read:
    pack: UUID
    slug: str
    picture: pictures.Picture


def write(player: Player) -> list[dict[str, Any]]:
    rows = player.photos.order_by("pk").values_list("unit__pack", "unit__slug", "card")
    return [
        {"unit": ref_of(pack, slug), "jpeg": base64.b64encode(data).decode()}
        for pack, slug, data in rows
    ]


def read(item: Any) -> _Read:
    doc = checked(PhotoDoc, item)
    ref = re.fullmatch(rf"(?:({UUID_PATTERN})/)?([\w-]{{1,80}})", doc.unit)
    if not ref:
        raise Unreadable(str(DAMAGED))
    return _Read(UUID(ref[1]) if ref[1] else BUNDLED, ref[2], pictures.read(decoded(doc.jpeg)))


def decoded(jpeg: str) -> bytes:
    try:
        return base64.b64decode(jpeg, validate=True)
    except ValueError as error:
        raise Unreadable(str(DAMAGED)) from error


def is_known(player: Player, found: _Read) -> bool:
    packs = [found.pack, home_id(player, found.pack)]
    return player.photos.filter(unit__pack__in=packs, unit__slug=found.slug).exists()


def store(player: Player, found: _Read, homes: Mapping[UUID, UUID]) -> int | None:
    """None for a card that was deleted and is in no army, so that nothing could show it."""
    pack = {BUNDLED: BUNDLED, **homes}.get(found.pack) or home_id(player, found.pack)
    unit = Unit.objects.filter(pack=pack, slug=found.slug).first()
    return photos.store(player, unit.pk, found.picture).pk if unit else None


def remove(player: Player, keys: list[int | None]) -> None:
    player.photos.filter(pk__in=filter(None, keys)).delete()


SECTION = Section(
    title=_("Photos"),
    write=write,
    read=read,
    is_known=is_known,
    store=store,
    remove=remove,
    quota=PHOTOS,
)
