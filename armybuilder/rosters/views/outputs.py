"""An army on paper or in a file, for its owner (by `pk`) or a visitor (by `token`)."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.rosters.access import open_army
from armybuilder.site.http import download
from rules.printing.cards import card_of
from rules.printing.summary import list_rows


@require_safe
def print_page(request: HttpRequest, **key: Any) -> HttpResponse:
    opened = open_army(request, **key)
    result = opened.result
    cards = [card_of(result.edition, line) for line in result.lines if line.entry.statlist]
    context = {"opened": opened, "result": result, "cards": cards, "rows": list_rows(result)}
    return render(request, "rosters/print.html", context)


@require_safe
def roster_file(request: HttpRequest, **key: Any) -> HttpResponse:
    from armybuilder.exchange import documents, roster_json

    opened = open_army(request, **key)
    document = opened.frozen.document if opened.frozen else roster_json.write(opened.result)
    title = opened.result.army.title
    return download(documents.dump_json(document), "application/json", title, "json")
