from typing import Any

from django import template
from django.http import HttpRequest

from armybuilder.battles.quotas import listed_battles
from armybuilder.players.guests import current_player

register = template.Library()


@register.inclusion_tag("battles/recent.html")
def recent_battles(request: HttpRequest, most: int) -> dict[str, Any]:
    player = current_player(request)
    return {"battles": listed_battles(player).prefetch_related("sides")[:most] if player else ()}
