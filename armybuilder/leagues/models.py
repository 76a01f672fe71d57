from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armybuilder.tournaments.competition.models import (
    Competition,
    Kind,
    Nickname,
    Receipt,
    Reported,
)
from armybuilder.tournaments.models import Entrant, Tournament
from rules import limits


class League(Competition):
    starts_on = models.DateField(null=True, blank=True)
    ends_on = models.DateField(null=True, blank=True)
    language = models.CharField(max_length=2, default="en")  # of its link's preview

    kind = Kind(
        listing="leagues",
        page="league",
        desk="league-desk",
        restore="restore-league",
        settings=("name", "starts_on", "ends_on", "edition", "budget", "vehicle_discount", "pack"),
        most_people=limits.MEMBERS,
        full=_("A league holds at most %d members."),
        no_link=_(
            "This league has a new link, or was deleted. If you play in it, look under Tournaments."
        ),
        deleted=_("This league was deleted. Its founder can restore it under Leagues."),
        abandoned=_("The organiser has left, so this league is closed."),
        not_founder=_("Only the league's founder can do that."),
        no_such_person=_("That player is no longer in the league."),
    )

    class Meta:
        verbose_name = _("league")
        verbose_name_plural = _("leagues")
        ordering = ["-made_at"]

    @property
    def present(self) -> "models.QuerySet[Member]":
        """With the nicknames that have been made one with another."""
        return self.members.filter(removed_at=None)

    @property
    def shown_games(self) -> "models.QuerySet[EveningGame]":
        """A removed member's go out of sight with them."""
        return self.games.filter(removed_at=None, one__removed_at=None, other__removed_at=None)

    @property
    def counted_stages(self) -> "models.QuerySet[Stage]":
        return self.stages.filter(removed_at=None, tournament__deleted_at=None)


class Organiser(models.Model):
    """Not unique, so that a guest's rows can simply pass to an account."""

    league = models.ForeignKey(League, models.CASCADE, related_name="organisers")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="leading")
    is_founder = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.player)


class Member(Nickname):
    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    # It keeps its own games and holder, so parting the two again is exact.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="parts")
    was_held = models.BooleanField(default=False)  # then only its link hands it to anyone
    borrows_pack = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]


class Stage(models.Model):
    """A tournament that counts in a league. Its games stay its own."""

    league = models.ForeignKey(League, models.CASCADE, related_name="stages")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    removed_at = models.DateTimeField(null=True, blank=True)  # kept a while, for Undo

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["league", "tournament"], name="one_stage")]

    def __str__(self) -> str:
        return str(self.tournament)


class Match(models.Model):
    """Which member an entrant is. An entrant with none is a question for the organiser."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="matches")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="matches")
    name = models.CharField(max_length=limits.NAME)  # the entrant's, then
    made_member = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "entrant"], name="one_match")]

    def __str__(self) -> str:
        return f"{self.entrant} = {self.member}"


class EveningGame(Reported):
    """It counts once it has a result. Reports beside a result ask for a correction."""

    league = models.ForeignKey(League, models.CASCADE, related_name="games")
    one = models.ForeignKey(Member, models.CASCADE, related_name="+")
    other = models.ForeignKey(Member, models.CASCADE, related_name="+")
    played_on = models.DateField()
    logged_at = models.DateTimeField(default=timezone.now)  # it orders the games of one day
    mission = models.CharField(max_length=80, blank=True)  # a bundled one's slug
    list_a = models.JSONField(null=True, blank=True)  # see `fielded`
    list_b = models.JSONField(null=True, blank=True)
    author_a = models.ForeignKey(  # whose army that was; it goes with their account
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="fielded_a"
    )
    author_b = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="fielded_b"
    )
    ruled = models.BooleanField(default=False)  # by an organiser, whom its players cannot overrule
    previous = models.JSONField(null=True, blank=True)  # before the last word on it, for Undo
    removed_at = models.DateTimeField(null=True, blank=True)  # kept a while, for Undo

    class Meta:
        ordering = ["played_on", "logged_at", "pk"]

    def __str__(self) -> str:
        return f"{self.one} – {self.other}"

    @property
    def lists(self) -> tuple[Any, Any]:
        return self.list_a, self.list_b


class Action(Receipt):
    league = models.ForeignKey(League, models.CASCADE, related_name="actions")
