"""How many packs, cards and photos a player keeps."""

from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.models import Statlist
from armybuilder.players.models import Player
from armybuilder.players.quotas import Quota
from rules import limits

PACKS = Quota(
    title=_("Card packs"),
    most=limits.PACKS,
    refusal=_("This needs a new pack, and a player can keep at most %s. Delete one first."),
    kept=lambda player: player.packs.filter(deleted=False),
)
# Deleted packs and earlier revisions stay for good, for the armies that use them.
PACKS_EVER = Quota(
    title=_("Card packs"),
    most=limits.PACKS_EVER,
    refusal=_(
        "A player can have at most %s packs, counting deleted ones. Use one that you have, "
        "or take “Download everything” to a new account, which leaves the deleted behind."
    ),
    kept=lambda player: player.packs.all(),
)
REVISIONS = Quota(
    title=_("Cards with their revisions"),
    most=limits.REVISIONS,
    refusal=_(
        "A player's packs hold at most %s cards, counting deleted ones and earlier revisions. "
        "Take “Download everything” to a new account, which leaves those behind."
    ),
    kept=lambda player: Statlist.objects.filter(unit__pack__owner=player),
)
PHOTOS = Quota(
    title=_("Photos"),
    most=limits.PHOTOS,
    refusal=_("A player can keep at most %s photos. Delete one first."),
    kept=lambda player: player.photos.all(),
)


def admit_pack(player: Player, *, is_listed: bool = True, from_download: bool = False) -> None:
    if is_listed:
        PACKS.admit(player, from_download=from_download)
    PACKS_EVER.admit(player, from_download=from_download)
