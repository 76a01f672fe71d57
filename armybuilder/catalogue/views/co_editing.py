"""A pack's co-editors: the link that invites them, joining by it, and leaving."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.catalogue import browsing
from armybuilder.catalogue.access import editable_pack, own_pack, own_packs, owns
from armybuilder.catalogue.models import Pack
from armybuilder.players.guests import known_player, writing_player
from armybuilder.site.http import Missing, new_token
from armybuilder.site.notices import offer_undo


@require_POST
def invite(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = own_pack(request, pk)
    Pack.objects.filter(pk=pk, edit_token=None).update(edit_token=new_token(), came_with_army=False)
    return redirect(f"{found.get_absolute_url()}#co-editing")


@require_POST
def revoke(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = own_pack(request, pk)
    with transaction.atomic():
        Pack.objects.filter(pk=pk).update(edit_token=None)
        found.editors.clear()
    messages.info(request, _("The link no longer works, and only you can edit this pack."))
    return redirect(found)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST joins, since a messenger opens every link that it is sent."""
    found = _invited_to(Pack.objects.all(), token)
    if request.method != "POST":
        cards = browsing.contents(found).values()
        context = {
            "pack": found,
            "count": len(cards),
            "replacing": [card.name for card in cards if card.replaces],
            "is_owner": owns(request, found),
            "has_joined": found in own_packs(request),
        }
        return render(request, "catalogue/co_edit.html", context)
    if not owns(request, found):
        player = writing_player(request)
        with transaction.atomic():  # or one could join just as the link is revoked
            _invited_to(Pack.objects.select_for_update(), token).editors.add(player)
        messages.info(request, _("You can now edit this pack."))
    return redirect(found)


def _invited_to(packs: QuerySet[Pack], token: str) -> Pack:
    if found := packs.filter(edit_token=token, deleted=False).first():
        return found
    raise Missing(_("This link no longer works. Ask the pack's owner for a new one."))


@require_POST
def leave(request: HttpRequest, pk: UUID) -> HttpResponse:
    """One who also added the pack by its share link keeps it so."""
    found = editable_pack(request, pk)
    if found.is_co_editor:
        found.editors.remove(known_player(request))
        back = reverse("co-edit-pack", args=[found.edit_token])
        offer_undo(request, _("You no longer edit “%s”.") % found, back)
    return redirect("packs")
