"""What becomes of a player's tournaments when their account is merged or deleted."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from armybuilder.players.models import Player
from armybuilder.site.http import new_token
from armybuilder.tournaments.competition import running
from armybuilder.tournaments.competition.boundary import update
from armybuilder.tournaments.models import HandedList, Tournament


def _tournaments_of(player: Player) -> QuerySet[Tournament]:
    entered, organised = (rows.values("tournament") for rows in (player.entered, player.organising))
    listed = player.handed.values("entrant__tournament")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(pk__in=organised) | Q(pk__in=listed))


def refresh_pages(player: Player) -> None:
    _tournaments_of(player).update(changed_at=timezone.now())


def forget(player: Player) -> None:
    """Their lists go and their results stay. What they ran passes on, or is closed."""
    refresh_pages(player)
    HandedList.objects.filter(entrant__player=player).delete()
    for entrant in player.entered.all():
        update(entrant, token=new_token())
    for tournament in Tournament.objects.filter(pk__in=player.organising.values("tournament")):
        if running.pass_on(tournament, player):
            continue
        if _matters_to_others(tournament, player):
            update(tournament, note="", helper_token=new_token())
        else:
            tournament.delete()


def _matters_to_others(tournament: Tournament, player: Player) -> bool:
    others = tournament.present.exclude(player=None).exclude(player=player)
    return not tournament.deleted_at and (others.exists() or tournament.games.exists())
