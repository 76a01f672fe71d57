import uuid
from dataclasses import dataclass
from typing import Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armybuilder.battles.models import Battle
from armybuilder.catalogue.models import Pack
from armybuilder.players.models import Player
from armybuilder.site.http import new_token
from armybuilder.tournaments.results import POINT_FIELDS, Result
from rules import limits
from rules.cells import Label


@dataclass(frozen=True, kw_only=True)
class Kind:
    """Where tournaments and leagues differ, in what they share."""

    listing: str  # routes: a player's own, the public page, the organisers', and Undo of a deletion
    page: str
    desk: str
    restore: str
    settings: tuple[str, ...]  # the fields of its settings' form
    most_people: int
    full: Label  # with a place for `most_people`
    no_link: Label
    deleted: Label
    abandoned: Label
    not_founder: Label
    no_such_person: Label


class Competition(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    origin = models.UUIDField(null=True, blank=True)  # its id in the file that it came from
    name = models.CharField(max_length=limits.NAME)
    edition = models.CharField(max_length=4)
    budget = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    vehicle_discount = models.PositiveSmallIntegerField(default=0)
    pack = models.ForeignKey(Pack, models.SET_NULL, null=True, blank=True, related_name="+")
    entry_closed = models.BooleanField(default=False)
    token = models.CharField(_("link code"), max_length=32, unique=True, default=new_token)
    former_token = models.CharField(max_length=32, blank=True)  # for Undo, and players' open pages
    helper_token = models.CharField(max_length=32, unique=True, default=new_token)
    version = models.PositiveIntegerField(default=0)  # rises with every change
    made_at = models.DateTimeField(_("made at"), default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)  # also when its people's accounts do
    deleted_at = models.DateTimeField(null=True, blank=True)  # kept a while, for Undo

    kind: ClassVar[Kind]
    organisers: Any  # rows with `player` and `is_founder`
    actions: Any  # rows of `Receipt`

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(self.kind.page, args=[self.token])

    @property
    def desk_url(self) -> str:
        return reverse(self.kind.desk, args=[self.pk])

    @property
    def restore_url(self) -> str:
        return reverse(self.kind.restore, args=[self.pk])

    @property
    def present(self) -> "models.QuerySet[Any]":
        """Its nicknames."""
        raise NotImplementedError

    def held_by(self, player: Player) -> "models.QuerySet[Any]":
        return self.present.filter(player=player)


class Nickname(models.Model):
    """With a `player` who holds it, if any. It outlives their account, so that results stand."""

    name = models.CharField(max_length=limits.NAME)
    token = models.CharField(max_length=32, unique=True, default=new_token)  # takes the entry
    removed_at = models.DateTimeField(null=True, blank=True)  # kept a while, for Undo

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Reported(models.Model):
    """A game's recorded result, and what its players and its battle say."""

    named_winner = models.CharField(max_length=4, blank=True)  # outranks the points
    scenario_a = models.PositiveIntegerField(null=True, blank=True)
    army_a = models.PositiveIntegerField(null=True, blank=True)
    scenario_b = models.PositiveIntegerField(null=True, blank=True)
    army_b = models.PositiveIntegerField(null=True, blank=True)
    report = models.JSONField(null=True, blank=True)  # a player's: those same fields, and `side`
    other_report = models.JSONField(null=True, blank=True)  # the opponent's, which came before it
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def result(self) -> Result:
        return Result(self.named_winner, tuple(getattr(self, name) for name in POINT_FIELDS))

    @property
    def winner(self) -> str:
        return self.result.winner

    @property
    def reports(self) -> dict[str, Result]:
        """The players' own, by side."""
        reports = filter(None, (self.other_report, self.report))
        return {report.get("side", ""): Result.of(report) for report in reports}

    def reports_with(self, side: str, said: Result) -> dict[str, Any]:
        """As its fields. It takes the place of that side's earlier report, and of nobody else's."""
        is_own = self.report is None or self.report.get("side") == side
        other = self.other_report if is_own else self.report
        return {"report": said.fields | {"side": side}, "other_report": other}


class Receipt(models.Model):
    """Proof that a retry is a retry, and that nobody has acted since."""

    once = models.CharField(max_length=32, db_index=True)
    left = models.CharField(max_length=32, blank=True)  # the state of what it was about, afterwards

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.once
