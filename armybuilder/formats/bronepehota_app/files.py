"""Tells the app's kinds of file apart."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats.bronepehota_app import armies, packs
from armybuilder.formats.bronepehota_app.losses import Losses
from armybuilder.formats.bronepehota_app.shapes import without_nulls
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import NO_DEFAULTS, Defaults, ImportResult


def _is_army(document: Any) -> bool:
    return _has(document, "units") or (_has(document, "army") and "schemaVersion" in document)


def _is_envelope(document: Any) -> bool:
    return _has(document, "type") and document["type"] == "bronepehota_config"


def _is_source(document: Any) -> bool:
    return _has(document, "squads", "machines")


def _is_unit_file(document: Any) -> bool:
    return isinstance(document, list) and any(
        _has(unit, "soldiers", "speed_sectors", "weapons") for unit in document
    )


def _has(document: Any, *keys: str) -> bool:
    """Any of the keys. The builder's own files state a format, and the app's never do."""
    return (
        isinstance(document, dict)
        and "format" not in document
        and any(key in document for key in keys)
    )


_KINDS: tuple[Callable[[Any], bool], ...] = (_is_army, _is_envelope, _is_source, _is_unit_file)


def recognises(document: Any) -> bool:
    return any(is_kind(document) for is_kind in _KINDS)


def read(document: Any, defaults: Defaults = NO_DEFAULTS, *, name: str = "") -> ImportResult:
    """`name` is the file's stem: a unit file has no name of its own."""
    losses, document = Losses(), without_nulls(document)
    if _is_army(document):
        return armies.read(document, defaults, losses)
    if _is_envelope(document):
        found = packs.read_envelope(document, defaults, losses)
    elif _is_source(document):
        found = [packs.read_source(document, defaults, losses)]
    elif _is_unit_file(document):
        found = [packs.read_unit_file(document, name, defaults, losses)]
    else:
        raise Unreadable(_("This is not a “%s” file.") % "bronepehota.github.io")
    filled = tuple(pack for pack in found if pack.cards or pack.factions)
    if losses.set_aside and not losses.already_bundled and not any(pack.cards for pack in found):
        raise losses.set_aside[0]
    if not filled and not losses.already_bundled:
        raise Unreadable(_("The file is empty."))
    return ImportResult(packs=filled, notes=losses.notes(), is_partial=bool(losses.set_aside))
