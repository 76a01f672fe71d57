"""How many leagues a player founds, and joins."""

from django.utils.translation import gettext_lazy as _

from armybuilder.leagues.models import EveningGame, League, Member
from armybuilder.players.quotas import Quota
from armybuilder.site import sizes
from armybuilder.tournaments.competition.access import founded_by
from rules import limits

LEAGUES = Quota(
    title=_("Leagues"),
    most=limits.LEAGUES,
    refusal=_("A player can keep at most %s leagues. Delete one of yours first."),
    kept=lambda player: founded_by(League, player).filter(deleted_at=None),
    deleted=lambda player: (
        founded_by(League, player).exclude(deleted_at=None).order_by("-deleted_at")
    ),
    size=sizes.of_related(Member.objects.all(), "league", "name")
    + sizes.of_related(EveningGame.objects.all(), "league", "list_a", "list_b", "previous"),
)
MEMBERSHIPS = Quota(
    title=_("Memberships of leagues"),
    most=limits.MEMBERSHIPS,
    refusal=_("A player can join at most %s leagues. Leave one first."),
    kept=lambda player: player.memberships.filter(removed_at=None, league__deleted_at=None),
)
