"""How many battles a player keeps."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from armybuilder.battles.models import Battle, Event, Side
from armybuilder.players.models import Player
from armybuilder.players.quotas import Quota
from armybuilder.site import sizes
from rules import limits


def listed_battles(player: Player) -> QuerySet[Battle]:
    return Battle.objects.filter(pk__in=player.sides.filter(listed=True).values("battle"))


def _removed_by_all(player: Player) -> QuerySet[Battle]:
    """One that the opponent keeps counts as theirs."""
    kept = Side.objects.filter(battle=OuterRef("pk"), listed=True, player__isnull=False)
    removed = player.sides.filter(listed=False).values("battle")
    return Battle.objects.filter(~Exists(kept), pk__in=removed).order_by("-updated_at")


BATTLES = Quota(
    title=_("Battles"),
    most=limits.BATTLES,
    refusal=_("A player can keep at most %s battles. Remove some in My armies first."),
    kept=listed_battles,
    deleted=_removed_by_all,
    size=sizes.of_row("checkpoint", "unfinished")
    + sizes.of_related(Side.objects.all(), "battle", "document")
    + sizes.of_related(
        Event.objects.all(),
        "battle",
        *("changes", "dice", "words", "rolls", "report", "command", "dropped"),
    ),
)
