"""The owner's share page, and what a link shows to anyone."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.formats import typed_list
from armybuilder.formats.frozen import import_note
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.rosters import chat_links
from armybuilder.rosters.access import ReadableArmy, open_army, open_own, own_roster
from armybuilder.rosters.writer import importing, lifecycle
from armybuilder.site.http import idempotency_key, public_url
from armybuilder.site.notices import offer_undo, refusal_on
from rules.printing.cards import card_of
from rules.printing.summary import list_rows


@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = own_roster(request, pk)
    if request.method == "POST":
        lifecycle.share(roster)
        return redirect("share", pk)
    opened = open_own(request, roster)
    one_line = typed_list.write_line(opened.result)
    context = {
        "opened": opened,
        "text": typed_list.write(opened.result),
        "one_line": one_line,
        "chat": chat_links.for_one(opened, one_line),
        "roster": roster,
        "update": opened.update_offered(request),
        "site_url": public_url(request, "/"),
        "frozen": [
            (
                link,
                link.verdicts()[0],
                public_url(request, link.get_absolute_url()),
            )
            for link in roster.frozen.filter(revoked=False)
        ],
    }
    return render(request, "rosters/share.html", context)


@require_POST
def revoke(request: HttpRequest, pk: UUID) -> HttpResponse:
    lifecycle.revoke(own_roster(request, pk))
    messages.info(request, _("The link no longer works."))
    return redirect("share", pk)


@require_POST
@refusal_on("share", "pk")
def freeze(request: HttpRequest, pk: UUID) -> HttpResponse:
    lifecycle.freeze(own_roster(request, pk))
    return redirect(reverse("share", args=[pk]) + "#frozen")


@require_POST
def revoke_frozen(request: HttpRequest, token: str, revoked: bool) -> HttpResponse:
    frozen = get_object_or_404(known_player(request).frozen, token=token)
    lifecycle.set_revoked(frozen, revoked=revoked)
    if revoked:
        undo = reverse("restore-frozen", args=[token])
        offer_undo(request, _("The link no longer works."), undo)
    if frozen.roster and not frozen.roster.deleted_at:
        return redirect("share", frozen.roster.pk)
    return redirect("armies")


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    opened = open_army(request, token=token)
    result, player = opened.result, current_player(request)
    photos = opened.photo_links()
    context = {
        "opened": opened,
        "result": result,
        "cards": [
            card_of(result.edition, line, photo=photos.get(line.entry.ref, ""))
            for line in result.lines
            if line.entry.statlist
        ],
        "rows": list_rows(result),
        "unfurl": _unfurl(opened),
        "mine": opened.roster and player and opened.roster.owner_id == player.pk,
    }
    return render(request, "rosters/shared.html", context)


def _unfurl(opened: ReadableArmy) -> dict[str, str]:
    result = opened.result
    # Messengers cache a picture by its address, so an edit must change the address.
    version = int(opened.roster.updated_at.timestamp()) if opened.roster else 0
    with translation.override(opened.language):
        mark = f"{import_note(None)} " if opened.is_imported else ""
        return {
            "title": f"{result.army.title} · {result.amount}",
            "description": Truncator(
                f"{mark}{result.army.faction}, {result.edition}. {result.army.roll_call}"
            ).chars(280),
            "image": f"{opened.share_url}list.png?v={version}",
        }


@require_POST
@refusal_on("shared", "token")
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    army = open_army(request, token=token).result.army
    roster = importing.store(writing_player(request), idempotency_key(request), army)
    messages.info(request, _("This copy is yours to change."))
    return redirect(roster)
