"""Custom sources and unit files, as packs."""

from collections.abc import Callable, Iterable
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats.bronepehota_app.collection import Collection
from armybuilder.formats.bronepehota_app.losses import Loss, Losses
from armybuilder.formats.bronepehota_app.shapes import (
    EnvelopeDoc,
    MachineDoc,
    SourceDoc,
    SquadDoc,
    check_version,
    place_of,
)
from armybuilder.formats.bronepehota_app.sources import edition_of
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable, checked, explained
from armybuilder.formats.results import CardSet, Defaults
from rules import limits
from rules.text import storable

Shape = type[SquadDoc] | type[MachineDoc]
PlacedUnit = tuple[str | int, SquadDoc | MachineDoc]


def read_envelope(document: dict[str, Any], defaults: Defaults, losses: Losses) -> list[CardSet]:
    check_version(document, "version")
    config = checked(EnvelopeDoc, document).data
    modifiers = config.modifiers
    losses.add(Loss.BUFFS, when=any(modifiers.values()) if type(modifiers) is dict else modifiers)
    packs: list[CardSet] = []
    for index, source in enumerate(config.sources):
        with explained(place_of(source, index)):
            pack = read_source(source, defaults, losses)
            if any(pack.id == other.id for other in packs):
                raise Unreadable(_("Two entries have the id “%s”.") % source["id"], ["id"])
        packs.append(pack)
    return packs


def read_source(document: Any, defaults: Defaults, losses: Losses) -> CardSet:
    source = checked(SourceDoc, document)
    _check_count(len(source.squads) + len(source.machines))
    losses.add(Loss.HIDDEN_UNITS, when=source.hidden)
    losses.add(Loss.DESCRIPTIONS, when=source.description)
    edition = edition_of([source.base, source.id], (f.id for f in source.factions), defaults)
    collection = Collection(["source", source.id], edition, losses)
    for faction in source.factions:
        collection.faction(faction.id, faction.name, faction.color)
    squads = _units(source.squads, lambda _raw: SquadDoc, losses)
    machines = _units(source.machines, lambda _raw: MachineDoc, losses)
    _collect([*squads, *machines], collection, losses)
    return collection.pack(source.name)


def read_unit_file(document: list[Any], name: str, defaults: Defaults, losses: Losses) -> CardSet:
    _check_count(len(document))
    units = _units(document, _shape_of, losses)
    name = storable(name).strip()[: limits.NAME]
    # Files of different factions may share a name, and must not replace each other.
    contents = {
        f"{unit.faction}/{'squads' if isinstance(unit, SquadDoc) else 'machines'}"
        for _place, unit in units
    }
    edition = edition_of([], (unit.faction for _place, unit in units), defaults)
    collection = Collection(["units", name, *sorted(contents)], edition, losses)
    _collect(units, collection, losses)
    return collection.pack(name or "bronepehota.github.io")


def _shape_of(raw: Any) -> Shape:
    is_machine = isinstance(raw, dict) and ("speed_sectors" in raw or "weapons" in raw)
    return MachineDoc if is_machine and "soldiers" not in raw else SquadDoc


def _units(
    raws: Iterable[Any], shape_of: Callable[[Any], Shape], losses: Losses
) -> list[PlacedUnit]:
    units: list[PlacedUnit] = []
    for index, raw in enumerate(raws):
        with losses.setting_aside(place := place_of(raw, index)):
            units.append((place, checked(shape_of(raw), raw)))
    return units


def _collect(units: Iterable[PlacedUnit], collection: Collection, losses: Losses) -> None:
    for place, unit in units:
        with losses.setting_aside(place):
            card = collection.card(unit)
            losses.add(Loss.ALREADY_BUNDLED, unit.name, when=card.pack is None)
            losses.add(Loss.SUPERSEDED, unit.name, when=bundle().is_superseded(card))


def _check_count(cards: int) -> None:
    if cards > limits.CARDS:
        raise Unreadable(_("Too many: the limit is %s.") % limits.CARDS)
