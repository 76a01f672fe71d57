from typing import Any

from django import template
from django.http import HttpRequest

from armybuilder.players.guests import current_player

register = template.Library()


@register.inclusion_tag("exchange/unfinished.html")
def unfinished_imports(request: HttpRequest) -> dict[str, Any]:
    player = current_player(request)
    return {"imports": player.imports.exclude(unfinished="").only("player") if player else ()}
