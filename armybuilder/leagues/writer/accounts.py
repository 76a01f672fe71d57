"""What becomes of a player's leagues when their account is merged or deleted."""

from django.db.models import Q
from django.utils import timezone

from armybuilder.leagues.models import League
from armybuilder.players.models import Player
from armybuilder.site.http import new_token
from armybuilder.tournaments.competition import running
from armybuilder.tournaments.competition.boundary import update


def refresh_pages(player: Player) -> None:
    theirs = Q()
    for rows in (player.memberships, player.leading, player.fielded_a, player.fielded_b):
        theirs |= Q(pk__in=rows.values("league"))
    League.objects.filter(theirs).update(changed_at=timezone.now())


def forget(player: Player) -> None:
    """Their lists go and their results stay. What they ran passes on, or is closed."""
    refresh_pages(player)
    player.fielded_a.update(list_a=None)
    player.fielded_b.update(list_b=None)
    for member in player.memberships.all():
        update(member, token=new_token(), borrows_pack=False)
    for league in League.objects.filter(pk__in=player.leading.values("league")):
        if running.pass_on(league, player):
            continue
        if _matters_to_others(league, player):
            update(league, helper_token=new_token())
        else:
            league.delete()


def _matters_to_others(league: League, player: Player) -> bool:
    others = league.present.exclude(player=None).exclude(player=player)
    kinds = (others, league.games.filter(removed_at=None), league.counted_stages)
    return not league.deleted_at and any(rows.exists() for rows in kinds)
