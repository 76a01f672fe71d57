"""What curation adds to the pages of apps below it."""

from typing import Any

from django import template
from django.http import HttpRequest

from armybuilder.catalogue.access import own_packs
from armybuilder.catalogue.models import BUNDLED, Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation import curators, deciding, history, queue, sending
from armybuilder.curation.models import Ruling, Suggestion
from armybuilder.formats.bundled import bundle, wording
from armybuilder.players.guests import current_player
from rules.provenance import Trust

register = template.Library()


@register.simple_tag
def levels_of_trust() -> list[Trust]:
    return list(Trust)


@register.inclusion_tag("curation/card/vouch.html")
def vouch(request: HttpRequest, row: Statlist) -> dict[str, Any]:
    player = current_player(request)
    is_own, confirmations = row.unit.pack in own_packs(request), sending.confirmations_of(row)
    return {
        "row": row,
        "card": value_of(row),
        "is_own": is_own,
        "has_curator": is_own and curators.appointed().exists(),
        "is_waiting": is_own and player and sending.about(player, row).waiting().exists(),
        "confirmed": confirmations.values("player").distinct().count(),
        "has_confirmed": player and confirmations.filter(player=player).exists(),
        "path": request.path,
    }


@register.inclusion_tag("curation/card/outcome.html")
def own_suggestion(request: HttpRequest, row: Statlist) -> dict[str, Any]:
    player = current_player(request)
    found = player and sending.about(player, row).exclude(state=Suggestion.State.UNSENT).last()
    if not found:
        return {}
    is_own_version = found.copy is not None and found.copy.unit_id == row.unit_id
    return {
        "suggestion": found,
        "is_own_version": is_own_version,
        "is_edited_since": is_own_version and wording(found.card) != wording(value_of(row)),
    }


@register.inclusion_tag("curation/card/history.html")
def site_history(request: HttpRequest, row: Statlist) -> dict[str, Any]:
    """With a curator's controls."""
    if row.unit.pack_id != BUNDLED:
        return {}
    rulings = Ruling.objects.filter(unit=row.unit_id, edition=row.edition)
    context: dict[str, Any] = {"rulings": history.latest(rulings), "path": request.path}
    if curators.is_curator(current_player(request)):
        last = rulings.filter(reverted_at=None).last()
        waiting = Suggestion.objects.waiting()
        context |= {
            "row": row,
            "card": value_of(row),
            "revertible": history.Told(last) if last and deciding.may_revert(last) else None,
            "may_retire": deciding.may_retire(row),
            "waiting": waiting.filter(
                against__unit=row.unit_id, against__edition=row.edition
            ).first(),
        }
    return context


@register.inclusion_tag("curation/links.html")
def suggestion_links(request: HttpRequest, edition: str = "") -> dict[str, Any]:
    """With an edition, it also invites a card of it."""
    player = current_player(request)
    is_curator = curators.is_curator(player)
    return {
        "edition": edition if edition and curators.appointed().exists() else "",
        "has_sent": player and player.suggestions.exists(),
        "is_curator": is_curator,
        "waiting": is_curator and queue.agreements().count() + len([*queue.clashes(bundle())]),
    }
