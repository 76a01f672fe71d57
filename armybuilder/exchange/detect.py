"""Works out what a file is, and reads it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.exchange import (
    archives,
    collection_json,
    companion,
    pack_json,
    roster_json,
    typed_list,
)
from armybuilder.exchange.bundled import bundle
from armybuilder.exchange.documents import Unreadable, check_size, decode, parse_json, storable
from armybuilder.exchange.found import NO_DEFAULTS, Defaults, Found
from armybuilder.exchange.sheets import files, reading
from armybuilder.exchange.sheets.columns import is_header
from rules.statlist import Statlist

# "[2005] Patrol" and "[1] Raptor" start typed lists, not JSON.
_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"]|$)|$|null\s*$)')


def read(
    data: bytes,
    name: str = "",
    defaults: Defaults = NO_DEFAULTS,
    *,
    own_cards: Sequence[Statlist] = (),
    answers: Mapping[int, str] | None = None,
) -> Found:
    check_size(data)
    file = PurePath(storable(name))
    if archives.is_zip(data):
        return _read_zip(data, file.stem, defaults)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(_("This is an old Office file. Save it as xlsx or CSV."))
    text = decode(data)
    if text.lstrip().startswith("```"):  # as copied from a chat
        text = text.strip().partition("\n")[2].removesuffix("```")
    if _JSON.match(text):
        return _read_json(parse_json(text), file.stem, defaults)
    if rows := files.read_csv(text, is_header):
        return reading.read(rows, file.stem)
    return typed_list.read(storable(text), defaults, own_cards=own_cards, answers=answers)


def _read_zip(data: bytes, stem: str, defaults: Defaults) -> Found:
    with archives.opened(data) as archive:
        names = archive.namelist()
        inner = archive.read(names[0]) if len(names) == 1 and names[0].endswith(".json") else None
    if inner is not None:
        return _read_json(parse_json(inner.decode("utf-8-sig", "replace")), stem, defaults)
    if "xl/workbook.xml" not in names:
        raise Unreadable(_("This is not a roster, a pack or a list of units."))
    if rows := files.read_xlsx(data, is_header):
        return reading.read(rows, stem)
    raise Unreadable(_("No sheet has the columns “Row” and “Name”. Start from the template."))


def _read_json(document: Any, stem: str, defaults: Defaults) -> Found:
    match document:
        case {"format": roster_json.FORMAT}:
            return Found(armies=(roster_json.read(document, defaults),))
        case {"format": pack_json.FORMAT}:
            return Found(packs=(pack_json.read_custom(document, bundle().factions),))
        case {"format": collection_json.FORMAT}:
            return collection_json.read(document)
    if companion.recognises(document):
        return companion.read(document, defaults, name=stem)
    raise Unreadable(_("This is not a roster, a pack or a list of units."))
