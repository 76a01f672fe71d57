"""Moving a guest's work to an account, and erasing a player."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import ManyToOneRel

from armybuilder.accounts.holdings import yielded_photos
from armybuilder.battles import writer as battles
from armybuilder.battles.models import Battle, Side
from armybuilder.catalogue import owned
from armybuilder.catalogue.erasing import erase_packs
from armybuilder.catalogue.models import Pack
from armybuilder.leagues.writer import accounts as leagues
from armybuilder.players import joined
from armybuilder.players.models import Player
from armybuilder.tournaments.writer import accounts as tournaments


@transaction.atomic
def merge(guest: Player, account: Player, browsers: Iterable[str] = ()) -> None:
    """Follows every foreign key to a player, so that no later model can be forgotten.

    `account` may be another guest. Of the guest's browsers, only those whose keys are given follow.
    """
    joined.shut_out(guest)
    joined.admit(browsers, account)
    # Both may own the same unit, so these rows cannot simply change hands.
    owned.absorb(account, dict(guest.owned.values_list("unit", "count")))
    guest.owned.all().delete()
    tournaments.refresh_pages(guest)
    leagues.refresh_pages(guest)
    yielded_photos(account, guest).delete()
    guest.confirmations.filter(statlist__confirmations__player=account).delete()
    for relation in Player._meta.related_objects:
        if isinstance(relation, ManyToOneRel):
            name = relation.field.name
            relation.field.model._base_manager.filter(**{name: guest}).update(**{name: account})
    account.added_packs.add(*guest.added_packs.exclude(owner=account))
    account.edited_packs.add(*guest.edited_packs.all())
    account.edited_packs.remove(*account.packs.all())  # either may have co-edited the other's
    guest.delete()


@transaction.atomic
def erase(player: Player) -> None:
    packs = list(player.packs.values_list("pk", flat=True))
    # A battle stays, with the army as it was fielded, while its other player has it.
    opponents = Side.objects.filter(player__isnull=False).exclude(player=player)
    Battle.objects.filter(sides__player=player).exclude(sides__in=opponents).delete()
    battles.forget_notes(player)
    tournaments.forget(player)
    leagues.forget(player)
    player.delete()
    erase_packs(Pack.objects.filter(pk__in=packs))
