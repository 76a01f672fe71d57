"""The fields that go with each value of `do` that only a league has."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.browsing import current_factions
from armybuilder.formats.missions import missions
from armybuilder.leagues import fielded
from armybuilder.leagues.models import League
from armybuilder.leagues.writer.games import Brought
from armybuilder.leagues.writer.stages import NEW, NOBODY
from armybuilder.leagues.writer.twins import ANOTHER
from armybuilder.site.editions import FormatForm
from armybuilder.site.fields import TextField
from armybuilder.tournaments.competition import settings
from armybuilder.tournaments.competition.armies import open_chosen
from armybuilder.tournaments.competition.forms import (
    ActionForm,
    KeyField,
    SeenField,
    ZoneField,
    one_of,
)
from armybuilder.tournaments.competition.name_forms import EntrantForm
from armybuilder.tournaments.competition.points import PointsForm
from armybuilder.tournaments.forms import organising
from armybuilder.tournaments.verdicts import Terms
from rules import limits

FACTION, NO_LIST = "faction:", "none"  # a list's field holds one of these, or names an army


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class NameForm(forms.Form):
    name = TextField(label=_("League name"), max_length=limits.NAME)


class CreateForm(NameForm, FormatForm):
    pass


class SettingsForm(NameForm, settings.SettingsForm):
    starts_on = _day(_("First day"))
    ends_on = _day(_("Last day"))

    def clean(self) -> None:
        first, last = map(self.cleaned_data.get, ("starts_on", "ends_on"))
        if first and last and last < first:
            self.add_error("ends_on", _("The last day comes before the first."))


class NewTournamentForm(organising.CreateForm):
    date = _day(_("Date"))
    members = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("That player is no longer in the league.")},
    )

    def __init__(self, data: Any, league: League, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["members"].choices = league.present.values_list("pk", "name")  # type: ignore[attr-defined]


class TournamentForm(ActionForm):
    tournament = forms.UUIDField()


class MatchForm(EntrantForm):
    stage = KeyField()
    member = forms.RegexField(rf"^([0-9]{{1,18}}|{NEW}|{NOBODY})\Z")
    was = SeenField()


class ClaimForm(ActionForm):
    token = forms.CharField()


class DetailsForm(ActionForm):
    """What a game may have beside its result. An empty list's field says nothing."""

    typed = ["other", "played_on", "list_a", "list_b"]
    played_on = forms.DateField(required=False)
    list_a = forms.CharField(required=False)
    list_b = forms.CharField(required=False)

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        self.fields["mission"] = one_of(*missions())

    def clean_list_a(self) -> Brought | None:
        return self._brought(self.cleaned_data["list_a"])

    def clean_list_b(self) -> Brought | None:
        return self._brought(self.cleaned_data["list_b"])

    def _brought(self, text: str) -> Brought | None:
        if text in ("", NO_LIST):
            return Brought(None) if text else None
        if text.startswith(FACTION):
            if faction := current_factions().filter(slug=text.removeprefix(FACTION)).first():
                return Brought(fielded.of_faction(faction.value))
            raise forms.ValidationError(_("There is no such faction."))
        opened = open_chosen(self.request, text)
        if opened.result.army.edition != self.competition.edition:
            message = _("This league plays the %s edition.") % self.competition.edition
            raise forms.ValidationError(message)
        return Brought(
            fielded.of_army(Terms.of(self.competition), opened.result.army), opened.owner_id
        )


class TwinForm(ActionForm):
    twin = forms.RegexField(rf"^([0-9]{{1,18}}|{ANOTHER})\Z", required=False)


class LogForm(DetailsForm, PointsForm, TwinForm):
    one = KeyField(required=False)
    other = KeyField(error_messages={"required": _("Choose the opponent.")})

    def clean(self) -> dict[str, Any]:
        return {name: value for name, value in super().clean().items() if name != "shown"}


class AmendForm(DetailsForm):
    game = KeyField()

    def clean(self) -> dict[str, Any]:
        """What is left out, or is as the page showed it, is left alone."""
        data, given, was = self.cleaned_data, self.data, {}
        for name in ("played_on", "mission"):
            if name not in given or given[name] == given.get(f"was-{name}"):
                data.pop(name, None)
            elif f"was-{name}" in given:
                was[name] = given[f"was-{name}"]
        if "played_on" in data and not data["played_on"]:
            self.add_error("played_on", _("Enter the game's date."))
        return data | {"was": was}


class AnswerForm(PointsForm):
    game = KeyField()
    confirm = forms.CharField(required=False)
    unplayed = forms.BooleanField(required=False)


class TakeBackForm(ActionForm):
    game = KeyField()
    seen = forms.CharField()


class BattleForm(TwinForm):
    zone = ZoneField()
    battle = forms.UUIDField()
    seen = SeenField()
