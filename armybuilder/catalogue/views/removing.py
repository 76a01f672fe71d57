"""Taking a card out of its pack: deleting it, or moving it to another."""

import uuid

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armybuilder.catalogue import browsing, moving, versions
from armybuilder.catalogue.access import editable_pack, own_pack, own_packs, owns
from armybuilder.catalogue.models import Pack, Statlist
from armybuilder.catalogue.statlists import make_current, value_of
from armybuilder.players.guests import known_player
from armybuilder.site.changes import Refused
from armybuilder.site.notices import offer_undo


@require_POST
def delete_card(request: HttpRequest, pk: uuid.UUID, edition: str, slug: str) -> HttpResponse:
    if moved := moving.successor(pk, edition, slug, own_packs(request)):
        pk, slug = moved.unit.pack_id, moved.unit.slug
    pack = editable_pack(request, pk)
    if row := browsing.current_statlists(edition, [pack]).filter(unit__slug=slug).first():
        Statlist.objects.filter(pk=row.pk).update(current=False)
        undo = reverse("restore-card", args=[pk, row.pk])
        offer_undo(request, _("Deleted: %s") % row, undo)
    return redirect(pack)


@require_POST
def restore_card(request: HttpRequest, pk: uuid.UUID, statlist: int) -> HttpResponse:
    pack = editable_pack(request, pk)
    with transaction.atomic():
        Pack.objects.select_for_update().get(pk=pk)  # as the editor does, for one version a pack
        row = get_object_or_404(Statlist, unit__pack=pack, pk=statlist)
        revisions = row.unit.statlists.filter(edition=row.edition).select_for_update()
        if any(each.moved_to_id or (each.current and each != row) for each in revisions):
            messages.info(request, _("This card is already back, and was changed or moved since."))
        elif (other := versions.held(pk, row.edition, row.replaces)) and other != row:
            message = _("Not restored: this pack now has another version of that card, “%s”.")
            messages.warning(request, message % other)
        else:
            make_current([row])
    return redirect(pack)


@require_POST
def move_card(request: HttpRequest, pk: uuid.UUID, edition: str, slug: str) -> HttpResponse:
    pack, player = own_pack(request, pk), known_player(request)
    others = {str(each.pk): each for each in own_packs(request) if each != pack}
    if (to := others.get(request.POST.get("to", ""))) is None:
        messages.warning(request, _("Not moved: you have no such pack."))
        return redirect(pack)
    try:
        with transaction.atomic():
            rows = browsing.current_statlists(edition, [pack]).select_for_update(of=["self"])
            if row := rows.filter(unit__slug=slug).first():
                moving.move(player, row, to)
    except Refused as error:
        messages.warning(request, str(error))
        return redirect(pack)
    moved = moving.successor(pk, edition, slug, others.values())  # by this tap, or an earlier one
    if moved is None or not moved.current:
        messages.info(request, _("This card has already been moved or deleted."))
        return redirect(pack)
    card = value_of(moved)
    if card.pack == to.pk and not owns(request, to):  # only its owner could move it back
        messages.info(request, _("Moved to “%s”.") % to)
    elif card.pack == to.pk:
        back = reverse("move-card", args=[to.pk, edition, card.id])
        offer_undo(request, _("Moved to “%s”.") % to, back, {"to": str(pk)})
    else:
        messages.info(request, _("This card has already been moved to “%s”.") % moved.unit.pack)
    return redirect(browsing.card_url(card))
