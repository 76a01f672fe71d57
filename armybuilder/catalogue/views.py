from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.catalogue import browsing
from armybuilder.catalogue.statlists import cards_in, value_of
from armybuilder.site import printing
from armybuilder.site.http import render_part
from rules.editions import EDITIONS
from rules.printing.cards import catalogue_card
from rules.printing.sheet import Job
from rules.statlist import Kind, Source, Statlist

ANY_ARMY = "any"


@require_safe
def catalogue(request: HttpRequest, edition: str) -> HttpResponse:
    rules = browsing.edition_or_404(edition)
    cards = cards_in(browsing.current_statlists(edition))
    chosen = {name: request.GET.get(name, "") for name in ("q", "faction", "kind", "source")}
    found = {pk: card for pk, card in cards.items() if _passes(card, **chosen)}
    context = {
        "edition": rules,
        "editions": EDITIONS.values(),
        "chosen": chosen,
        "factions": {card.faction.id: card.faction for card in cards.values() if card.faction},
        "kinds": list(Kind),
        "sources": [s for s in Source if any(card.source is s for card in cards.values())],
        "count": len(found),
        "groups": browsing.by_kind(browsing.listings(found)),
    }
    return render_part(request, "catalogue/list.html", "results", context)


def _passes(card: Statlist, q: str, faction: str, kind: str, source: str) -> bool:
    return (
        faction in ("", card.faction.id if card.faction else ANY_ARMY)
        and kind in ("", card.kind)
        and source in ("", card.source)
        and card.matches(q)
    )


@require_safe
def card(request: HttpRequest, edition: str, slug: str) -> HttpResponse:
    rules = browsing.edition_or_404(edition)
    row = get_object_or_404(browsing.current_statlists(edition), unit__slug=slug)
    statlist = value_of(row)
    siblings = cards_in(row.unit.statlists.filter(current=True).exclude(edition=edition))
    context = {
        "statlist": statlist,
        "card": catalogue_card(statlist),
        "glossary": rules.glossary(statlist.kind),
        "fits": [
            (fit.name, [statlist.arsenal[item - 1].name for item in fit.items])
            for fit in statlist.fits
        ],
        "siblings": browsing.listings(siblings),
    }
    return render(request, "catalogue/card.html", context)


@require_safe
def print_cards(
    request: HttpRequest, edition: str, output: printing.Output, slug: str = ""
) -> HttpResponse:
    """One card, or the whole edition."""
    rules, rows = browsing.edition_or_404(edition), browsing.current_statlists(edition)
    found = browsing.listings(cards_in(rows.filter(unit__slug=slug) if slug else rows))
    if not found:
        raise Http404
    title = found[0].name if slug else _("Cards of the %s edition") % edition
    path = found[0].url if slug else reverse("catalogue", args=[edition])
    lines = [listing.line for _kind, group in browsing.by_kind(found) for listing in group]
    return printing.respond(request, Job(title=title, edition=rules, lines=lines), path, output)
