"""What any page that previews a pasted list or a file needs."""

import binascii
import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from django.http import Http404, HttpRequest, QueryDict
from django.utils.translation import gettext as _

from armybuilder.exchange.questions import Row
from armybuilder.formats import collection_json, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import ImportResult
from armybuilder.formats.typed_list import LINK, NoUnits
from armybuilder.rosters.access import open_link
from rules import limits
from rules.evaluation import Evaluation
from rules.printing.summary import list_rows

MOST_LINKS = 30  # as many as My armies shares at once


def payload_of(request: HttpRequest, fields: QueryDict) -> tuple[bytes, str]:
    """The preview hands the file back in its form, so the server keeps nothing in between."""
    if upload := request.FILES.get("file"):
        return upload.read(limits.COLLECTION_BYTES + 1), upload.name or ""
    if "payload" in fields:
        try:  # up to 40 MB, which b64decode would copy first
            return binascii.a2b_base64(fields.pop("payload")[-1]), fields.get("name", "")
        except ValueError as error:
            raise Unreadable(_("The file is damaged or cut short.")) from error
    if not request.POST.get("text", "").strip():
        raise Unreadable(_("Choose a file or paste some text."))
    return request.POST["text"].encode(), ""


def read_or_follow(
    request: HttpRequest, data: bytes, read: Callable[[bytes], ImportResult]
) -> tuple[ImportResult, bytes]:
    """A text with links and no units stands for the armies behind them.

    Also gives the bytes that read the same again, as a linked army may change at any time.
    """
    try:
        return read(data), data
    except Unreadable as error:
        links = dict.fromkeys(re.findall(LINK.encode(), data))
        if not (links and isinstance(error.__cause__, NoUnits)):
            raise
    if len(links) > MOST_LINKS:
        raise Unreadable(_("Paste at most %d links at a time.") % MOST_LINKS)
    try:
        results = [open_link(request, link.decode()).result for link in links]
    except Http404 as error:
        message = _(
            "That link opens no army here. It may be revoked. "
            "If it is of another site, open it and copy the army as text."
        )
        raise Unreadable(message) from error
    several = ImportResult(armies=tuple(result.army for result in results))
    document = collection_json.write(several) if results[1:] else roster_json.write(results[0])
    data = json.dumps(document).encode()
    return read(data), data


def questions_context(found: ImportResult, rows: Sequence[Row]) -> dict[str, Any]:
    is_unread = any(not reading.taken for reading in found.readings)
    return {
        "found": found,
        "readings": rows,
        "lists": list(zip(found.armies, found.lists, strict=False)),
        "undecided": any(row.is_open for row in rows),
        "incomplete": is_unread or found.is_partial or bool(found.readings and found.notes),
    }


def army_context(result: Evaluation) -> dict[str, Any]:
    return {
        "result": result,
        "older": bundle().superseded_in(result.army),
        "rows": list_rows(result),
    }
