"""What the card editor gains on a site that has a curator."""

from functools import cached_property
from typing import Any, Self

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from armybuilder.catalogue import site_cards
from armybuilder.catalogue.editing import Save, Subject
from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation import copies, curators, photos, sending
from armybuilder.curation.forms import SuggestionForm, cleaned
from armybuilder.curation.models import CardPhoto, Suggestion
from armybuilder.formats.bundled import wording
from armybuilder.formats.corrections import is_a_sample
from armybuilder.formats.documents import Unreadable
from armybuilder.players.guests import current_player, writing_player
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key
from armybuilder.site.load_limits.queues import UPLOADS, Stuck
from rules import statlist as values


class Suggesting:
    beside, within = "curation/editor/photo.html", "curation/editor/comment.html"

    def __init__(self, request: HttpRequest, subject: Subject, *, has_curator: bool) -> None:
        self.request, self.subject, self.has_curator = request, subject, has_curator
        self.photo_error = ""
        if request.method == "POST":
            self.form = SuggestionForm(request.POST.dict() | self._photo_sent_along())
        else:
            self.form = SuggestionForm(initial=self._initial())

    @classmethod
    def offered(cls, request: HttpRequest, subject: Subject) -> Self | None:
        """Also to a form that was opened while there was a curator, so that it can be told."""
        has_curator = curators.appointed().exists()
        if has_curator or request.POST.get("suggest"):
            return cls(request, subject, has_curator=has_curator)
        return None

    def _initial(self) -> dict[str, Any]:
        """One that was not accepted goes again with its photo and comment."""
        player, source = current_player(self.request), self.subject.source
        is_meant = self.subject.correcting or bool(self.request.GET.get("suggest"))
        earlier = sending.about(player, source).last() if player and source else None
        if not (earlier and self.subject.in_place) or (
            earlier.ruling and not earlier.ruling.reverted_at
        ):
            return {"suggest": is_meant}
        return {
            "suggest": is_meant or earlier.state == Suggestion.State.WAITING,
            "photo": earlier.photo and earlier.photo.token,
            "comment": earlier.comment,
            "signature": earlier.signature,
        }

    def _photo_sent_along(self) -> dict[str, str]:
        """Without a script, it comes with the form."""
        if upload := self.request.FILES.get("card_photo") or self.request.FILES.get("card_camera"):
            try:
                with UPLOADS.place():
                    jpeg = photos.read(upload)
                return {"photo": photos.keep(writing_player(self.request), jpeg).token}
            except Unreadable as error:
                self.photo_error = str(error)
            except Stuck:
                self.photo_error = _("The server is busy")
        return {}

    @cached_property
    def photo(self) -> CardPhoto | None:
        own = CardPhoto.objects.filter(player=current_player(self.request)).defer("jpeg")
        token = self.form.fields["photo"].to_python(self.form["photo"].value())
        return own.filter(token=token).first() if token else None

    def save(self, card: values.Statlist, store: Save) -> Statlist:
        if not self.form["suggest"].value():
            return store(card)
        said = cleaned(self.form)
        if refusal := self._refusal(card, said["photo"]):
            raise Refused(refusal)
        player, once = writing_player(self.request), idempotency_key(self.request)
        with transaction.atomic():
            sending.lock()
            copy = store(card)
            against = self._against(player, copy)
            is_same = against is not None and wording(value_of(against)) == wording(card)
            if against and against.current and is_same and not (self.photo or said["comment"]):
                sending.confirm(player, against, matches=True)
                sending.erase(sending.about(player, against).waiting())
                copies.give_way(player, copy, against)
                messages.info(
                    self.request,
                    _("The site's card has these very figures, so you have confirmed it."),
                )
                return copy
            if not player.suggestions.filter(once=once).exists():
                notes = {name: said[name] for name in ("comment", "signature")}
                sending.send(
                    player, value_of(copy), against, once=once, copy=copy, photo=self.photo, **notes
                )
                if against:
                    sending.confirm(player, against, matches=is_same)
        return copy

    def _refusal(self, card: values.Statlist, photo: str) -> str:
        if not self.has_curator:
            return _(
                "This site has no curator now. "
                "Untick “Suggest it for everyone” to save the card for yourself."
            )
        if card.is_price_only:
            return _(
                "A suggestion needs the whole card. "
                "Choose “All the figures”, or untick “Suggest it for everyone”."
            )
        if is_a_sample(card):
            return _("These are a sample's invented figures, and not a real card's.")
        if photo and not self.photo:
            return _("The photo is no longer stored. Choose it again, or remove it.")
        return self.photo_error

    def _against(self, player: Player, copy: Statlist) -> Statlist | None:
        """The site's revision that the player had before them when they began."""
        opened, own = self.subject.card, value_of(copy)
        if opened and not opened.pack and (self.subject.correcting or own.replaces):
            return self.subject.source
        slug = own.replaces or (opened.replaces if opened and self.subject.correcting else None)
        standing = site_cards.standing(own.edition, slug) if slug else None
        if standing is None or wording(value_of(standing)) == wording(own):
            return standing
        earlier = (
            sending.about(player, copy).filter(against__unit=standing.unit_id, ruling=None).last()
        )
        return earlier.against if earlier else copies.based_on(copy, standing)
