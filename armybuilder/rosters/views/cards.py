"""Cards that the builder fetches when idle, to show at once and without a signal."""

from collections.abc import Sequence
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from armybuilder.catalogue import browsing
from armybuilder.catalogue.browsing import Listing
from armybuilder.players.guests import current_player
from armybuilder.rosters import panels, tally
from armybuilder.rosters.access import own_roster
from armybuilder.rosters.entry_panel import entry_panel
from armybuilder.rosters.reading import army_of
from armybuilder.rosters.remedies.adviser import Adviser
from armybuilder.rosters.stock import Stock
from rules.evaluation import evaluate
from rules.printing.cards import card_of, catalogue_card
from rules.printing.summary import tacit_discount

MOST_SHEETS = 40  # further entries get only their cards: a seat lists every trooper of the army


@require_safe
def sheets(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Each entry's sheet, for the builder to show without asking."""
    roster = own_roster(request, pk)
    result, stock = evaluate(army_of(roster)), Stock(roster)
    adviser = Adviser(stock, result)
    first, others = result.lines[:MOST_SHEETS], result.lines[MOST_SHEETS:]
    context = {
        "version": tally.version_of(roster, stock.photos),
        "at": panels.Address(str(roster.pk), roster.get_absolute_url(), ""),
        "entries": [entry_panel(stock, result, adviser, line) for line in first],
        "cards": [
            (line.entry, card_of(result.edition, tacit_discount(result.edition, line)))
            for line in others
        ],
    }
    return render(request, "rosters/cards.html", context)


@require_safe
def previews(request: HttpRequest, edition: str) -> HttpResponse:
    """Every card that this player's armies of an edition can be offered."""
    player = current_player(request)
    rows = browsing.current_statlists(
        browsing.edition_or_404(edition).key, browsing.packs_for(player.pk if player else None)
    )
    found = browsing.listings(rows)
    context = {
        "version": previews_version(found),
        "previews": [(x, catalogue_card(x.card)) for x in found],
    }
    return render(request, "rosters/previews.html", context)


def previews_version(listings: Sequence[Listing]) -> str:
    return tally.digest([get_language(), *((x.pk, x.card.faction, x.badge) for x in listings)])
