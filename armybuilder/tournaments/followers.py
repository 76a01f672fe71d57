"""Apps that count a tournament's games towards something of their own. Each registers itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from armybuilder.players.models import Player
from armybuilder.tournaments.models import Entrant, Tournament


@dataclass(frozen=True, kw_only=True)
class Follower:
    """It is called outside the tournament's lock, so it may take one of its own."""

    paired: Callable[[Tournament], None]
    entry_taken: Callable[[Entrant], None]  # by its private link
    repeated: Callable[[Tournament, Tournament, Player], list[str]]  # gives notices
    counted_for: Callable[[Player], QuerySet[Any]]  # tournaments' ids, in what that player runs


FOLLOWERS: list[Follower] = []


def paired(tournament: Tournament) -> None:
    for follower in FOLLOWERS:
        follower.paired(tournament)


def counted_for(player: Player) -> Q:
    found = Q(pk__in=[])
    for follower in FOLLOWERS:
        found |= Q(pk__in=follower.counted_for(player))
    return found
