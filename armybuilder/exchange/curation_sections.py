"""A player's suggestions and confirmations in Download everything."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any
from uuid import UUID

from annotated_types import MaxLen
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue import browsing, site_cards
from armybuilder.catalogue.models import BUNDLED, Statlist
from armybuilder.catalogue.statlists import cards_in, value_of
from armybuilder.curation import sending
from armybuilder.curation.models import Suggestion
from armybuilder.curation.quotas import UNSENT
from armybuilder.exchange.photo_section import decoded
from armybuilder.exchange.sections import Section
from armybuilder.formats import frozen, pictures
from armybuilder.formats.bundled import bundle, wording
from armybuilder.formats.card_json import CardDoc, write_card
from armybuilder.formats.documents import Unreadable, checked, explained
from armybuilder.players.models import Player
from rules import limits
from rules import statlist as values

Words = Annotated[str, MaxLen(limits.NOTE)]


@dataclass(frozen=True, kw_only=True)
class SuggestionDoc:
    card: CardDoc
    corrects: limits.Title | None = None  # the id of the site's card
    comment: Words = ""
    signature: limits.Remark = ""
    reply: Words = ""
    sent_at: frozen.Moment | None = None
    jpeg: str = ""  # in base64


@dataclass(frozen=True)
class _Read:
    doc: SuggestionDoc
    card: values.Statlist
    jpeg: bytes

    @property
    def fields(self) -> dict[str, Any]:
        row = site_cards.latest(self.card.edition, self.doc.corrects or "")
        return Suggestion.fields_of(self.card, row if row and row.kind == self.card.kind else None)


def _write_suggestions(player: Player) -> list[dict[str, Any]]:
    return [
        {
            "card": each.document,
            "corrects": each.against.unit.slug if each.against else None,
            "comment": each.comment,
            "signature": each.signature,
            "state": each.state,
            "reply": each.reply,
            "sent_at": each.sent_at.isoformat(),
            "jpeg": base64.b64encode(each.photo.jpeg).decode() if each.photo else "",
        }
        for each in player.suggestions.select_related("photo", "against__unit")
    ]


def _card(doc: CardDoc) -> values.Statlist:
    with explained("card"):
        return doc.value(bundle().factions)


def _read_suggestion(item: Any) -> _Read:
    doc = checked(SuggestionDoc, item)
    if (card := _card(doc.card)).is_price_only:
        raise Unreadable(_("“%s” has only a price.") % card.name)
    return _Read(doc, card, pictures.read_legible(decoded(doc.jpeg)) if doc.jpeg else b"")


def _has_suggestion(player: Player, found: _Read) -> bool:
    alike = player.suggestions.filter(agreement=found.fields["agreement"])
    return alike.filter(sent_at=found.doc.sent_at).exists() if found.doc.sent_at else alike.exists()


def _store_suggestion(player: Player, found: _Read, homes: Mapping[UUID, UUID]) -> int:
    """No curator sees it until the player sends it: a file's word is not taken for an answer."""
    return player.suggestions.create(
        **found.fields,
        **{name: getattr(found.doc, name) for name in ("comment", "signature", "reply")},
        photo=player.card_photos.create(jpeg=found.jpeg) if found.jpeg else None,
        sent_at=frozen.past(found.doc.sent_at),
        state=Suggestion.State.UNSENT,
    ).pk


def _remove_suggestions(player: Player, keys: list[int]) -> list[str]:
    """Those that the player has sent since stay."""
    brought = player.suggestions.filter(pk__in=keys)
    sending.erase(brought.filter(state=Suggestion.State.UNSENT))
    return list(map(str, brought))


def _write_confirmations(player: Player) -> list[dict[str, Any]]:
    rows = player.confirmations.select_related("statlist").order_by("pk")
    return [{"card": write_card(value_of(each.statlist))} for each in rows]


@dataclass(frozen=True, kw_only=True)
class ConfirmationDoc:
    card: CardDoc


def _confirmed_row(player: Player, card: values.Statlist) -> Statlist | None:
    """The revision that reads the same here, whatever its number."""
    rows = Statlist.objects.filter(
        unit__pack=card.pack or BUNDLED, unit__slug=card.id, edition=card.edition
    )
    rows = rows.filter(unit__pack__in=browsing.packs_for(player.pk))
    alike = [pk for pk, each in cards_in(rows).items() if wording(each) == wording(card)]
    return rows.filter(pk__in=alike).order_by("current", "revision").last()


def _has_confirmation(player: Player, card: values.Statlist) -> bool:
    return player.confirmations.filter(statlist=_confirmed_row(player, card)).exists()


def _store_confirmation(
    player: Player, card: values.Statlist, homes: Mapping[UUID, UUID]
) -> int | None:
    """None for a revision that this site lacks."""
    row = _confirmed_row(player, card)
    return player.confirmations.get_or_create(statlist=row)[0].pk if row else None


def _remove_confirmations(player: Player, keys: list[int | None]) -> None:
    player.confirmations.filter(pk__in=filter(None, keys)).delete()


SUGGESTIONS = Section(
    title=_("Suggestions"),
    write=_write_suggestions,
    read=_read_suggestion,
    is_known=_has_suggestion,
    store=_store_suggestion,
    remove=_remove_suggestions,
    quota=UNSENT,
)
CONFIRMATIONS = Section(
    title=_("Confirmed cards"),
    write=_write_confirmations,
    read=lambda item: _card(checked(ConfirmationDoc, item).card),
    is_known=_has_confirmation,
    store=_store_confirmation,
    remove=_remove_confirmations,
)
