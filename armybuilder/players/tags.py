from contextlib import suppress

from django import template
from django.db import OperationalError
from django.http import HttpRequest

from armybuilder.players.guests import current_player
from armybuilder.players.models import Player
from armybuilder.site.http import is_on_a_lan
from armybuilder.site.load_limits.queues import WRITES, Stuck
from armybuilder.site.offline import is_copy

register = template.Library()


@register.inclusion_tag("players/guest_hint.html")
def guest_hint(request: HttpRequest) -> dict[str, bool]:
    """Tells a guest once that their armies are tied to this browser; on a club's Wi-Fi, always."""
    player = current_player(request)
    if player is None or not player.is_guest or is_copy(request) or request.method == "POST":
        return {"due": False}
    if is_on_a_lan(request):
        return {"due": True, "on_a_lan": True}
    if player.told_of_accounts:
        return {"due": False}
    with suppress(OperationalError, Stuck), WRITES.place():  # the page matters more than this
        Player.objects.filter(pk=player.pk).update(told_of_accounts=True)
    return {"due": True}
