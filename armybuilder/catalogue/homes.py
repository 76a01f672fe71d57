"""Which of a player's packs a card goes into."""

import re
from itertools import count
from uuid import NAMESPACE_OID, UUID, uuid5

from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.lenders import LENDERS
from armybuilder.catalogue.models import Pack
from armybuilder.players.models import Player
from rules import limits
from rules.cells import Label, spellings
from rules.statlist import OWN_PACK
from rules.text import fold

BY_PRICE = _("Units added by price")
CORRECTIONS = _("My corrections")


def first_pack(player: Player) -> UUID:
    """Where the editor puts a card, unless it is told another. A deleted one stays deleted."""
    pk = uuid5(NAMESPACE_OID, f"{player.seed}:cards")
    while Pack.objects.filter(pk=pk, deleted=True).exists():
        pk = uuid5(pk, "next")
    return pk


def private_pack(player: Player) -> UUID:
    """For units added by price. Once the player shares or deletes it, another takes its place."""
    return _kept_private(player, "by price", BY_PRICE)


def corrections_pack(player: Player) -> UUID:
    """For the player's versions of bundled cards. It gives way as `private_pack` does."""
    return _kept_private(player, "corrections", CORRECTIONS)


def _kept_private(player: Player, purpose: str, title: Label) -> UUID:
    pk = uuid5(NAMESPACE_OID, f"{player.seed}:{purpose}")
    while (pack := Pack.objects.filter(pk=pk).first()) and (pack.deleted or is_exposed(pack)):
        pk = uuid5(pk, "next")
    return pk if pack else _brought_along(player, title) or pk


def _brought_along(player: Player, title: Label) -> UUID | None:
    """One that came with a download or from a guest has another id, so its name must tell."""
    for pack in player.packs.filter(deleted=False, came_with_army=False).order_by("name", "pk"):
        name = fold(re.sub(r" \([0-9]+\)$", "", pack.name))
        if name in spellings(title) and not is_exposed(pack):
            return pack.pk
    return None


def is_exposed(pack: Pack) -> bool:
    """Whether others may get its cards."""
    has_link = bool(pack.share_token or pack.edit_token)
    return has_link or any(lender.is_offered(pack) for lender in LENDERS)


def home_id(player: Player, wanted: UUID) -> UUID:
    """Of the player's pack of that id; or, if the id is someone else's, of their copy of it."""
    pk = private_pack(player) if wanted == OWN_PACK else wanted
    while Pack.objects.filter(pk=pk).exclude(owner=player).exists():
        pk = uuid5(pk, str(player.seed))
    return pk


def unused_name(player: Player, name: str) -> str:
    taken = set(player.packs.filter(deleted=False).values_list("name", flat=True))
    names = (name if n == 1 else f"{name[: limits.NAME - 8]} ({n})" for n in count(1))
    return next(each for each in names if each not in taken)
