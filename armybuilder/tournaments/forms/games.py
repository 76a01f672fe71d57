from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armybuilder.formats.missions import missions
from armybuilder.site.fields import TextField, WholeField
from armybuilder.tournaments.forms.base import ActionForm, KeyField, SeenField, SwitchField
from armybuilder.tournaments.models import MOST_MINUTES, Tournament
from armybuilder.tournaments.results import MOST_POINTS, POINT_FIELDS, Result
from armybuilder.tournaments.rows import Figure, Typed
from armybuilder.tournaments.writer.results import NOBODY, Shown
from rules import limits
from rules.battle.missions import Mission


def missions_for(edition: str) -> list[Mission]:
    """Those that are played with the players' own armies."""
    return [x for x in missions().values() if not x.forces and x.edition in (None, edition)]


def _one_of(*values: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(each, each) for each in values], required=False)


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
    clock = _one_of("start", "stop")

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        super().__init__(request, tournament)
        self.fields["mission"] = _one_of(*(x.slug for x in missions_for(tournament.edition)))


class GameForm(ActionForm):
    game = KeyField()


class ByeForm(GameForm):
    between = KeyField(required=False)
    on = SwitchField()


class PointsForm(GameForm):
    """A winner, points, or both. A figure that is as the page showed it is left alone."""

    between = forms.RegexField(r"^[0-9]+-[0-9]+\Z", required=False)  # its entrants' keys
    seen = SeenField()
    named_winner = _one_of("a", "b", "draw")

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        super().__init__(request, tournament)
        for name in filter(self._is_changed, POINT_FIELDS):
            self.fields[name] = WholeField(max_value=MOST_POINTS, required=False)

    def _is_changed(self, name: str) -> bool:
        return name in self.data and self.data[name] != self.data.get(f"was-{name}")

    def refusal(self) -> str:
        if self.errors.keys() <= set(POINT_FIELDS):
            return str(_("Points are whole numbers, from 0 to %d.") % MOST_POINTS)
        return super().refusal()

    def clean(self) -> dict[str, Any]:
        data, given = self.cleaned_data, self.data
        was = tuple((x, given[f"was-{x}"]) for x in POINT_FIELDS if f"was-{x}" in given)
        shown = Shown(data.pop("between", ""), data.pop("seen", ""), given.get("was-winner"), was)
        points = {name: data.pop(name) for name in POINT_FIELDS if name in data}
        winner = data.get("named_winner") if "named_winner" in given else None
        return data | {"shown": shown, "points": points, "named_winner": winner}

    def typed_over(self, result: Result, error: str) -> Typed | None:
        """What was typed, over what is stored now. None if the form had no boxes."""
        figures = (
            Figure(name, self.data[name] if self._is_changed(name) else text, name in self.errors)
            for name, text in zip(POINT_FIELDS, result.texts, strict=True)
        )
        return Typed(tuple(figures), error) if any(x in self.data for x in POINT_FIELDS) else None


class ReportForm(PointsForm):
    entrant = KeyField(required=False)


class ResultForm(PointsForm):
    forfeit = _one_of("a", "b", NOBODY)  # who wins it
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
