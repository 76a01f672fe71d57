"""My armies."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.players.guests import current_player
from armybuilder.rosters import listing
from armybuilder.rosters.access import own_roster, own_rosters
from armybuilder.rosters.models import FrozenRoster
from armybuilder.rosters.writer import lifecycle
from armybuilder.site.http import idempotency_key, render_part
from armybuilder.site.notices import offer_undo, refusal_on

PAGE = 30


@require_safe
def armies(request: HttpRequest) -> HttpResponse:
    query, order = request.GET.get("q", ""), request.GET.get("sort", "")
    order = order if order in listing.ORDERS else "date"
    rosters = list(own_rosters(request).touched())
    found = listing.in_order(listing.matching(rosters, query) if query else rosters, order)
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    player = current_player(request)
    frozen = player.frozen.filter(revoked=False) if player else FrozenRoster.objects.none()
    context = {
        "q": query,
        "sort": order,
        "orders": listing.ORDERS,
        "count": len(rosters),
        "page": page,
        "armies": listing.evaluated(page),
        "untouched": listing.untouched(own_rosters(request)),
        "deleted": player.rosters.exclude(deleted_at=None)
        .select_related("faction")
        .order_by("-deleted_at")[:PAGE]
        if player
        else (),
        "orphans": frozen.exclude(roster__in=own_rosters(request)),
    }
    return render_part(request, "rosters/armies.html", "results", context)


@require_POST
@refusal_on("armies")
def copy(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = lifecycle.copy(own_roster(request, pk), idempotency_key(request))
    offer_undo(request, _("Copied: %s") % roster, reverse("delete-army", args=[roster.pk]))
    return redirect("armies")


@require_POST
@refusal_on("builder", "pk")
def variant(request: HttpRequest, pk: UUID) -> HttpResponse:
    return redirect(lifecycle.copy(own_roster(request, pk), idempotency_key(request)))


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = own_roster(request, pk, even_deleted=True)
    lifecycle.set_deleted(roster, deleted=True)
    offer_undo(request, _("Deleted: %s") % roster, reverse("restore-army", args=[pk]))
    return redirect("armies")


@require_POST
def restore(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = own_roster(request, pk, even_deleted=True)
    lifecycle.set_deleted(roster, deleted=False)
    messages.info(request, _("Restored: %s") % roster)
    return redirect("armies")
