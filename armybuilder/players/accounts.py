"""Moving a guest's work to an account, and erasing a player."""

from django.db import transaction
from django.db.models import ManyToOneRel, QuerySet

from armybuilder.battles.models import Battle, Side
from armybuilder.catalogue import owned
from armybuilder.catalogue.models import Faction, Pack, Statlist, Unit
from armybuilder.players.models import Player


@transaction.atomic
def merge(guest: Player, account: Player) -> None:
    """Follows every foreign key to a player, so that no later model can be forgotten."""
    # Both may own the same unit, so these rows cannot simply change hands.
    owned.absorb(account, dict(guest.owned.values_list("unit", "count")))
    guest.owned.all().delete()
    for relation in Player._meta.related_objects:
        if isinstance(relation, ManyToOneRel):
            name = relation.field.name
            relation.field.model._base_manager.filter(**{name: guest}).update(**{name: account})
    account.added_packs.add(*guest.added_packs.exclude(owner=account))
    guest.delete()


@transaction.atomic
def erase(player: Player) -> None:
    packs = list(player.packs.values_list("pk", flat=True))
    # A battle stays, with the army as it was fielded, while its other player has it.
    opponents = Side.objects.filter(player__isnull=False).exclude(player=player)
    Battle.objects.filter(sides__player=player).exclude(sides__in=opponents).delete()
    player.delete()
    erase_packs(Pack.objects.filter(pk__in=packs))


@transaction.atomic
def erase_packs(packs: QuerySet[Pack]) -> None:
    """Only the cards and factions in someone's army stay, in a pack with no name or owner."""
    packs = Pack.objects.filter(pk__in=list(packs.values_list("pk", flat=True)))
    Statlist.objects.filter(unit__pack__in=packs, entries=None).delete()
    Unit.objects.filter(pack__in=packs, statlists=None).delete()
    Faction.objects.filter(pack__in=packs, statlists=None, rosters=None).delete()
    Pack.subscribers.through.objects.filter(pack__in=packs).delete()
    packs.update(name="", owner=None, share_token=None, deleted=True)
    packs.filter(units=None, factions=None).delete()
