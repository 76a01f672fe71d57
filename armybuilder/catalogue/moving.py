"""Moving a card to another of its player's packs."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from armybuilder.catalogue import browsing, owned, versions
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.models import BUNDLED, Pack, Statlist, Unit
from armybuilder.catalogue.statlists import value_of
from armybuilder.players.models import Player
from rules import statlist as values


@transaction.atomic
def move(player: Player, row: Statlist, pack: Pack) -> None:
    """A statlist never changes, so armies keep the old one, and are offered the copy for it."""
    versions.refuse_a_second(row, pack.pk, row.replaces)
    card = replace(value_of(row), pack=pack.pk)
    if browsing.current_statlists(card.edition, [pack]).filter(unit__slug=card.id).exists():
        card = replace(card, id=f"{card.id[:60]}-{row.pk}")  # it must not replace a namesake
    [moved] = CardStore(player).cards([card], supersede=True)
    hand_over(player, row, moved.unit_id)
    if row.unit.original_id:
        Unit.objects.filter(pk=moved.unit_id).update(original=row.unit.original_id)
    row.unit.copies.filter(statlists__edition=row.edition).update(original=moved.unit_id)


def redirect_armies(row: Statlist, unit_id: int) -> None:
    """That unit is offered for the card, and for all whose place the card had taken."""
    left = Statlist.objects.filter(Q(unit=row.unit_id) | Q(moved_to=row.unit_id))
    left.filter(edition=row.edition).update(current=False, moved_to=unit_id)


def hand_over(player: Player, row: Statlist, unit_id: int) -> None:
    """The card leaves its pack, and that unit has its armies, models and photo from now on."""
    redirect_armies(row, unit_id)
    if models := player.owned.filter(unit=row.unit_id).first():
        owned.absorb(player, {unit_id: models.count})
    if not player.photos.filter(unit=unit_id).exists():
        player.photos.filter(unit=row.unit_id).update(unit=unit_id)


def successor(pack: UUID, edition: str, slug: str, among: Iterable[Pack]) -> Statlist | None:
    """The card that was moved from that address, as it last stood. It may be deleted since.

    It is a bundled card if the site took the player's for its own.
    """
    left = Statlist.objects.filter(unit__pack=pack, unit__slug=slug, edition=edition)
    rows = Statlist.objects.filter(unit__in=left.values("moved_to"), unit__pack__in=among)
    return rows.filter(edition=edition).order_by("current", "revision").last()


def new_refs(cards: Iterable[values.Statlist]) -> dict[tuple[str, str], str]:
    """Of those that were moved, by their edition and old ref."""
    own = list(cards)
    rows = Statlist.objects.filter(
        unit__pack__in={card.pack or BUNDLED for card in own},
        unit__slug__in={card.id for card in own},
        moved_to__isnull=False,
    ).values_list("edition", "unit__pack", "unit__slug", "moved_to__pack", "moved_to__slug")
    return {
        (edition, owned.ref_of(pack, slug)): owned.ref_of(new_pack, new_slug)
        for edition, pack, slug, new_pack, new_slug in (rows if own else ())
    }
