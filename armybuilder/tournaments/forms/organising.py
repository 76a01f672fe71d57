from datetime import UTC, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armybuilder.site.editions import FormatForm
from armybuilder.site.fields import TextField, WholeField
from armybuilder.tournaments.competition import settings
from armybuilder.tournaments.competition.forms import ActionForm, SwitchField, ZoneField
from rules import limits

YEARS = range(2000, 3000)  # of a deadline


class NameForm(forms.Form):
    name = TextField(label=_("Tournament name"), max_length=limits.NAME)


class CreateForm(NameForm, FormatForm):
    pass


class SettingsForm(NameForm, settings.SettingsForm):
    date = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"})
    )
    rounds = WholeField(
        label=pgettext_lazy("tournament", "Rounds"), min_value=1, max_value=limits.ROUNDS
    )
    deadline = forms.DateTimeField(
        label=_("Lists are due"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    list_per_round = forms.BooleanField(label=_("A list for each round"), required=False)
    note = TextField(
        label=_("Regulations"),
        max_length=limits.NOTE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    zone = ZoneField()

    def clean(self) -> dict[str, Any]:
        """The deadline is typed in the organiser's time, `zone` minutes behind UTC."""
        data = self.cleaned_data
        behind = timedelta(minutes=data.pop("zone", None) or 0)
        if (deadline := data.get("deadline")) and deadline.year not in YEARS:
            message = _("Enter a year from %(first)d to %(last)d.")
            self.add_error("deadline", message % {"first": YEARS[0], "last": YEARS[-1]})
        elif deadline:
            data["deadline"] = (deadline + behind).astimezone(UTC)
        return data

    def worded(self, name: str, text: str) -> str:
        special = {"deadline": f"{text.replace('T', ' ')} UTC", "list_per_round": "✓"}
        return special.get(name) or super().worded(name, text)


class RevealForm(ActionForm):
    on = SwitchField(required=False)
