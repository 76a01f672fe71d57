from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armybuilder.formats.bundled import bundle
from armybuilder.site.http import new_token
from armybuilder.tournaments.competition.models import (
    Competition,
    Kind,
    Nickname,
    Receipt,
    Reported,
)
from rules import limits
from rules.text import Name, in_russian
from rules.tournament.standings import Played

MOST_MINUTES = 600  # of a round


class Tournament(Competition):
    date = models.DateField(null=True, blank=True)
    rounds = models.PositiveSmallIntegerField(default=3)
    list_per_round = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True, blank=True)
    note = models.TextField(blank=True)
    revealed = models.BooleanField(default=False)
    shown_through = models.PositiveSmallIntegerField(default=0)  # lists ever revealed, by round
    breaks_ties = models.BooleanField(default=True)  # not if it ended before tie-breaks came

    kind = Kind(
        listing="tournaments",
        page="tournament",
        desk="organise",
        restore="restore-tournament",
        settings=(
            *("name", "date", "edition", "budget", "vehicle_discount"),
            *("rounds", "deadline", "pack", "list_per_round", "note"),
        ),
        most_people=limits.ENTRANTS,
        full=_("A tournament holds at most %d players."),
        no_link=_(
            "This tournament has a new link, or was deleted. "
            "If you play in it, look under Tournaments."
        ),
        deleted=_("This tournament was deleted. Its founder can restore it under Tournaments."),
        abandoned=_("The organiser has left, so this tournament is closed."),
        not_founder=_("Only the tournament's founder can do that."),
        no_such_person=_("That player is no longer in the tournament."),
    )

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        ordering = ["-made_at"]

    def current_round(self) -> int:
        return int(self.games.aggregate(last=models.Max("round", default=0))["last"])

    @property
    def present(self) -> "models.QuerySet[Entrant]":
        return self.entrants.filter(removed_at=None)

    @property
    def list_rounds(self) -> range:
        """A list for every round is filed under round 1."""
        return range(1, self.rounds + 1 if self.list_per_round else 2)

    def list_for(self, round: int) -> int:
        """The round under which the lists of this one are filed."""
        return max(round, 1) if self.list_per_round else 1

    def reveals(self, list_round: int, current_round: int) -> bool:
        """A later round's list stays hidden until that round."""
        return self.revealed and list_round <= self.list_for(current_round)

    @property
    def is_past_deadline(self) -> bool:
        return self.deadline is not None and timezone.now() > self.deadline

    @property
    def is_shut_to_entry(self) -> bool:
        return self.entry_closed or self.is_past_deadline


class Organiser(models.Model):
    """Not unique, so that a guest's rows can simply pass to an account."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="organisers")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="organising")
    is_founder = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.player)


class Loan(models.Model):
    """A player has asked for a tournament's pack. `lending` says whether it still holds."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="loans")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="loans")

    def __str__(self) -> str:
        return str(self.player)


class Entrant(Nickname):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entered"
    )
    dropped = models.BooleanField(default=False)
    withdrew_in = models.PositiveSmallIntegerField(null=True, blank=True)  # if by their own wish
    has_leave = models.BooleanField(default=False)  # to hand in one list late

    class Meta:
        ordering = ["pk"]


