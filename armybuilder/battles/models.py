import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.site.http import new_token
from rules.battle import log
from rules.text import in_russian


class Battle(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    origin = models.UUIDField(null=True, blank=True)  # its id in the file that it came from
    edition = models.CharField(max_length=4)
    join_token = models.CharField(max_length=32, unique=True, default=new_token)
    length = models.PositiveIntegerField(default=0)  # of its log
    checkpoint = models.JSONField(null=True, blank=True)  # the state; emptied, the log restores it
    scores = models.JSONField(null=True, blank=True)  # as it ended: `Score`'s fields, by side
    unfinished = models.JSONField(default=dict, blank=True)  # answers with dice, by command
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return " – ".join(side.title for side in self.sides.all())

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])


class Side(models.Model):
    """A copy of an army, so that a battle never changes a roster or depends on one."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    letter = models.CharField(max_length=1)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="sides"
    )
    title = models.TextField()
    document = models.TextField()  # a roster export
    listed = models.BooleanField(default=True)  # in its player's list; the opponent keeps theirs

    class Meta:
        ordering = ["letter"]
        constraints = [models.UniqueConstraint(fields=["battle", "letter"], name="one_side")]

    def __str__(self) -> str:
        return self.title


class Event(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="events")
    number = models.PositiveIntegerField()
    once = models.CharField(max_length=32)
    version = models.PositiveSmallIntegerField()
    order = models.CharField(max_length=20)
    changes = models.JSONField()
    dice = models.JSONField()
    words = models.JSONField()
    rolls = models.JSONField(default=dict, blank=True)
    report = models.JSONField(default=dict, blank=True)
    command = models.TextField(blank=True, default="")
    dropped = models.JSONField(default=dict, blank=True)  # the `unfinished` that Undo brings back
    undoable = models.BooleanField()
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "number"], name="event_number"),
            models.UniqueConstraint(fields=["battle", "once"], name="event_once"),
        ]

    def __str__(self) -> str:
        if not self.told.get("headline"):
            return " ".join(self.lines)
        headline = self.told["headline"].removesuffix(".")
        return " ".join([f"{headline}.", *self.told["effects"], *self.told["advice"]])

    @property
    def value(self) -> log.Event:
        return log.Event(self.order, self.changes, self.words, self.dice, self.version)

    @property
    def throws(self) -> list[Any]:
        """Each is a label, the faces of its dice, and what they showed."""
        return list(self.rolls.get("ru" if in_russian() else "en", ()))

    @property
    def told(self) -> dict[str, Any]:
        """Its report in the reader's language, if it has one."""
        return dict(self.report.get("ru" if in_russian() else "en", {}))

    @property
    def lines(self) -> list[str]:
        return list(self.words["ru" if in_russian() else "en"])
