from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.models import Pack
from armybuilder.site.fields import BudgetField, DiscountField, TextField, WholeField
from armybuilder.tournaments.models import POINT_FIELDS
from rules import limits
from rules.editions import EDITIONS


class NameForm(forms.Form):
    name = TextField(label=_("Tournament name"), max_length=limits.NAME)


class SettingsForm(NameForm):
    date = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    edition = forms.ChoiceField(
        label=_("Edition"), choices=lambda: [(k, str(x)) for k, x in EDITIONS.items()]
    )
    budget = BudgetField(label=_("Budget"))
    vehicle_discount = DiscountField(label=_("Vehicle discount, %"))
    rounds = WholeField(label=_("Rounds"), min_value=1, max_value=limits.ROUNDS)
    deadline = forms.DateTimeField(
        label=_("Lists are due"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    pack = forms.ModelChoiceField(
        Pack.objects.none(),
        label=_("Cards allowed"),
        required=False,
        empty_label=_("Only the bundled ones"),
    )
    list_per_round = forms.BooleanField(label=_("A list for each round"), required=False)
    note = TextField(
        label=_("Regulations"),
        max_length=limits.NOTE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    zone = forms.IntegerField(
        required=False, min_value=-900, max_value=900, widget=forms.HiddenInput
    )

    def __init__(self, data: Any, packs: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["pack"].queryset = packs  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        """The deadline is typed in the organiser's time, `zone` minutes behind UTC."""
        data = self.cleaned_data
        behind = timedelta(minutes=data.pop("zone", None) or 0)
        data["deadline"] = data.get("deadline") and data["deadline"] + behind
        data["vehicle_discount"] = data.get("vehicle_discount") or 0
        return data


class ResultForm(forms.Form):
    """A winner, points, or both. A figure that is as the page showed it is left alone."""

    named_winner = forms.ChoiceField(choices=[(x, x) for x in ("a", "b", "draw")], required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for name in POINT_FIELDS:
            if name in data and data[name] != data.get(f"was-{name}"):
                self.fields[name] = WholeField(max_value=999_999, required=False)
        if "named_winner" not in data:
            del self.fields["named_winner"]
