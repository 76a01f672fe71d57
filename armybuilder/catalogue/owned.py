"""The models that a player owns. A unit's models serve its cards in every edition."""

from collections.abc import Mapping
from uuid import UUID

from armybuilder.catalogue.models import BUNDLED, Owned, Unit
from armybuilder.catalogue.shelves import ref_of as ref_of
from armybuilder.catalogue.shelves import with_versions
from armybuilder.players.models import Player


def counts(player_id: int | None) -> dict[str, int]:
    """By `Statlist.ref`, a version's too."""
    return {} if player_id is None else with_versions(player_id, recorded(player_id))


def recorded(player_id: int) -> dict[str, int]:
    """Each model once. A deleted card's models do not count, since nobody can see them."""
    shelf = Owned.objects.filter(
        player=player_id, unit__pack__deleted=False, unit__statlists__current=True
    ).values_list("unit__pack", "unit__slug", "count")
    return {ref_of(pack, slug): count for pack, slug, count in shelf}


def set_count(player: Player, unit_id: int, count: int) -> None:
    if count:
        _save(player, {unit_id: count})
    else:
        Owned.objects.filter(player=player, unit=unit_id).delete()


def absorb(player: Player, by_unit: Mapping[int, int]) -> None:
    """Two records are of the same shelf, so the larger count wins; adding would double it."""
    known = dict(Owned.objects.filter(player=player).values_list("unit", "count"))
    _save(player, {unit: count for unit, count in by_unit.items() if count > known.get(unit, 0)})


def absorb_refs(player: Player, by_ref: Mapping[str, int], homes: Mapping[UUID, UUID]) -> None:
    """`homes` maps the packs that refs may name to where they are here. Others are skipped."""
    found = {}
    for origin, home in {BUNDLED: BUNDLED, **homes}.items():
        for pk, slug in Unit.objects.filter(pack=home).values_list("pk", "slug"):
            found[pk] = by_ref.get(ref_of(origin, slug), 0)
    absorb(player, found)


def _save(player: Player, by_unit: Mapping[int, int]) -> None:
    Owned.objects.bulk_create(
        [Owned(player=player, unit_id=unit, count=count) for unit, count in by_unit.items()],
        update_conflicts=True,
        unique_fields=["player", "unit"],
        update_fields=["count"],
    )
