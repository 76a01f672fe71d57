"""A pack's versions of bundled cards, as rows."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from armybuilder.catalogue.browsing import current_statlists
from armybuilder.catalogue.models import BUNDLED, Pack, Statlist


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
