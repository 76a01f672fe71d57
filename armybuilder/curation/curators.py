"""Who may change the site's cards."""

from django.contrib.auth.models import Permission
from django.db.models import QuerySet

from armybuilder.players.guests import BACKEND
from armybuilder.players.models import Player

PERMISSION = "curation.curate"


def is_curator(player: Player | None) -> bool:
    return player is not None and not player.is_guest and player.has_perm(PERMISSION)


def appointed() -> QuerySet[Player]:
    """A superuser may curate too, but has not undertaken to, so nobody is sent to wait for them."""
    found = Player.objects.with_perm(PERMISSION, include_superusers=False, backend=BACKEND)
    return found.filter(guest_key=None)


def appoint(account: Player, *, curates: bool) -> None:
    label, codename = PERMISSION.split(".")
    permission = Permission.objects.get(content_type__app_label=label, codename=codename)
    if curates:
        account.user_permissions.add(permission)
    else:
        account.user_permissions.remove(permission)
