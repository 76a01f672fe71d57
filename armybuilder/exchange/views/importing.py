"""The import page: a file or pasted text, a preview, then storing."""

import base64
import logging
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import Any

from django.contrib import messages
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.catalogue import browsing
from armybuilder.catalogue.access import owned_packs, visible_packs
from armybuilder.exchange import previewing, storing
from armybuilder.exchange.pack_plans import REPLACE
from armybuilder.exchange.planning import Plan, plan_for
from armybuilder.exchange.questions import Questions
from armybuilder.exchange.sections import read_item
from armybuilder.exchange.terms import TermsForm
from armybuilder.formats import detect
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import Answer, ImportResult
from armybuilder.players.guests import known_player, writing_player
from armybuilder.players.quotas import Full
from armybuilder.site.http import idempotency_key, new_token
from armybuilder.site.load_limits.queues import reads_uploads
from armybuilder.site.notices import offer_undo
from rules import limits
from rules.editions import EDITIONS
from rules.evaluation import evaluate
from rules.printing.cards import catalogue_card

SHOWN_CARDS, SHOWN_ARMIES = 12, 50
logger = logging.getLogger(__name__)


@reads_uploads
@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponseBase:
    fields = request.POST.copy()
    request.POST = fields  # type: ignore[assignment]  # so that the payload can be let go of
    context: dict[str, Any] = {
        "typed": request.POST,
        "editions": EDITIONS.values(),
        "factions": browsing.current_factions(),
    }
    if request.method != "POST" or "back" in request.POST:
        return render(request, "exchange/import.html", context)
    # The key copies the file, so it is made before anything else is in memory.
    questions, key = Questions(request.POST), idempotency_key(request)
    terms = TermsForm(request.POST)
    try:
        data, name = previewing.payload_of(request, fields)
        reader = partial(_read, request, name, questions.answers(), terms)
        found, data = previewing.read_or_follow(request, data, reader)
        rows = questions.rows(found)
        undecided = any(row.is_open for row in rows) or not terms.is_valid()
        choices, status = _choices(request, found), 200
        if "confirm" in request.POST and not undecided:
            try:
                response = _store(request, key, found, choices, sha256(data).hexdigest(), context)
                terms.remember(request, response, found)
                return response
            except storing.Outdated:
                context["is_outdated"], status = True, 409
        # A guest made by Confirm would get no cookie if they left before its answer.
        player = writing_player(request)
        plan = plan_for(player, found, choices)
        plan.check_room(player)
    except (Unreadable, Full) as error:
        return render(request, "exchange/import.html", context | {"error": error}, status=422)
    context |= _preview(plan) | {
        "name": name,
        "own_packs": owned_packs(request),
        **previewing.questions_context(found, rows),
        "undecided": undecided,
        **terms.context(found),
    }
    if len(data) > limits.UPLOAD_BYTES:
        return _streamed_preview(request, context, data, status)
    context["payload"] = base64.b64encode(data).decode()
    return render(request, "exchange/preview.html", context, status=status)


def _choices(request: HttpRequest, found: ImportResult) -> dict[int, str]:
    """A program that confirms a pack, and names no choice, means all of that pack."""
    fields, choices = request.POST, {}
    is_program = "confirm" in fields and "seen" not in fields
    for n in range(len(found.packs)):
        if how := fields.get(f"into-{n}") or (REPLACE if is_program else ""):
            choices[n] = f"{how}:{fields[f'pack-{n}']}" if f"pack-{n}" in fields else how
    return choices


def _streamed_preview(
    request: HttpRequest, context: dict[str, Any], data: bytes, status: int
) -> StreamingHttpResponse:
    """A template would copy a large file many times over, so it gets a mark in its place."""
    mark, step = new_token(), 3 << 16  # whole groups of base64
    page = render(request, "exchange/preview.html", context | {"payload": mark})
    head, tail = page.content.split(mark.encode())
    pieces = (base64.b64encode(data[at : at + step]) for at in range(0, len(data), step))
    return StreamingHttpResponse(chain([head], pieces, [tail]), status=status)


def _read(
    request: HttpRequest, name: str, answers: dict[int, Answer], terms: TermsForm, data: bytes
) -> ImportResult:
    own = [card for pack in visible_packs(request)[1:] for card in browsing.contents(pack).values()]
    edition = request.POST.get("read_as") or request.POST.get("edition")
    defaults = terms.defaults(request, edition or None, request.POST.get("faction") or None)
    defaults = replace(defaults, set_aside=browsing.set_aside(visible_packs(request)))
    factions = [row.value for row in browsing.current_factions(owned_packs(request))]
    return detect.read(
        data,
        name,
        defaults,
        own_cards=own,
        own_factions=factions,
        answers=answers,
        read_item=read_item,
    )


def _preview(plan: Plan) -> dict[str, Any]:
    armies = plan.armies
    only = evaluate(armies[0]) if len(armies) == 1 else None
    shown = [] if only else armies[:SHOWN_ARMIES]
    return {
        "plan": plan,
        **(previewing.army_context(only) if only else {}),
        "armies": list(map(evaluate, shown)),
        "more_armies": len(armies[SHOWN_ARMIES:]),
        "packs": [
            (each, list(map(catalogue_card, each.added[:SHOWN_CARDS])), each.added[SHOWN_CARDS:])
            # A typed list's own rows show the units that it keeps by price.
            for each in (() if plan.found.readings else plan.packs)
        ],
    }


def _store(
    request: HttpRequest,
    key: str,
    found: ImportResult,
    choices: dict[int, str],
    digest: str,
    context: dict[str, Any],
) -> HttpResponse:
    player = writing_player(request)
    try:
        done = storing.store(player, key, found, digest, choices, request.POST.getlist("seen"))
    except Exception as error:
        if (
            isinstance(error, Unreadable | Full | storing.Outdated)
            or not player.imports.filter(unfinished=digest).exists()
        ):
            raise
        # The usual error pages would not say that a part is stored. This one has the notice.
        logger.exception("An import was cut short")
        return render(request, "exchange/import.html", context, status=503)
    response = redirect(done.destination)
    if done.undo and (
        found.packs or found.is_collection or found.armies[1:] or done.has_changed_packs
    ):
        offer_undo(request, _("Imported."), reverse("undo-import", args=[done.pk]))
    return response


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    if (kept := storing.undo(known_player(request), pk)) is None:
        messages.info(request, _("This import is already undone, or a later one has replaced it."))
    else:
        messages.info(request, _("The import is undone."))
    if kept:
        messages.info(request, _("Kept, because used since: %s.") % ", ".join(kept))
    return redirect("packs")


@require_POST
def keep(request: HttpRequest, pk: int) -> HttpResponse:
    storing.keep_unfinished(known_player(request), pk)
    return redirect("armies")
