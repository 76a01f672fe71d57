"""What a player does: confirms a card, or suggests one. The caller is in a transaction."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.catalogue.models import BUNDLED, Pack, Statlist
from armybuilder.catalogue.statlists import cards_in
from armybuilder.curation import photos, quotas
from armybuilder.curation.models import Confirmation, Suggestion, SuggestionQuerySet
from armybuilder.formats.bundled import wording
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from rules import limits
from rules import statlist as values
from rules.statlist import Source

State = Suggestion.State


def lock() -> None:
    """The one that curators take, so that nothing is replaced while it is being accepted."""
    Pack.objects.select_for_update().get(pk=BUNDLED)


def confirmations_of(row: Statlist) -> QuerySet[Confirmation]:
    """With those of any revision that reads the same, as when a release takes up the site's."""
    revisions = cards_in(Statlist.objects.filter(unit=row.unit_id, edition=row.edition))
    alike = [pk for pk, card in revisions.items() if wording(card) == wording(revisions[row.pk])]
    return Confirmation.objects.filter(statlist__in=alike)


def confirm(player: Player, row: Statlist, *, matches: bool) -> None:
    if matches:
        player.confirmations.get_or_create(statlist=row)
    else:
        confirmations_of(row).filter(player=player).delete()


def about(player: Player, row: Statlist) -> SuggestionQuerySet:
    """What they have sent themselves for that card: the site's, or their own version."""
    same_unit = (
        Q(against__unit=row.unit_id) | Q(copy__unit=row.unit_id) | Q(ruling__unit=row.unit_id)
    )
    sent = Suggestion.objects.filter(sender=player, origin="", document__edition=row.edition)
    return sent.filter(same_unit).for_showing()


def send(
    player: Player, card: values.Statlist, against: Statlist | None, **fields: Any
) -> Suggestion:
    quotas.UNSENT.admit(player, 1)  # now, so that withdrawing it is never refused
    suggestion = Suggestion(sender=player, **Suggestion.fields_of(card, against), **fields)
    _enter(suggestion)
    return suggestion


def send_again(suggestion: Suggestion) -> None:
    if suggestion.state == State.UNSENT:
        suggestion.state, suggestion.sent_at, suggestion.reply = State.WAITING, timezone.now(), ""
        _enter(suggestion)


def same_card_waiting(suggestion: Suggestion) -> QuerySet[Suggestion]:
    """Of the same sender. Files of one name may be different players', so theirs must agree."""
    same = Q(agreement=suggestion.agreement)
    if suggestion.against and not suggestion.origin:
        same |= Q(against__unit=suggestion.against.unit_id) & ~Q(against__source=Source.SAMPLE)
    if suggestion.copy:
        same |= Q(copy__unit=suggestion.copy.unit_id)
    waiting = suggestion.sender.suggestions.waiting()
    return waiting.filter(
        same, document__edition=suggestion.document["edition"], origin=suggestion.origin
    )


def _enter(suggestion: Suggestion) -> None:
    """It takes the place of the sender's earlier one for the same card."""
    waiting = suggestion.sender.suggestions.waiting()
    replaced = list(same_card_waiting(suggestion).values_list("pk", flat=True))
    if waiting.count() - len(replaced) >= limits.SUGGESTIONS:
        message = _("You have %d suggestions waiting, which is the limit. Withdraw one first.")
        raise Refused(message % limits.SUGGESTIONS)
    suggestion.save()
    erase(Suggestion.objects.filter(pk__in=replaced))


def withdraw(suggestion: Suggestion) -> None:
    if suggestion.state not in (State.WAITING, State.UNSENT):
        raise Refused(_("A curator has already answered this suggestion."))
    Suggestion.objects.filter(pk=suggestion.pk).update(state=State.UNSENT)


def erase(suggestions: QuerySet[Suggestion]) -> None:
    """With their photos and their senders' names. A card that they made stays."""
    pictured = list(suggestions.exclude(photo=None).values_list("photo", flat=True))
    suggestions.delete()
    photos.discard(pictured)
