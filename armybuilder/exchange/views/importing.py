"""The import page: a file or pasted text, a preview, then all or nothing."""

import base64
from functools import cache
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armybuilder.catalogue import browsing
from armybuilder.catalogue.access import visible_packs
from armybuilder.catalogue.card_store import PackFull
from armybuilder.exchange import storing
from armybuilder.exchange.questions import Questions
from armybuilder.formats import detect, roster_json
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import Answer, Defaults, ImportResult
from armybuilder.players.guests import writing_player
from armybuilder.rosters.access import own_rosters
from armybuilder.rosters.reading import armies_of
from armybuilder.site.editions import remember_edition
from armybuilder.site.http import idempotency_key
from rules import limits
from rules.army import Army
from rules.editions import EDITIONS
from rules.evaluation import evaluate
from rules.printing.cards import catalogue_card
from rules.printing.summary import list_rows

SHOWN_CARDS = 12


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "typed": request.POST,
        "editions": EDITIONS.values(),
        "factions": browsing.current_factions(),
    }
    if request.method != "POST" or "back" in request.POST:
        return render(request, "exchange/import.html", context)
    questions = Questions(request.POST)
    try:
        data, name = _payload(request)
        found = _read(request, data, name, questions.answers())
        rows = questions.rows(found)
        undecided = any(row.is_open for row in rows)
        if "confirm" in request.POST and not undecided:
            return _store(request, found)
    except (Unreadable, PackFull) as error:
        return render(request, "exchange/import.html", context | {"error": error}, status=422)
    context |= _preview(request, found) | {
        "payload": base64.b64encode(data).decode(),
        "name": name,
        "readings": rows,
        "undecided": undecided,
        "incomplete": any(not reading.taken for reading in found.readings)
        or bool(found.readings and found.notes),
    }
    return render(request, "exchange/preview.html", context)


def _payload(request: HttpRequest) -> tuple[bytes, str]:
    """The preview hands the file back in its form, so the server keeps nothing in between."""
    if upload := request.FILES.get("file"):
        return upload.read(limits.UPLOAD_BYTES + 1), upload.name or ""
    if "payload" in request.POST:
        try:
            return base64.b64decode(request.POST["payload"]), request.POST.get("name", "")
        except ValueError as error:
            raise Unreadable(_("The file is damaged or cut short.")) from error
    if not request.POST.get("text", "").strip():
        raise Unreadable(_("Choose a file or paste some text."))
    return request.POST["text"].encode(), ""


def _read(request: HttpRequest, data: bytes, name: str, answers: dict[int, Answer]) -> ImportResult:
    own = [card for pack in visible_packs(request)[1:] for card in browsing.contents(pack).values()]
    edition = request.POST.get("read_as") or request.POST.get("edition")
    discount = request.POST.get("discount", "")
    defaults = Defaults(
        edition or None,
        request.POST.get("faction") or None,
        vehicle_discount=int(discount)
        if discount in map(str, range(limits.DISCOUNT + 1))
        else None,
    )
    return detect.read(
        data, name, defaults, own_cards=own, answers=answers, is_owned=_owner_check(request)
    )


def _owner_check(request: HttpRequest) -> detect.IsOwned:
    """An army is the same one if it exports the same."""

    def exported(army: Army) -> str:
        return repr(roster_json.write(evaluate(army)))

    @cache
    def owned() -> set[str]:
        return set(map(exported, armies_of(list(own_rosters(request)))))

    return lambda army: exported(army) in owned()


def _preview(request: HttpRequest, found: ImportResult) -> dict[str, Any]:
    results = [evaluate(army) for army in found.armies]
    known = {pack.pk for pack in visible_packs(request)}
    return {
        "found": found,
        "armies": [(result, list_rows(result)) for result in results],
        "packs": [
            {
                "pack": pack,
                "known": pack.id in known,
                "cards": [catalogue_card(card) for card in pack.cards[:SHOWN_CARDS]],
                "others": [card.name for card in pack.cards[SHOWN_CARDS:]],
            }
            for pack in found.packs
        ],
    }


def _store(request: HttpRequest, found: ImportResult) -> HttpResponse:
    packs, rosters = storing.store(writing_player(request), idempotency_key(request), found)
    messages.info(request, _("Imported."))
    if len(rosters) == 1:
        return remember_edition(redirect(rosters[0]), rosters[0].edition)
    if rosters or found.frozen or not packs:
        return redirect("armies")
    return redirect(packs[0] if len(packs) == 1 else "packs")
