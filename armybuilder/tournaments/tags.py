from typing import Any

from django import template

from armybuilder.battles.models import Battle
from armybuilder.tournaments.competition.models import Competition
from armybuilder.tournaments.models import Game
from rules.edition import Edition
from rules.editions import EDITIONS

register = template.Library()


@register.inclusion_tag("tournaments/parts/reported.html")
def battles_tournament(battle: Battle) -> dict[str, Any]:
    """Of a finished battle: where its result has gone."""
    games = Game.objects.filter(battle=battle, tournament__deleted_at=None)
    return {"game": games.select_related("tournament").first()}


@register.filter
def edition_of(competition: Competition) -> Edition:
    return EDITIONS[competition.edition]
