"""Packs, templates, schemas, and everything at once."""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.catalogue.access import open_pack
from armybuilder.catalogue.browsing import edition_or_404
from armybuilder.exchange.storing import card_set, everything_of
from armybuilder.formats import archives, collection_json, pack_json, schemas
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import dump_json
from armybuilder.formats.results import CardSet, ImportResult
from armybuilder.formats.sheets import files, writing
from armybuilder.players.guests import current_player
from armybuilder.site.http import download
from rules import limits
from rules.text import in_russian

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_safe
def pack_file(request: HttpRequest, extension: str, **key: Any) -> HttpResponse:
    pack = card_set(open_pack(request, **key))
    if extension == "json":
        return _json(pack_json.write(pack), pack.name)
    return _sheet(pack, extension)


@require_safe
def template(request: HttpRequest, edition: str, extension: str) -> HttpResponse:
    rules = edition_or_404(edition)
    cards = [bundle().revisions[edition, slug][-1] for slug in rules.examples]
    plain = tuple(replace(card, aliases=()) for card in cards)
    return _sheet(CardSet(None, _("Cards of the %s edition") % edition, (), plain), extension)


@require_safe
def everything(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    document = collection_json.write(everything_of(player) if player else ImportResult())
    parts = list(collection_json.in_parts(document, limits.UPLOAD_BYTES * 4 // 5))
    if len(parts) == 1 and len(data := dump_json(document).encode()) <= limits.UPLOAD_BYTES:
        return download(data, "application/json", "bronepekhota", "json")
    return download(archives.zipped_parts(parts), "application/zip", "bronepekhota", "zip")


@require_safe
def schema(request: HttpRequest, name: str) -> HttpResponse:
    if name not in schemas.MODELS:
        raise Http404
    return JsonResponse(schemas.schema(name), json_dumps_params={"indent": 2})


def _json(document: Any, name: str) -> HttpResponse:
    """A file too large to import as it is comes zipped."""
    data = dump_json(document).encode()
    if len(data) <= limits.UPLOAD_BYTES:
        return download(data, "application/json", name, "json")
    compact = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    return download(
        archives.zipped([("bronepekhota.json", compact)]), "application/zip", name, "zip"
    )


def _sheet(pack: CardSet, extension: str) -> HttpResponse:
    return table_file(writing.write(pack), pack.name, extension)


def table_file(
    rows: files.Rows, name: str, extension: str, text_columns: Collection[int] | None = None
) -> HttpResponse:
    if extension == "xlsx":
        return download(files.write_xlsx(rows, text_columns), XLSX, name, "xlsx")
    if extension != "csv":
        raise Http404
    # Excel splits on the list separator of the computer's language.
    content = files.write_csv(rows, ";" if in_russian() else ",")
    return download(content, "text/csv; charset=utf-8", name, "csv")
