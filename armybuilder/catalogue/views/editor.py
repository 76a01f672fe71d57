"""Saving a card to a player's pack, and a pack's factions."""

import uuid
from dataclasses import asdict, replace
from functools import partial

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armybuilder.catalogue import browsing, editing, moving
from armybuilder.catalogue.access import own_pack, own_packs, visible_packs
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.editing import Subject
from armybuilder.catalogue.forms import FactionForm
from armybuilder.catalogue.homes import first_pack
from armybuilder.catalogue.models import Statlist, Unit
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.site.editions import usual_edition
from armybuilder.site.http import (
    Missing,
    idempotency_key,
    stored_key,
)
from rules import statlist as values
from rules.editions import EDITIONS
from rules.statlist import Kind


@require_http_methods(["GET", "HEAD", "POST"])
def new_card(request: HttpRequest) -> HttpResponse:
    if request.GET.get("from", "").isdecimal():
        rows = Statlist.objects.filter(unit__pack__in=visible_packs(request))
        source = get_object_or_404(rows, pk=request.GET["from"][:18])
        return _edit(request, Subject(source.edition, Kind(source.kind), source))
    edition = request.GET.get("edition", usual_edition(request).key)
    kind = request.GET.get("kind", Kind.SQUAD)
    if edition not in EDITIONS or kind not in list(Kind):
        raise Http404
    return _edit(request, Subject(edition, Kind(kind)))


@require_http_methods(["GET", "HEAD", "POST"])
def edit_card(request: HttpRequest, pk: uuid.UUID, edition: str, slug: str) -> HttpResponse:
    # A tab that was opened before a move edits the card where it is now.
    if (row := moving.successor(pk, edition, slug, own_packs(request))) is None:
        rows = Statlist.objects.filter(
            unit__pack=own_pack(request, pk), unit__slug=slug, edition=edition
        )
        row = rows.order_by("current", "revision").last()
    # Saving a card that was deleted elsewhere brings it back, so that no typing is lost.
    if row is None or not (row.current or request.method == "POST"):
        raise Missing(_("This card was deleted."))
    return _edit(request, Subject(edition, Kind(row.kind), row, in_place=True))


def _edit(request: HttpRequest, subject: Subject) -> HttpResponse:
    packs, player = own_packs(request), current_player(request)
    first = next((pack.pk for pack in packs if player and pack.pk == first_pack(player)), None)
    placing = {
        "packs": packs,
        "pack": (request.POST or request.GET).get("pack", str(first or "")),
        "has_first_pack": first is not None,
    }
    return editing.edit(request, subject, partial(_save, request, subject), placing)


def _save(request: HttpRequest, subject: Subject, card: values.Statlist) -> Statlist:
    player, old = writing_player(request), subject.card
    # A retry, or a correction on its heels, saves the same card again, not a second one.
    named = request.POST.get("card")
    mark = (stored_key(named) if named else idempotency_key(request))[:10]
    if old and subject.in_place:
        card = replace(card, id=old.id, pack=old.pack, aliases=old.aliases)
    else:
        packs = {str(pack.pk): pack.pk for pack in own_packs(request)}
        pack = packs.get(request.POST.get("pack", ""), first_pack(player))
        aliases = old.aliases if old and old.name == card.name else ()
        card = replace(card, id=mark, pack=pack, aliases=aliases)
    if card.faction and not card.faction.id:
        card = replace(card, faction=replace(card.faction, id=f"{card.pack}/{mark}"))
    with transaction.atomic():
        [row] = CardStore(player).cards([card], supersede=True)
        if subject.source and not subject.in_place:
            Unit.objects.filter(pk=row.unit_id).update(original=subject.source.unit_id)
    if subject.in_place and subject.source and not subject.source.current:
        messages.info(request, _("This card had been deleted. Saving has brought it back."))
    return row


@require_http_methods(["GET", "HEAD", "POST"])
def edit_faction(request: HttpRequest, pk: uuid.UUID, slug: str = "") -> HttpResponse:
    pack = own_pack(request, pk)
    old = get_object_or_404(pack.factions, slug=slug, current=True).value if slug else None
    initial = asdict(old) | {"name": str(old)} if old else {}
    form = FactionForm(request.POST or None, initial=initial)
    cards = browsing.cards_of_faction(known_player(request).pk, old.id) if old else []
    if "delete" in request.POST and not cards:
        pack.factions.filter(slug=slug).update(current=False)
        return redirect(pack)
    if form.is_valid():
        faction = form.value(
            f"{pk}/{slug or idempotency_key(request)[:10]}", old.name if old else None
        )
        with transaction.atomic():
            card_store = CardStore(known_player(request))
            card_store.faction(faction, supersede=True)
            # A faction belongs to a card's revision, so its cards get new ones.
            card_store.cards([replace(card, faction=faction) for card in cards], supersede=True)
        return redirect(pack)
    context = {"pack": pack, "form": form, "removable": old and not cards}
    return render(request, "catalogue/faction.html", context, status=422 if form.errors else 200)
