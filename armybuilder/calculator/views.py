"""The calculator's page, saving from it, and printing."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.calculator import controls, saving
from armybuilder.calculator.address import UNNAMED, Address
from armybuilder.calculator.neighbours import line_of
from armybuilder.catalogue import browsing
from armybuilder.catalogue.access import own_packs, visible_packs
from armybuilder.catalogue.homes import first_pack
from armybuilder.players.guests import current_player, writing_player
from armybuilder.site.changes import Refused
from armybuilder.site.http import render_part, wants_fragment
from armybuilder.site.pdf import printing
from rules.printing.cards import catalogue_card
from rules.printing.sheet import Job
from rules.statlist import Statlist


@require_http_methods(["GET", "HEAD", "POST"])
def calculator(request: HttpRequest) -> HttpResponse:
    """Save posts the same fields, so what is stored is what is chosen, however slow the signal."""
    try:
        address = _address(request, request.POST if request.method == "POST" else request.GET)
    except Refused as refusal:
        return _no_design(request, refusal)
    if request.method != "POST":
        return _page(request, address)
    if (card := address.card) is None:
        return _page(request, address, _("Not saved. Mend what is marked below."))
    try:
        return redirect(browsing.card_url(_save(request, card)))
    except Refused as refusal:
        return _page(request, address, str(refusal))


@require_safe
def print_design(request: HttpRequest, output: printing.Output) -> HttpResponse:
    try:
        address = _address(request, request.GET)
    except Refused as refusal:
        return _no_design(request, refusal)
    path = reverse("calculator")
    if (card := address.card) is None:
        return redirect(f"{path}?{request.GET.urlencode()}")
    job = Job(title=str(card.name), edition=address.edition, lines=[line_of(card)])
    return printing.respond(request, job, path, output, carried=address.stated)


def _address(request: HttpRequest, query: QueryDict) -> Address:
    factions = (row.value for row in browsing.current_factions(visible_packs(request)))
    return Address.read(query, {faction.id: faction for faction in factions})


def _save(request: HttpRequest, card: Statlist) -> Statlist:
    packs, wanted = {str(pack.pk): pack.pk for pack in own_packs(request)}, request.POST.get("pack")
    if wanted and wanted not in packs:
        raise Refused(_("Not saved: you no longer have that pack. Choose another."))
    player = writing_player(request)
    return saving.save(player, packs[wanted] if wanted else first_pack(player), card)


def _no_design(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return render(request, "calculator/no_design.html", {"reason": str(refusal)}, status=422)


def _page(request: HttpRequest, address: Address, failure: str = "") -> HttpResponse:
    card, packs, player = address.card, own_packs(request), current_player(request)
    usual = first_pack(player) if player and packs else None
    first = next((pack.pk for pack in packs if pack.pk == usual), None)
    context = {
        "address": address,
        "here": f"{request.path}?{urlencode(address.stated)}",
        "sections": controls.sections(address),
        "first_error": next((field for field in address.fields.values() if field.errors), None),
        "unnamed": UNNAMED[address.kind],
        "card": card and catalogue_card(card),
        "glance": card and " · ".join(address.edition.glance(line_of(card))),
        "is_live": wants_fragment(request),
        "quote": address.design and address.design.quote,
        "failure": failure,
        "packs": packs,
        "pack": address.query.get("pack", str(first or "")),
        "has_first_pack": first is not None,
    }
    status = 200 if card and not failure else 422
    return render_part(request, "calculator/calculator.html", "answer", context, status)