class HandedList(models.Model):
    """The tournament's own copy, with the verdict of the tournament's rules."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="lists")
    round = models.PositiveSmallIntegerField()
    document = models.JSONField()
    summary = models.JSONField(default=dict)  # what an overview needs of the document
    problems = models.JSONField()
    flagged = models.JSONField(default=list)  # names of cards or prices from outside the rules
    older = models.JSONField(default=list)  # names of cards that had been corrected by then
    left_out = models.JSONField(default=list)  # lines of a pasted text that were not understood
    accepted = models.BooleanField(default=False)
    late = models.BooleanField(default=False)  # it came after its round's lists were revealed
    imported = models.BooleanField(default=False)  # with its tournament, from a file
    claimed = models.JSONField(null=True, blank=True)  # its `total` and `legal`, if not ours
    author = models.ForeignKey(  # the account that handed it in, and takes it along if deleted
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="handed"
    )
    source = models.JSONField(null=True, blank=True)  # the player's army: its id, and last edit
    stamp = models.CharField(max_length=32, default=new_token)  # new with every verdict
    previous = models.JSONField(null=True, blank=True)  # the list that it replaced, for Undo

    class Meta:
        ordering = ["round"]
        constraints = [models.UniqueConstraint(fields=["entrant", "round"], name="one_list")]

    def __str__(self) -> str:
        return f"{self.entrant}, {self.round}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.summary = summary_of(self.document)
        super().save(*args, **kwargs)

    @property
    def is_legal(self) -> bool:
        return not self.errors

    @property
    def errors(self) -> list[str]:
        language = "ru" if in_russian() else "en"
        return [each[language] for each in self.problems if each["severity"] == "error"]

    @property
    def corrected(self) -> list[Name]:
        """Its bundled cards that have a newer revision today."""
        site = bundle()
        names = (
            card.name
            for edition, slug, revision in self.summary["cards"]
            if (card := site.revision(edition, slug, revision)) and site.is_superseded(card)
        )
        return list(dict.fromkeys(names))

    @property
    def older_today(self) -> list[str]:
        """Also those corrected since it was handed in, which leave its standing as it was."""
        return list(self.older) or list(map(str, self.corrected))

    @property
    def needs_accepting(self) -> bool:
        is_marked = bool(self.flagged or self.older or self.left_out)
        return not self.accepted and (is_marked or not self.is_legal)


def summary_of(document: Mapping[str, Any]) -> dict[str, Any]:
    bundled = (card for card in document["cards"] if "pack" not in card)
    return {
        "name": document["name"],
        "total": document["total"],
        "faction": document["factions"][0],
        "cards": [[card["edition"], card["id"], card["revision"]] for card in bundled],
        "units": _units_of(document),
    }


def _units_of(document: Mapping[str, Any]) -> list[dict[str, Any]]:
    """`id` is a bundled card's, also for a club's version of it. A home-made unit has none."""
    counts = Counter((x.get("unit"), x.get("revision")) for x in document["entries"])
    units = []
    for card in document["cards"]:
        ref = f"{card['pack']}/{card['id']}" if "pack" in card else card["id"]
        bundled = card.get("replaces", "") if "pack" in card else card["id"]
        units.append({"id": bundled, "name": card["name"], "count": counts[ref, card["revision"]]})
    return units


class RoundPlan(models.Model):
    """A round's mission and clock. Most rounds have no row."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="plans")
    round = models.PositiveSmallIntegerField()
    mission = models.CharField(max_length=80, blank=True)  # a bundled one's slug
    note = models.CharField(max_length=limits.NAME, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)  # once the clock is started

    class Meta:
        ordering = ["round"]
        constraints = [models.UniqueConstraint(fields=["tournament", "round"], name="one_plan")]

    def __str__(self) -> str:
        return f"{self.tournament}, {self.round}"


class Game(Reported):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="games")
    round = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    one = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    other = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")  # None: a bye
    forfeit = models.BooleanField(default=False)  # not played; with no winner, neither came
    lapsed_in = models.PositiveSmallIntegerField(null=True, blank=True)  # when a bye lost its win
    paired_at = models.DateTimeField(null=True, blank=True, default=timezone.now)  # if it is known

    class Meta:
        ordering = ["round", "table"]

    def __str__(self) -> str:
        return f"{self.one} – {self.other}"

    @property
    def played(self) -> Played:
        """To its winner, a forfeit is a bye."""
        if self.forfeit and self.other_id and self.named_winner:
            return Played(self.one_id if self.named_winner == "a" else self.other_id, None)
        result = self.result
        return Played(self.one_id, self.other_id, result.winner, result.scores)

    @property
    def counts(self) -> bool:
        """Towards places and later pairings."""
        return self.lapsed_in is None and not (self.forfeit and not self.named_winner)

    @property
    def is_settled(self) -> bool:
        return self.other_id is None or self.forfeit or bool(self.winner)


class Action(Receipt):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="actions")
