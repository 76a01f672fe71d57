"""Leagues on the pages of the apps below this one, and a filter for their own."""

from typing import Any

from django import template
from django.http import HttpRequest

from armybuilder.battles.models import Battle
from armybuilder.leagues import battles
from armybuilder.leagues.access import leagues_of
from armybuilder.leagues.models import League
from armybuilder.players.guests import current_player, known_player
from armybuilder.tournaments.competition.access import organised_by, undeleted
from armybuilder.tournaments.models import Tournament
from rules.league.records import Record

register = template.Library()


@register.filter
def tally(record: Record) -> str:
    return f"{record.wins}–{record.draws}–{record.losses}"


@register.inclusion_tag("leagues/elsewhere/own.html")
def own_leagues(request: HttpRequest) -> dict[str, Any]:
    if (player := current_player(request)) is None:
        return {}
    organised = list(organised_by(League, player))
    return {
        "organised": organised,
        "entered": [x for x in leagues_of(player) if x not in organised],
    }


def _counting(tournament: Tournament) -> list[League]:
    stages = tournament.stages.filter(removed_at=None)
    return list(undeleted(League).filter(pk__in=stages.values("league")))


@register.inclusion_tag("leagues/elsewhere/counting.html")
def leagues_counting(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """A league's link is for its own people, whoever may see the tournament."""
    leagues, player = _counting(tournament), current_player(request)
    own = list(leagues_of(player)) if player and leagues else []
    return {"leagues": [(each, each in own) for each in leagues]}


@register.inclusion_tag("leagues/elsewhere/joining.html")
def leagues_to_join(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    leagues, own = _counting(tournament), list(organised_by(League, known_player(request)))
    return {
        "tournament": tournament,
        "leagues": [(each, each in own) for each in leagues],
        "others": [each for each in own if each not in leagues],
    }


@register.inclusion_tag("leagues/elsewhere/battle.html")
def battles_leagues(request: HttpRequest, battle: Battle) -> dict[str, Any]:
    return {"offers": battles.offers(known_player(request), battle)}
