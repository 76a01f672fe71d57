import hashlib
import json
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armybuilder.catalogue.models import BUNDLED, Statlist, Unit
from armybuilder.formats.card_json import CardDoc, write_card, write_figures
from armybuilder.formats.documents import checked
from armybuilder.site.http import new_token
from rules import limits
from rules import statlist as values
from rules.text import Name, fold


class Confirmation(models.Model):
    """A player's word that a revision matches their printed card."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="confirmations"
    )
    statlist = models.ForeignKey(Statlist, models.CASCADE, related_name="confirmations")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "statlist"], name="confirmed_once")
        ]

    def __str__(self) -> str:
        return str(self.statlist)


class CardPhoto(models.Model):
    """Of a printed card. It is stored while the figures are still being typed."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="card_photos")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    jpeg = models.BinaryField()
    stored_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.token

    def get_absolute_url(self) -> str:
        return reverse("card-photo", args=[self.token])


class Ruling(models.Model):
    """A curator's change to one card of the site. A card's rulings are reverted last first."""

    class Kind(models.TextChoices):
        ACCEPTED = "accepted"
        JUDGED = "judged"  # its level of trust
        RETIRED = "retired"
        CHOSEN = "chosen"  # between the site's revision and a release's

    kind = models.CharField(max_length=10, choices=Kind)
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="rulings")
    edition = models.CharField(max_length=4)
    # What stood. None is no card.
    before = models.ForeignKey(Statlist, models.PROTECT, null=True, related_name="+")
    after = models.ForeignKey(Statlist, models.PROTECT, null=True, related_name="+")
    trust = models.CharField(max_length=10, blank=True)  # given to `after`
    was_judged = models.CharField(max_length=10, blank=True)  # `after.judged`, before that
    released = models.PositiveIntegerField()  # the newest bundled revision that is settled, or 0
    curator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="rulings"
    )
    made_at = models.DateTimeField(default=timezone.now)
    reverted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.statlist)

    @property
    def statlist(self) -> Statlist:
        """The revision to name it by. None stands on either side if a card stays retired."""
        revisions = self.unit.statlists.filter(edition=self.edition)
        return self.after or self.before or revisions.latest("pk")


class SuggestionQuerySet(models.QuerySet["Suggestion"]):
    def waiting(self) -> "SuggestionQuerySet":
        return self.filter(state=Suggestion.State.WAITING)

    def for_showing(self) -> "SuggestionQuerySet":
        return self.select_related("photo", "against__unit", "ruling__after", "copy").defer(
            "photo__jpeg"
        )


class Suggestion(models.Model):
    """Its card never changes: sending it again makes a new one."""

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("suggestion", "Waiting for a curator")
        ACCEPTED = "accepted", pgettext_lazy("suggestion", "Accepted")
        AMENDED = "amended", pgettext_lazy("suggestion", "Accepted with changes")
        DECLINED = "declined", pgettext_lazy("suggestion", "Declined")
        REVERTED = "reverted", pgettext_lazy("suggestion", "Accepted, then reverted")
        UNSENT = "unsent", pgettext_lazy("suggestion", "Not sent")  # withdrawn, or imported

    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="suggestions",
        verbose_name=_("sender"),
    )
    once = models.CharField(max_length=32, blank=True)
    document = models.JSONField()  # the card, as in a pack file
    agreement = models.CharField(max_length=32, db_index=True)  # shared by those that agree
    # The site's revision that it corrects. None for a new card.
    against = models.ForeignKey(
        Statlist, models.PROTECT, null=True, blank=True, related_name="suggestions"
    )
    # The sender's own version, which they use meanwhile.
    copy = models.ForeignKey(Statlist, models.SET_NULL, null=True, blank=True, related_name="+")
    photo = models.ForeignKey(
        CardPhoto, models.SET_NULL, null=True, blank=True, related_name="suggestions"
    )
    comment = models.TextField(_("comment"), blank=True)
    # For the card's history.
    signature = models.CharField(_("signature"), max_length=limits.NAME, blank=True)
    origin = models.CharField(max_length=limits.NAME, blank=True)  # the pack file that it came in
    state = models.CharField(
        _("state"), max_length=10, choices=State, default=State.WAITING, db_index=True
    )
    reply = models.TextField(_("reply"), blank=True)
    ruling = models.ForeignKey(
        Ruling, models.SET_NULL, null=True, blank=True, related_name="suggestions"
    )
    sent_at = models.DateTimeField(_("sent at"), default=timezone.now)
    decided_at = models.DateTimeField(null=True, blank=True)

    objects = SuggestionQuerySet.as_manager()

    class Meta:
        verbose_name = _("suggestion")
        verbose_name_plural = _("suggestions")
        ordering = ["id"]
        permissions = [("curate", "Can review suggestions and change the site's cards")]

    def __str__(self) -> str:
        return str(Name(**self.document["name"]))

    def get_absolute_url(self) -> str:
        return reverse("suggestion", args=[self.pk])

    @cached_property
    def card(self) -> values.Statlist:
        return checked(CardDoc, self.document).value({})

    @staticmethod
    def fields_of(card: values.Statlist, against: Statlist | None) -> dict[str, Any]:
        said = [
            card.edition,
            card.kind,
            against and against.unit_id,
            fold(card.name.ru),
            card.faction and card.faction.id,
            write_figures(card),
        ]
        agreement = hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()[:32]
        document = write_card(replace(card.as_custom(BUNDLED), pack=None, replaces=None))
        return {"document": document, "agreement": agreement, "against": against}


class Receipt(models.Model):
    """Proof that a curator's retry is a retry."""

    once = models.CharField(max_length=32, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.once
