"""Moving a card to another of its player's packs."""

from dataclasses import replace

from django.db import transaction

from armybuilder.catalogue import browsing, owned
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.models import Pack, Statlist, Unit
from armybuilder.catalogue.statlists import value_of
from armybuilder.players.models import Player


@transaction.atomic
def move(player: Player, row: Statlist, pack: Pack) -> Statlist:
    """A statlist never changes, so armies keep the old one, and are offered the copy for it."""
    card = replace(value_of(row), pack=pack.pk)
    if browsing.current_statlists(card.edition, [pack]).filter(unit__slug=card.id).exists():
        card = replace(card, id=f"{card.id[:60]}-{row.pk}")  # it must not replace a namesake
    [moved] = CardStore(player).cards([card], supersede=True)
    Statlist.objects.filter(pk=row.pk).update(current=False)
    Unit.objects.filter(pk=moved.unit_id).update(original=row.unit_id)
    if models := player.owned.filter(unit=row.unit_id).first():
        owned.absorb(player, {moved.unit_id: models.count})
    if not player.photos.filter(unit=moved.unit_id).exists():
        player.photos.filter(unit=row.unit_id).update(unit=moved.unit_id)
    return moved
