from typing import Any

from django import forms
from django.http import HttpRequest

from armybuilder.formats.missions import missions
from armybuilder.site.fields import TextField, WholeField
from armybuilder.tournaments.competition.forms import (
    ActionForm,
    KeyField,
    SeenField,
    SwitchField,
    one_of,
)
from armybuilder.tournaments.competition.points import PointsForm
from armybuilder.tournaments.models import MOST_MINUTES, Tournament
from armybuilder.tournaments.writer.results import NOBODY
from rules import limits
from rules.battle.missions import Mission


def missions_for(edition: str) -> list[Mission]:
    """Those that are played with the players' own armies."""
    return [x for x in missions().values() if not x.forces and x.edition in (None, edition)]


class RoundForm(ActionForm):
    round = forms.IntegerField(min_value=1, max_value=limits.ROUNDS)


class UnpairForm(RoundForm):
    seen = SeenField()


class SeatForm(RoundForm):
    entrant = KeyField()
    against = KeyField(required=False)


class SwapForm(ActionForm):
    one = KeyField()
    other = KeyField()
    seen = SeenField()


class PlanForm(RoundForm):
    typed = ["note", "minutes"]
    seen = SeenField()
    note = TextField(max_length=limits.NAME, required=False)
    minutes = WholeField(min_value=1, max_value=MOST_MINUTES, required=False)
    clock = one_of("start", "stop")

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        super().__init__(request, tournament)
        self.fields["mission"] = one_of(*(x.slug for x in missions_for(tournament.edition)))


class GameForm(ActionForm):
    game = KeyField()


class ByeForm(GameForm):
    between = KeyField(required=False)
    on = SwitchField()


class ReportForm(PointsForm, GameForm):
    entrant = KeyField(required=False)


class ResultForm(PointsForm, GameForm):
    forfeit = one_of("a", "b", NOBODY)  # who wins it
    leaver = KeyField(required=False)

    def _is_changed(self, name: str) -> bool:
        """Neither Confirm nor Clear reads the points beside it.

        After a command that the page has yet to show, what a box was says nothing.
        """
        if not self.data.keys().isdisjoint({"confirm", "clear"}):
            return False
        return super()._is_changed(name) or bool(self.data.get("after") and self.data.get(name))

    def clean(self) -> dict[str, Any]:
        return super().clean() | {name: self.data.get(name) for name in ("confirm", "clear")}
