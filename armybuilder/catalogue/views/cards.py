"""Browsing cards, bundled and custom."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.catalogue import (
    browsing,
    history,
    moving,
    owned,
    photos,
    site_cards,
    table,
    versions,
)
from armybuilder.catalogue.access import open_pack, own_packs, owns, visible_packs
from armybuilder.catalogue.models import BUNDLED
from armybuilder.catalogue.models import Statlist as Row
from armybuilder.catalogue.statlists import value_of
from armybuilder.formats.unrecorded import unrecorded_like
from armybuilder.players.guests import current_player
from armybuilder.site.http import render_part
from armybuilder.site.pdf import printing
from rules.editions import EDITIONS
from rules.printing.cards import catalogue_card
from rules.printing.differences import differences
from rules.printing.sheet import Job
from rules.provenance import Trust
from rules.statlist import Kind, Source, Statlist

ANY_ARMY = "any"


@require_safe
def catalogue(request: HttpRequest, edition: str) -> HttpResponse:
    rules = browsing.edition_or_404(edition)
    packs = visible_packs(request)
    listings = browsing.listings(browsing.current_statlists(edition, packs))
    listings = browsing.standing(listings, browsing.set_aside(packs))
    cards = [x.card for x in sorted(listings, key=lambda x: x.pk)]
    chosen = {name: request.GET.get(name, "") for name in ("q", "faction", "kind", "source")}
    found = [x for x in listings if _passes(x.card, **chosen)]
    models, only_owned = _owned(request), bool(request.GET.get("own"))
    if only_owned:
        found = [x for x in found if x.card.ref in models]
    sort = request.GET.get("sort", "")
    rows = table.rows(found, models, sort)
    standings = {card.trust or card.source for card in cards}
    context = {
        "edition": rules,
        "editions": EDITIONS.values(),
        "chosen": chosen,
        "factions": {card.faction.id: card.faction for card in cards if card.faction},
        "kinds": list(Kind),
        "sources": [each for each in (*Trust, *Source) if each in standings | {chosen["source"]}],
        "count": len(found),
        "groups": [(kind, [row for row in rows if row.listing.card.kind is kind]) for kind in Kind],
        "sort": sort,
        "orders": table.orders(),
        "headings": table.headings(sort),
        "hints": browsing.search_hints(rules, chosen["q"], cards),
        "unrecorded": unrecorded_like(rules, chosen["q"]),
        "only_owned": only_owned,
        "recording": bool(request.GET.get("record")),
    }
    return render_part(request, "catalogue/list.html", "results", context)


def _owned(request: HttpRequest) -> dict[str, int]:
    player = current_player(request)
    return owned.counts(player.pk if player else None)


def _passes(card: Statlist, q: str, faction: str, kind: str, source: str) -> bool:
    return (
        faction in ("", card.faction.id if card.faction else ANY_ARMY)
        and kind in ("", card.kind)
        and source in ("", card.source, card.trust)
        and card.matches(q)
    )


@require_safe
def card(request: HttpRequest, edition: str, slug: str, pk: UUID | None = None) -> HttpResponse:
    rules = browsing.edition_or_404(edition)
    try:
        row = _row(request, edition, pk, slug)
    except Http404:
        if pk and (moved := moving.successor(pk, edition, slug, visible_packs(request))):
            return redirect(browsing.card_url(value_of(moved)))
        raise
    statlist = value_of(row)
    siblings = row.unit.statlists.filter(current=True).exclude(edition=edition)
    player = current_player(request)
    photo = photos.links(player.pk if player else None).get(statlist.ref)
    may_edit = row.unit.pack in own_packs(request) if pk else False
    context = {
        **_kin(request, row),
        "may_edit": may_edit,
        "row": row,
        "edition": rules,
        "pack": open_pack(request, pk) if pk else None,
        "mine": pk and owns(request, row.unit.pack),
        "other_packs": [each for each in own_packs(request) if each.pk != pk],
        "owned": _owned(request).get(statlist.ref, 0),
        "swaps": _swaps(request, row),
        "statlist": statlist,
        "card": replace(catalogue_card(statlist), photo=photo.card if photo else ""),
        "glossary": rules.glossary(statlist.kind),
        "fits": [
            (fit.name, [statlist.arsenal[item - 1].name for item in fit.items])
            for fit in statlist.fits
        ],
        "revisions": history.revisions_of(row) if not pk or may_edit else [],
        "siblings": browsing.listings(siblings),
    }
    return render(request, "catalogue/card.html", context)


@require_safe
def print_cards(
    request: HttpRequest,
    edition: str,
    output: printing.Output,
    slug: str = "",
    pk: UUID | None = None,
) -> HttpResponse:
    """One card, or the whole edition."""
    rules, rows = browsing.edition_or_404(edition), _rows(request, edition, pk)
    if slug:
        rows = Row.objects.filter(pk=_row(request, edition, pk, slug).pk)
    found = browsing.listings(rows)
    if not found:
        raise Http404
    title = found[0].name if slug else _("Cards of the %s edition") % rules
    path = found[0].url if slug else reverse("catalogue", args=[edition])
    lines = [listing.line for _kind, group in browsing.by_kind(found) for listing in group]
    return printing.respond(request, Job(title=title, edition=rules, lines=lines), path, output)


def _rows(request: HttpRequest, edition: str, pack: UUID | None) -> QuerySet[Row]:
    return browsing.current_statlists(edition, [open_pack(request, pack) if pack else BUNDLED])


def _row(request: HttpRequest, edition: str, pack: UUID | None, slug: str) -> Row:
    """A bundled card that is retired keeps its address."""
    if pack is None and (row := site_cards.latest(edition, slug)):
        return row
    return get_object_or_404(_rows(request, edition, pack), unit__slug=slug)


def _kin(request: HttpRequest, row: Row) -> dict[str, Any]:
    """The bundled card that a version replaces, and the other versions that the player uses."""
    original = versions.original_for(row) if row.replaces or row.unit.pack_id == BUNDLED else None
    if original is None:
        return {}
    in_force = [pack for pack in visible_packs(request) if not pack.is_set_aside]
    others = versions.of(original, in_force).filter(kind=row.kind).exclude(pk=row.pk)
    bundled = value_of(original)
    return {
        "original_url": browsing.card_url(bundled),
        "original": bundled,
        "departures": differences(bundled, value_of(row)) if row.replaces else [],
        "other_versions": browsing.listings(others),
    }


def _swaps(request: HttpRequest, row: Row) -> list[Any]:
    """The player's armies that use the card this one was copied from, or only its price."""
    player = current_player(request)
    if player is None or row.unit.pack_id == BUNDLED:
        return []
    uses = Q(entries__statlist__in=browsing.forerunners(row), entries__removed=False)
    return list(player.rosters.filter(uses, edition=row.edition, deleted_at=None).distinct())
