"""Deleting packs for good."""

from django.db import transaction
from django.db.models import QuerySet

from armybuilder.catalogue.models import Faction, Pack, Statlist, Unit
from armybuilder.catalogue.versions import rename_pack


@transaction.atomic
def erase_packs(packs: QuerySet[Pack]) -> None:
    """Only the cards and factions in someone's army stay, in a pack with no name or owner."""
    packs = Pack.objects.filter(pk__in=list(packs.values_list("pk", flat=True)))
    Statlist.objects.filter(unit__pack__in=packs, entries=None).delete()
    Unit.objects.filter(pack__in=packs, statlists=None).delete()
    Faction.objects.filter(pack__in=packs, statlists=None, rosters=None).delete()
    Pack.subscribers.through.objects.filter(pack__in=packs).delete()
    Pack.editors.through.objects.filter(pack__in=packs).delete()
    for pk in packs.values_list("pk", flat=True):
        rename_pack(pk, "")
    packs.update(owner=None, share_token=None, edit_token=None, deleted=True)
    packs.filter(units=None, factions=None).delete()
