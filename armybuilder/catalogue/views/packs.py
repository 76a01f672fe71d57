"""A player's packs: listing, sharing, adding and downloading."""

from uuid import NAMESPACE_OID, UUID, uuid5

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.catalogue import browsing, quotas, versions
from armybuilder.catalogue.access import open_pack, own_pack, own_packs, owns, visible_packs
from armybuilder.catalogue.forms import PackForm
from armybuilder.catalogue.lenders import LENDERS
from armybuilder.catalogue.models import Pack, Statlist
from armybuilder.players.guests import known_player, writing_player
from armybuilder.players.quotas import Full
from armybuilder.site.fields import refuse_at
from armybuilder.site.http import idempotency_key, new_token, public_url
from armybuilder.site.notices import offer_undo
from armybuilder.site.pdf import printing
from rules.editions import DEFAULT_EDITION, EDITIONS
from rules.printing.cards import catalogue_card
from rules.printing.sheet import Job

PAGE = 60


@require_http_methods(["GET", "HEAD", "POST"])
def packs(request: HttpRequest) -> HttpResponse:
    form = PackForm(request.POST or None)
    if form.is_valid():
        player = writing_player(request)
        pk = uuid5(NAMESPACE_OID, f"{player.seed}:{idempotency_key(request)}")
        try:
            with transaction.atomic():
                new, made = player.packs.get_or_create(pk=pk, defaults=form.cleaned_data)
                if made:
                    quotas.admit_pack(player)
            return redirect(new)
        except Full as refusal:
            refuse_at(form, "name", refusal)
    found = visible_packs(request)[1:]
    rows = Statlist.objects.filter(unit__pack__in=found, current=True).order_by()
    sizes = dict(rows.values_list("unit__pack").annotate(Count("pk")))
    listed = [(pack, sizes.get(pack.pk, 0), owns(request, pack)) for pack in found]
    context = {"packs": listed, "form": form}
    return render(request, "catalogue/packs.html", context, status=422 if form.errors else 200)


@require_safe
def pack(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    found = open_pack(request, pk, token)
    return _page(request, found, token, PackForm(initial={"name": found.name}))


def _page(request: HttpRequest, found: Pack, token: str, form: PackForm) -> HttpResponse:
    mine = owns(request, found) and not token
    listings = browsing.listings(browsing.statlists_of(found))
    page = Paginator(listings, PAGE).get_page(request.GET.get("page"))
    invitation = mine and found.edit_token and reverse("co-edit-pack", args=[found.edit_token])
    link = mine and found.share_token and reverse("shared-pack", args=[found.share_token])
    context = {
        "pack": found,
        "path": _path(found, token),
        "token": token,
        "mine": mine,
        "may_edit": found in own_packs(request) and not token,
        "replacing": [x.name for x in listings if x.card.replaces],
        "edit_url": invitation and public_url(request, invitation),
        "editors": found.editors.count() if invitation else 0,
        "added": found in visible_packs(request),
        "form": form,
        "page": page,
        "cards": [catalogue_card(listing.card) for listing in page] if token else [],
        "factions": browsing.current_factions([found]),
        "share_url": link and public_url(request, link),
    }
    return render(request, "catalogue/pack.html", context, status=422 if form.errors else 200)


def _path(found: Pack, token: str) -> str:
    return reverse("shared-pack", args=[token]) if token else found.get_absolute_url()


@require_POST
def rename(request: HttpRequest, pk: UUID) -> HttpResponse:
    found, form = own_pack(request, pk), PackForm(request.POST)
    if not form.is_valid():
        return _page(request, found, "", form)
    versions.rename_pack(pk, form.cleaned_data["name"])
    return redirect(found)


@require_POST
def set_deleted(request: HttpRequest, pk: UUID, deleted: bool) -> HttpResponse:
    found = own_pack(request, pk, even_deleted=True)
    Pack.objects.filter(pk=pk).update(deleted=deleted)
    if deleted:
        offer_undo(request, _("Deleted: %s") % found, reverse("restore-pack", args=[pk]))
    return redirect("packs")


@require_POST
def adopt(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Lets the versions that came with an army replace everywhere. Undo sets them aside again."""
    found, is_aside = own_pack(request, pk), bool(request.POST.get("aside"))
    Pack.objects.filter(pk=pk).update(came_with_army=is_aside)
    if not is_aside:
        message = _("Its versions now take the place of the bundled cards.")
        offer_undo(request, message, request.path, {"aside": "1"})
    return redirect(found)


@require_POST
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = own_pack(request, pk)
    unshared = Pack.objects.filter(pk=pk, share_token=None)
    unshared.update(share_token=new_token(), came_with_army=False)
    return redirect(f"{found.get_absolute_url()}#sharing")


@require_POST
def revoke(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = own_pack(request, pk)
    with transaction.atomic():
        Pack.objects.filter(pk=pk).update(share_token=None)
        found.subscribers.clear()
    messages.info(request, _("The link no longer works."))
    return redirect(found)


@require_POST
def add(request: HttpRequest, token: str) -> HttpResponse:
    found = open_pack(request, token=token)
    if not owns(request, found):
        found.subscribers.add(writing_player(request))
    messages.info(request, _("Added: %s") % found)
    return redirect(found)


@require_POST
def leave(request: HttpRequest, pk: UUID) -> HttpResponse:
    found, player = open_pack(request, pk), known_player(request)
    had_link = found.subscribers.contains(player)
    found.subscribers.remove(player)
    found.editors.remove(player)
    for lender in LENDERS:
        lender.give_back(player, found)
    if had_link and found.share_token:
        offer_undo(request, _("Removed: %s") % found, reverse("add-pack", args=[found.share_token]))
    return redirect("packs")


@require_safe
def print_pack(
    request: HttpRequest, output: printing.Output, pk: UUID | None = None, token: str = ""
) -> HttpResponse:
    found = open_pack(request, pk, token)
    listings = browsing.listings(browsing.statlists_of(found))
    edition = EDITIONS[listings[0].card.edition] if listings else DEFAULT_EDITION
    lines = [listing.line for _kind, group in browsing.by_kind(listings) for listing in group]
    job = Job(title=found.name, edition=edition, lines=lines)
    return printing.respond(request, job, _path(found, token), output)
