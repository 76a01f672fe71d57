"""What a league does when one of its tournaments changes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from armybuilder.leagues.models import League, Stage
from armybuilder.leagues.writer import stages
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments.competition import boundary
from armybuilder.tournaments.competition.access import organised_by
from armybuilder.tournaments.followers import Follower
from armybuilder.tournaments.models import Entrant, Tournament


def _in_each_league(tournament: Tournament, operation: Callable[[Stage], None]) -> None:
    def run(stage: Stage) -> None:
        if stage.league.counted_stages.filter(pk=stage.pk).exists():
            operation(stage)

    for stage in tournament.stages.filter(removed_at=None, league__deleted_at=None):
        with suppress(Refused):  # the league has just been deleted
            boundary.apply(stage.league, new_token(), partial(run, stage))


def _paired(tournament: Tournament) -> None:
    _in_each_league(tournament, stages.settle_paired)


def _entry_taken(entrant: Entrant) -> None:
    _in_each_league(entrant.tournament, partial(stages.follow_claim, entrant=entrant.pk))


def _repeated(earlier: Tournament, tournament: Tournament, player: Player) -> list[str]:
    """It joins those of the earlier one's leagues that the player runs, and that have not ended."""
    counting = earlier.stages.filter(removed_at=None).values("league")
    running = Q(ends_on=None) | Q(ends_on__gte=timezone.localdate())
    said = []
    for league in organised_by(League, player).filter(running, pk__in=counting):
        try:
            done = boundary.apply(
                league, new_token(), partial(stages.join, league, player, tournament.pk)
            )
            said += [done.text] if done else []
        except Refused as refusal:
            said.append(str(refusal))
    return said


def _counted_for(player: Player) -> QuerySet[Any]:
    own = Stage.objects.filter(removed_at=None, league__in=organised_by(League, player))
    return own.values("tournament")


FOLLOWER = Follower(
    paired=_paired, entry_taken=_entry_taken, repeated=_repeated, counted_for=_counted_for
)
