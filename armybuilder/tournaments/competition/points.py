"""The boxes of a game's points, and the form that reads them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armybuilder.site.fields import WholeField
from armybuilder.tournaments.competition.forms import ActionForm, SeenField, one_of
from armybuilder.tournaments.competition.models import Competition
from armybuilder.tournaments.results import MOST_POINTS, POINT_FIELDS, Result


class Figure(NamedTuple):
    """One box of a form of points."""

    name: str
    text: str
    is_wrong: bool = False


def figures_of(result: Result) -> tuple[Figure, ...]:
    return tuple(map(Figure, POINT_FIELDS, result.texts))


@dataclass(frozen=True)
class Typed:
    """Points that were refused."""

    figures: tuple[Figure, ...]
    error: str


@dataclass(frozen=True)
class Shown:
    """What the page showed of a game. A program may say any part of it, or none."""

    between: str = ""  # its entrants' keys
    seen: str = ""  # its points and reports
    winner: str | None = None
    points: tuple[tuple[str, str], ...] = ()  # by field, as text


class PointsForm(ActionForm):
    """A winner, points, or both. A figure that is as the page showed it is left alone."""

    between = forms.RegexField(r"^[0-9]+-[0-9]+\Z", required=False)  # its entrants' keys
    seen = SeenField()
    named_winner = one_of("a", "b", "draw")

    def __init__(self, request: HttpRequest, competition: Competition) -> None:
        super().__init__(request, competition)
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
