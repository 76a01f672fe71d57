"""A pack's versions of bundled cards, as rows."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.catalogue.browsing import current_statlists
from armybuilder.catalogue.models import BUNDLED, Pack, Statlist
from armybuilder.catalogue.statlists import cards_in, digest_of
from armybuilder.site.changes import Refused


def of(original: Statlist, packs: Iterable[Pack | UUID]) -> QuerySet[Statlist]:
    """Those packs' versions of a bundled card."""
    rows = current_statlists(original.edition, packs).filter(replaces=original.unit.slug)
    return rows.select_related("unit__pack")


def held(pack: UUID, edition: str, replaces: str | None) -> Statlist | None:
    """The one version that a pack may have of that card."""
    rows = current_statlists(edition, [pack]).filter(replaces=replaces).select_related("unit")
    return rows.first() if replaces else None


def original_for(row: Statlist) -> Statlist | None:
    """The bundled card on offer that this one is, replaces, or was copied from."""
    rows = current_statlists(row.edition).filter(kind=row.kind).select_related("unit")
    if row.replaces:
        return rows.filter(unit__slug=row.replaces).first()
    unit = row.unit_id if row.unit.pack_id == BUNDLED else row.unit.original_id
    return rows.filter(unit=unit).first() if unit else None


def refuse_a_second(row: Statlist, pack: UUID, replaces: str | None) -> None:
    """If that card were to replace there what another already does."""
    other = held(pack, row.edition, replaces)
    if other and other.unit_id != row.unit_id:
        raise Refused(_("This pack already has a version of that card: %s.") % other)


def came_with_army(packs: Iterable[UUID]) -> None:
    """Before they get an army's versions: copying a list must not change one's other armies."""
    chosen = Statlist.objects.filter(current=True).exclude(replaces="").values("unit__pack")
    Pack.objects.filter(pk__in=list(packs)).exclude(pk__in=chosen).update(came_with_army=True)


@transaction.atomic
def rename_pack(pk: UUID, name: str) -> None:
    """Its versions bear its name and are cached by their digests, so those change with it."""
    if Pack.objects.select_for_update().filter(pk=pk).exclude(name=name).first():
        cards = cards_in(Statlist.objects.filter(unit__pack=pk).exclude(replaces=""))
        Pack.objects.filter(pk=pk).update(name=name)
        rows = [
            Statlist(pk=key, digest=digest_of(replace(card, pack_name=name)))
            for key, card in cards.items()
        ]
        Statlist.objects.bulk_update(rows, ["digest"], batch_size=200)


def packs_with(edition: str, among: Iterable[Pack]) -> set[UUID]:
    """Those that have a version in that edition."""
    rows = current_statlists(edition, among).exclude(replaces="")
    return set(rows.values_list("unit__pack", flat=True))
