"""How many tournaments a player founds, and enters."""

from django.utils.translation import gettext_lazy as _

from armybuilder.players.quotas import Quota
from armybuilder.site import sizes
from armybuilder.tournaments.competition.access import founded_by
from armybuilder.tournaments.models import Entrant, Game, HandedList, Tournament
from rules import limits

_LIST = ("document", "problems", "previous", "flagged", "older", "left_out")


TOURNAMENTS = Quota(
    title=_("Tournaments"),
    most=limits.TOURNAMENTS,
    refusal=_("A player can keep at most %s tournaments. Delete one of yours first."),
    kept=lambda player: founded_by(Tournament, player).filter(deleted_at=None),
    deleted=lambda player: (
        founded_by(Tournament, player).exclude(deleted_at=None).order_by("-deleted_at")
    ),
    size=sizes.of_related(HandedList.objects.all(), "entrant__tournament", *_LIST)
    + sizes.of_related(Entrant.objects.all(), "tournament", "name")
    + sizes.of_related(Game.objects.all(), "tournament", "report"),
)
ENTERED = Quota(
    title=_("Entries in tournaments"),
    most=limits.ENTERED,
    refusal=_("A player can enter at most %s tournaments. Ask the organiser to add you by name."),
    kept=lambda player: player.entered.filter(removed_at=None, tournament__deleted_at=None),
    size=sizes.of_related(HandedList.objects.all(), "entrant", *_LIST),
)
