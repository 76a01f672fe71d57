"""What any page that previews a pasted list or a file needs."""

import binascii
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from armybuilder.exchange.questions import Row
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import ImportResult
from rules import limits
from rules.evaluation import Evaluation
from rules.printing.summary import list_rows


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


def questions_context(found: ImportResult, rows: Sequence[Row]) -> dict[str, Any]:
    is_unread = any(not reading.taken for reading in found.readings)
    return {
        "found": found,
        "readings": rows,
        "undecided": any(row.is_open for row in rows),
        "incomplete": is_unread or found.is_partial or bool(found.readings and found.notes),
    }


def army_context(result: Evaluation) -> dict[str, Any]:
    return {
        "result": result,
        "older": bundle().superseded_in(result.army),
        "rows": list_rows(result),
    }
