import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.battles.models import Battle
from armybuilder.catalogue.models import Pack
from armybuilder.formats.bundled import bundle
from armybuilder.site.http import new_token
from rules import limits
from rules.text import in_russian
from rules.tournament.standings import Played, winner_by

POINT_FIELDS = ("scenario_a", "army_a", "scenario_b", "army_b")


class Tournament(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    origin = models.UUIDField(null=True, blank=True)  # its id in the file that it came from
    name = models.CharField(max_length=limits.NAME)
    date = models.DateField(null=True, blank=True)
    edition = models.CharField(max_length=4)
    budget = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    vehicle_discount = models.PositiveSmallIntegerField(default=0)
    rounds = models.PositiveSmallIntegerField(default=3)
    list_per_round = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True, blank=True)
    pack = models.ForeignKey(Pack, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.TextField(blank=True)
    revealed = models.BooleanField(default=False)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    helper_token = models.CharField(max_length=32, unique=True, default=new_token)
    version = models.PositiveIntegerField(default=0)  # rises with every change
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-made_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.token])

    def current_round(self) -> int:
        return int(self.games.aggregate(last=models.Max("round", default=0))["last"])

    @property
    def list_rounds(self) -> range:
        """A list for every round is filed under round 1."""
        return range(1, self.rounds + 1 if self.list_per_round else 2)

    @property
    def is_past_deadline(self) -> bool:
        return self.deadline is not None and timezone.now() > self.deadline


class Organiser(models.Model):
    """Not unique, so that a guest's rows can simply pass to an account."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="organisers")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="organising")
    is_founder = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.player)


class Entrant(models.Model):
    """Outlives the player's account, so that results stand."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entered"
    )
    name = models.CharField(max_length=limits.NAME)
    dropped = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class HandedList(models.Model):
    """The tournament's own copy, with the verdict of the tournament's rules."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="lists")
    round = models.PositiveSmallIntegerField()
    document = models.JSONField()
    problems = models.JSONField()
    flagged = models.JSONField(default=list)  # names of cards or prices from outside the rules
    older = models.JSONField(default=list)  # names of cards that had been corrected by then
    accepted = models.BooleanField(default=False)

    class Meta:
        ordering = ["round"]
        constraints = [models.UniqueConstraint(fields=["entrant", "round"], name="one_list")]

    def __str__(self) -> str:
        return f"{self.entrant}, {self.round}"

    @property
    def is_legal(self) -> bool:
        return not self.errors

    @property
    def errors(self) -> list[str]:
        language = "ru" if in_russian() else "en"
        return [each[language] for each in self.problems if each["severity"] == "error"]

    @property
    def older_today(self) -> list[str]:
        """Also those corrected since it was handed in, which leave its standing as it was."""
        names = (
            str(current.name)
            for card in self.document["cards"]
            if "pack" not in card
            and (current := bundle().current(card["edition"], card["id"]))
            and card["revision"] < current.revision
        )
        return list(self.older) or list(dict.fromkeys(names))

    @property
    def needs_accepting(self) -> bool:
        return not self.accepted and (bool(self.flagged or self.older) or not self.is_legal)


class Game(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="games")
    round = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    one = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    other = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")  # None: a bye
    named_winner = models.CharField(max_length=4, blank=True)  # outranks the points
    scenario_a = models.PositiveIntegerField(null=True, blank=True)
    army_a = models.PositiveIntegerField(null=True, blank=True)
    scenario_b = models.PositiveIntegerField(null=True, blank=True)
    army_b = models.PositiveIntegerField(null=True, blank=True)
    report = models.JSONField(null=True, blank=True)  # a player's: those same fields
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["round", "table"]

    def __str__(self) -> str:
        return f"{self.one} – {self.other}"

    @property
    def played(self) -> Played:
        ours = (self.scenario_a or 0, self.army_a or 0)
        theirs = (self.scenario_b or 0, self.army_b or 0)
        pairs = ((self.scenario_a, self.scenario_b), (self.army_a, self.army_b))
        is_scored = any(None not in each for each in pairs)
        winner = self.named_winner or (winner_by(ours, theirs) if is_scored else "")
        return Played(self.one_id, self.other_id, winner, (ours, theirs))

    @property
    def winner(self) -> str:
        return self.played.winner


class Action(models.Model):
    """Proof that a retry is a retry."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="actions")
    once = models.CharField(max_length=32, db_index=True)

    def __str__(self) -> str:
        return self.once
