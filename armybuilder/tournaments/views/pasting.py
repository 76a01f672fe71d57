"""An organiser hands in a player's list, through the import's own preview."""

import base64
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from armybuilder.catalogue import browsing
from armybuilder.exchange import previewing
from armybuilder.exchange.questions import Questions, Row
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import LEFT_OUT, ImportResult
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key
from armybuilder.site.load_limits.queues import reads_uploads
from armybuilder.tournaments import access, pasted
from armybuilder.tournaments.competition import boundary
from armybuilder.tournaments.competition.live_page import ANY_METHOD, tell
from armybuilder.tournaments.models import Entrant
from armybuilder.tournaments.rows import Listed
from armybuilder.tournaments.verdicts import Terms
from armybuilder.tournaments.writer import lists
from rules import limits
from rules.evaluation import evaluate


@reads_uploads
@ANY_METHOD
def paste(request: HttpRequest, pk: UUID, entrant: int, number: int) -> HttpResponse:
    tournament = access.organised(request, pk)
    row = get_object_or_404(tournament.present, pk=entrant)
    if number not in tournament.list_rounds:
        raise Http404
    context: dict[str, Any] = {
        "tournament": tournament,
        "entrant": row,
        "number": number,
        "typed": request.POST,
        "factions": browsing.current_factions(),
    }
    if request.method != "POST" or "back" in request.POST:
        return _page(request, "paste", context)
    questions = Questions(request.POST)
    try:
        data, name = previewing.payload_of(request, request.POST.copy())
        found, data = pasted.read(request, tournament, data, name, questions.answers())
    except Unreadable as error:
        return _page(request, "paste", context | {"error": error})
    rows = questions.rows(found)
    if "confirm" in request.POST and not any(each.is_open for each in rows):
        try:
            return _hand_in(request, row, number, found, rows)
        except Refused as refusal:
            context["error"] = refusal
    terms = Terms.of(tournament)
    context |= previewing.questions_context(found, rows)
    context |= previewing.army_context(evaluate(terms.applied_to(found.armies[0])))
    context |= {
        "flagged": (flags := terms.flags_on(found.armies[0])),
        "older": terms.older_in(found.armies[0]),
        "is_flagged": bool(flags),
        "name": name,
        "payload": base64.b64encode(data).decode(),
    }
    return _page(request, "paste_preview", context)


def _page(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    handed = context["entrant"].lists.filter(round=context["number"]).defer("document").first()
    context |= {"listed": handed and Listed.of(handed), "no_list": lists.NO_LIST}
    status = 422 if "error" in context else 200
    return render(request, f"tournaments/{name}.html", context, status=status)


def _hand_in(
    request: HttpRequest, entrant: Entrant, number: int, found: ImportResult, rows: list[Row]
) -> HttpResponse:
    """A line that was neither understood nor struck out is noted on the list."""
    unread = [x.reading.typed for x in rows if not x.reading.taken and x.answer != LEFT_OUT]
    left_out = [text[: limits.NAME] for text in (found.notes if found.is_partial else unread)]
    tournament, seen = entrant.tournament, request.POST.get("seen", "")
    done = boundary.apply(
        tournament,
        idempotency_key(request),
        lambda: lists.hand_in_for(tournament, entrant.pk, number, found.armies[0], seen, left_out),
    )
    tell(request, done, desk := reverse("organise", args=[tournament.pk]))
    return redirect(desk)
