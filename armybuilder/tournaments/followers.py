"""Apps that count a tournament's games towards something of their own. Each registers itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from armybuilder.players.models import Player
from armybuilder.tournaments.models import Tournament


@dataclass(frozen=True, kw_only=True)
class Follower:
    catch_up: Callable[[Tournament], None]  # when somebody has been paired, or has taken an entry
    counted_for: Callable[[Player], QuerySet[Any]]  # tournaments' ids, in what that player runs


FOLLOWERS: list[Follower] = []


def tell(tournament: Tournament) -> None:
    """Outside the tournament's lock, so that a follower may take one of its own."""
    for follower in FOLLOWERS:
        follower.catch_up(tournament)


def counted_for(player: Player) -> Q:
    found = Q(pk__in=[])
    for follower in FOLLOWERS:
        found |= Q(pk__in=follower.counted_for(player))
    return found
