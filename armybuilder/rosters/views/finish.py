"""Finish my army: the page of offers, and the entries that a chosen offer stands for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.catalogue import browsing, owned
from armybuilder.catalogue.statlists import cards_in
from armybuilder.formats.standing import is_replaced, versions_among
from armybuilder.rosters.access import own_roster
from armybuilder.rosters.models import Roster
from armybuilder.rosters.reading import army_of
from armybuilder.site.changes import Refused
from rules.army import Entry
from rules.completion import Completion, complete, extended, is_finished
from rules.completion.puzzle import variants
from rules.editions import EDITIONS
from rules.evaluation import evaluate
from rules.statlist import Statlist


@require_safe
def finish(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = own_roster(request, pk)
    result, cards = evaluate(army_of(roster)), _cards(roster)
    models = owned.counts(roster.owner_id)
    from_owned = bool(models) and not request.GET.get("all")
    outcome = complete(result, list(cards.values()), models if from_owned else None)
    keys = {card.ref: key for key, card in cards.items()}
    context = {
        "roster": roster,
        "result": result,
        "outcome": outcome,
        "offers": [_offer(completion, keys) for completion in outcome.completions],
        "owns": bool(models),
        "from_owned": from_owned,
    }
    return render(request, "rosters/finish.html", context)


def accepted(
    roster: Roster, units: Sequence[tuple[int, int]], plates: int
) -> list[tuple[int | None, Entry]]:
    """Each entry with its card's key. The army may have changed since the offer was made."""
    edition, cards = EDITIONS[roster.edition], _cards(roster)
    stale = Refused(_("That offer no longer fits the army. Ask for new ones."))
    try:
        ways = {key: variants(edition, cards[key]) for key in dict(units)}
        added: list[tuple[int | None, Entry]] = [(key, ways[key][way]) for key, way in units]
    except LookupError as error:
        raise stale from error
    if plates and edition.has_plates:
        added.append((None, Entry(id="", plates=plates)))
    if not added or not is_finished(extended(army_of(roster), [entry for _key, entry in added])):
        raise stale
    return added


def _cards(roster: Roster) -> dict[int, Statlist]:
    packs = [pack for pack in roster.owners_packs if str(pack.pk) in roster.packs]
    cards = cards_in(browsing.current_statlists(roster.edition, packs))
    versions = versions_among(cards.values())
    return {key: card for key, card in cards.items() if not is_replaced(card, versions)}


def _offer(completion: Completion, keys: Mapping[str, int]) -> dict[str, Any]:
    added, result = completion.added, completion.result
    lines = dict(zip(added, result.lines[-len(added) :], strict=True))
    return {
        "result": result,
        "rows": [
            (lines[option], n, n * lines[option].cost.value) for option, n in Counter(added).items()
        ],
        "units": " ".join(f"{keys[option.ref]}:{option.variant}" for option in added if option.ref),
        "plates": sum(option.entry.plates for option in added),
    }
