from typing import Any

from django import template
from django.http import HttpRequest

from armybuilder.battles.models import Battle
from armybuilder.players.guests import current_player

register = template.Library()


@register.inclusion_tag("battles/recent.html")
def recent_battles(request: HttpRequest, most: int) -> dict[str, Any]:
    player = current_player(request)
    mine = (
        Battle.objects.filter(pk__in=player.sides.filter(listed=True).values("battle"))
        if player
        else None
    )
    return {"battles": mine.prefetch_related("sides")[:most] if mine is not None else ()}
