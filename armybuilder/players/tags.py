from django import template
from django.http import HttpRequest

from armybuilder.players.guests import current_player
from armybuilder.players.models import Player
from armybuilder.site.offline import is_copy

register = template.Library()


@register.inclusion_tag("players/guest_hint.html")
def guest_hint(request: HttpRequest) -> dict[str, bool]:
    """Tells a guest, once, that their armies are tied to this browser."""
    player = current_player(request)
    if player is None or not player.is_guest or player.told_of_accounts or is_copy(request):
        return {"due": False}
    Player.objects.filter(pk=player.pk).update(told_of_accounts=True)
    return {"due": True}
