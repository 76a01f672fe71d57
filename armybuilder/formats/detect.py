"""Works out what a file is, and reads it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import PurePath
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats import (
    archives,
    bronepehota_app,
    collection_json,
    pack_json,
    roster_json,
    typed_list,
)
from armybuilder.formats.bundled import bundle
from armybuilder.formats.collection_json import ItemReader
from armybuilder.formats.documents import (
    MOST_VALUES_IN_PARTS,
    Unreadable,
    check_size,
    count_values,
    decode,
    parse_json,
)
from armybuilder.formats.results import NO_DEFAULTS, Answer, Defaults, ImportResult
from armybuilder.formats.sheets import files, reading
from armybuilder.formats.sheets.columns import column_of, is_header, is_meant_as_header
from rules import limits
from rules.statlist import Faction, Statlist
from rules.text import storable

# "[2005] Patrol" and "[1] Raptor" start typed lists, not JSON.
_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"]|$)|$|null\s*$)')
_ONE_PART = b'{"format":"%s"' % collection_json.FORMAT.encode()
_LINK = re.compile(r"/([rp])/[\w-]{8}")


def read(
    data: bytes,
    name: str = "",
    defaults: Defaults = NO_DEFAULTS,
    *,
    own_cards: Sequence[Statlist] = (),
    own_factions: Sequence[Faction] = (),
    answers: Mapping[int, Answer] | None = None,
    read_item: ItemReader | None = None,
) -> ImportResult:
    if data.startswith(b"SQLite format 3\0"):
        raise Unreadable(_("This is a backup of a whole site. Load it with “armybuilder restore”."))
    if archives.has_parts(data):
        return collection_json.read(_parsed_parts(data), read_item)
    # Earlier versions made parts of 10 MB.
    if len(data) > limits.UPLOAD_BYTES and data.startswith(_ONE_PART):
        check_size(data, limits.UNPACKED_BYTES)
        return collection_json.read([parse_json(decode(data))], read_item)
    check_size(data)
    file = PurePath(storable(name))
    if archives.is_zip(data):
        return _read_zip(data, file.stem, defaults, own_factions, read_item)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(_("This is an old Office file. Save it as xlsx or CSV."))
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("```"):  # as copied from a chat
        text = text.strip().partition("\n")[2].removesuffix("```")
    # JSON behind a stray line must be refused, not picked over for the names of units.
    if _JSON.match(text) or re.search(r'^\{\s*"', text, re.MULTILINE):
        return _read_json(parse_json(text), file.stem, defaults, read_item)
    if rows := files.read_csv(text, is_header):
        return reading.read(rows, file.stem, defaults, own_factions=own_factions)
    return _read_list(text, defaults, own_cards, answers)


def _read_list(
    text: str,
    defaults: Defaults,
    own_cards: Sequence[Statlist],
    answers: Mapping[int, Answer] | None,
) -> ImportResult:
    """Unless it is a table of cards that lacks a column. In doubt, units make it a list."""
    tops = [top for _separator, top in files.csv_tops(text)]
    for top in tops:
        reading.refuse_lacking_column(top, may_be_a_list=True)
    try:
        found = typed_list.read(storable(text), defaults, own_cards=own_cards, answers=answers)
    except typed_list.NoUnits as error:
        for top in () if _LINK.search(text) else tops:
            reading.refuse_lacking_column(top)
        raise Unreadable(_likelier_cause(text) or error.reason) from error
    if not any(each.candidates and not column_of(each.name) for each in found.readings):
        for top in tops:
            reading.refuse_lacking_column(top[:1])
    return found


def _likelier_cause(text: str) -> str:
    """What a text that names no unit was probably meant as."""
    if link := _LINK.search(text):
        if link[1] == "p":
            return _("This is a link to a pack. Open it and add the pack there.")
        return _("This is a link to an army. Open it and copy the army there.")
    cells = re.split(r"[;,\t|]", text.strip().partition("\n")[0], maxsplit=files.MOST_COLUMNS)
    if len(cells) > 1 and "name" in map(column_of, cells):
        return _("No sheet has the columns “Row” and “Name”. Start from the template.")
    return ""


def _parsed_parts(data: bytes) -> Iterator[Any]:
    """All are counted before any is parsed."""
    totals = accumulate(map(count_values, map(decode, archives.parts_of(data))))
    if len(data) > limits.COLLECTION_BYTES or any(n > MOST_VALUES_IN_PARTS for n in totals):
        raise collection_json.too_much()
    return map(parse_json, map(decode, archives.parts_of(data)))


def _read_zip(
    data: bytes,
    stem: str,
    defaults: Defaults,
    own_factions: Sequence[Faction],
    read_item: ItemReader | None,
) -> ImportResult:
    with archives.opened(data) as archive:
        names = archive.namelist()
        is_json = len(names) == 1 and names[0].endswith(".json")
        document = parse_json(decode(archive.read(names[0]))) if is_json else None
    if is_json:
        return _read_json(document, stem, defaults, read_item)
    if "xl/workbook.xml" not in names:
        raise Unreadable(_("This is not a roster, a pack or a list of units."))
    if sheets := files.read_xlsx(data, is_header):
        rows, others = sheets
        return reading.read(rows, stem, defaults, others, own_factions)
    if sheets := files.read_xlsx(data, is_meant_as_header):
        reading.refuse_lacking_column(sheets[0])
    raise Unreadable(_("No sheet has the columns “Row” and “Name”. Start from the template."))


def _read_json(
    document: Any, stem: str, defaults: Defaults, read_item: ItemReader | None
) -> ImportResult:
    match document:
        case {"format": roster_json.FORMAT}:
            return ImportResult(armies=(roster_json.read(document, defaults),))
        case {"format": pack_json.FORMAT}:
            return ImportResult(packs=(pack_json.read_custom(document, bundle().factions),))
        case {"format": collection_json.FORMAT}:
            return collection_json.read([document], read_item)
    if bronepehota_app.recognises(document):
        return bronepehota_app.read(document, defaults, name=stem)
    raise Unreadable(_("This is not a roster, a pack or a list of units."))
