"""A version is played with the models of the card that it replaces, so it shares their records."""

from collections.abc import Mapping
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from armybuilder.catalogue.browsing import usable_packs
from armybuilder.catalogue.models import BUNDLED, Statlist, Unit

Record = TypeVar("Record")


def ref_of(pack: UUID, slug: str) -> str:
    return slug if pack == BUNDLED else f"{pack}/{slug}"


def with_versions(player_id: int, by_ref: Mapping[str, Record]) -> dict[str, Record]:
    """A record that was made before its card became a version stays its own."""
    fielded = Statlist.objects.filter(entries__roster__owner=player_id).values("unit")
    rows = _versions().filter(
        Q(unit__pack__in=usable_packs(player_id)) | Q(unit__in=fielded),
        replaces__in=[ref for ref in by_ref if "/" not in ref],
    )
    found = rows.values_list("unit__pack", "unit__slug", "replaces")
    return {**{ref_of(pack, slug): by_ref[bundled] for pack, slug, bundled in found}, **by_ref}


def unit_for(row: Statlist, records: QuerySet[Any]) -> int:
    """The unit under which a player's `records`, counts or photos, have that card."""
    if not row.replaces or records.filter(unit=row.unit_id).exists():
        return row.unit_id
    replaced = _versions().filter(pk=row.pk).values("replaces")
    original = Unit.objects.filter(pack=BUNDLED, slug__in=replaced).first()
    return original.pk if original else row.unit_id


def _versions() -> QuerySet[Statlist]:
    """Deleted ones too, which armies may hold; but none that has stopped replacing."""
    offered = Statlist.objects.filter(current=True, edition=OuterRef("edition"))
    original = offered.filter(
        unit__pack=BUNDLED, unit__slug=OuterRef("replaces"), kind=OuterRef("kind")
    )
    stopped = offered.filter(unit=OuterRef("unit"), replaces="")
    return Statlist.objects.filter(Exists(original), ~Exists(stopped)).exclude(replaces="")
