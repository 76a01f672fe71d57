import uuid
from collections.abc import Iterable
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue import browsing
from armybuilder.catalogue.models import Faction, Pack, Statlist
from armybuilder.formats.frozen import thaw
from armybuilder.site.http import new_token
from rules import limits
from rules.evaluation import Evaluation
from rules.text import Name


class RosterQuerySet(models.QuerySet["Roster"]):
    def untouched(self) -> "RosterQuerySet":
        """Started, and left at that. They open by their address, but no list shows them."""
        return self.filter(self._is_untouched())

    def touched(self) -> "RosterQuerySet":
        return self.exclude(self._is_untouched())

    @staticmethod
    def _is_untouched() -> models.Q:
        traces = (Entry.objects, Edit.objects, FrozenRoster.objects)
        absent = (~models.Exists(rows.filter(roster=models.OuterRef("pk"))) for rows in traces)
        return models.Q(*absent, name="", share_token=None)


class Roster(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rosters", verbose_name=_("owner")
    )
    name = models.CharField(max_length=limits.NAME, blank=True)
    edition = models.CharField(max_length=4)
    faction = models.ForeignKey(Faction, models.RESTRICT, related_name="rosters")
    budget = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    vehicle_discount = models.PositiveSmallIntegerField(default=0)  # per cent
    packs = models.JSONField(default=list)  # ids of the packs that its catalogue offers
    # Those that were switched off. A pack in neither list came later, and may offer its versions.
    packs_off = models.JSONField(default=list, blank=True)
    share_token = models.CharField(
        _("link code"), max_length=32, unique=True, null=True, blank=True
    )
    language = models.CharField(max_length=2, default="en")  # of its link's preview
    updated_at = models.DateTimeField(_("changed at"), default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)  # kept a while, for Undo

    objects = RosterQuerySet.as_manager()

    class Meta:
        verbose_name = _("army")
        verbose_name_plural = _("armies")
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name or str(self.faction)

    def get_absolute_url(self) -> str:
        return reverse("builder", args=[self.pk])

    @cached_property
    def owners_packs(self) -> list[Pack]:
        """Read once, for an edit and the page that answers it: make a pack before you ask."""
        return browsing.packs_for(self.owner_id)

    @property
    def current_statlists(self) -> models.QuerySet[Statlist]:
        """Of its edition, in all its owner's packs."""
        return browsing.current_statlists(self.edition, self.owners_packs)

    def passed_over(self, packs: Iterable[Pack]) -> frozenset[uuid.UUID]:
        """Of its owner's packs, those whose versions this army is not to be offered."""
        unused = (pack for pack in packs if str(pack.pk) not in self.packs)
        return frozenset(x.pk for x in unused if x.is_set_aside or str(x.pk) in self.packs_off)


class Entry(models.Model):
    roster = models.ForeignKey(Roster, models.CASCADE, related_name="entries")
    key = models.CharField(max_length=32)  # its id in files and in other entries' crew
    position = models.IntegerField()
    statlist = models.ForeignKey(Statlist, models.RESTRICT, null=True, related_name="entries")
    plates = models.PositiveSmallIntegerField(default=0)
    troopers = models.JSONField(null=True, blank=True)
    equipment = models.JSONField(null=True, blank=True)
    crew = models.JSONField(default=list, blank=True)  # [key, trooper] or null, by seat
    price = models.PositiveSmallIntegerField(null=True, blank=True)  # in place of the card's
    nickname = models.CharField(max_length=limits.NAME, blank=True)
    note = models.TextField(blank=True)
    removed = models.BooleanField(default=False)  # kept a while, for Undo

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["roster", "key"], name="entry_key")]

    def __str__(self) -> str:
        return self.key


class Edit(models.Model):
    """An applied operation: proof that a retry is a retry, and the way to undo it."""

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="edits")
    once = models.CharField(max_length=32)
    label = models.TextField(blank=True)
    undo = models.JSONField(default=list)
    undoable = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roster", "once"], name="edit_once")]

    def __str__(self) -> str:
        return self.label


class FrozenRoster(models.Model):
    """A whole export behind a link that never changes. It outlives its roster."""

    token = models.CharField(_("link code"), max_length=32, unique=True, default=new_token)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="frozen", verbose_name=_("owner")
    )
    roster = models.ForeignKey(Roster, models.SET_NULL, null=True, related_name="frozen")
    document = models.JSONField()  # it holds the costs and the total
    problems = models.JSONField(null=True, blank=True)  # as the rules found them then
    language = models.CharField(max_length=2, default="en")  # of its link's preview
    frozen_at = models.DateTimeField(_("frozen at"), default=timezone.now)
    imported = models.BooleanField(default=False)  # so its total and date are only a file's word
    revoked = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("frozen list")
        verbose_name_plural = _("frozen lists")
        ordering = ["-frozen_at"]

    def __str__(self) -> str:
        return str(self.document["name"] or Name(**self.document["factions"][0]["name"]))

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.token])

    def verdicts(self) -> tuple[Evaluation, Evaluation | None]:
        """The one that stands, and the other if it differs. This site vouches for no file."""
        thawed = thaw(self.document, self.problems)
        first, other = (thawed.today, thawed.then) if self.imported else (thawed.then, thawed.today)
        return first, other if thawed.differs else None
