from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.browsing import current_factions
from armybuilder.site.fields import TextField, WholeField
from rules import limits
from rules.layout import COLORS
from rules.statlist import PRICE_ONLY, Color, Faction, Kind, PriceOnly
from rules.text import Name


class PackForm(forms.Form):
    name = TextField(label=_("Pack name"), max_length=limits.NAME)


class FactionForm(forms.Form):
    name = TextField(label=_("Faction name"), max_length=limits.NAME)
    color = forms.TypedChoiceField(label=_("Colour"), choices=list(COLORS.items()), coerce=Color)
    for_hire = forms.BooleanField(label=_("For hire: its units join any army"), required=False)
    allies = forms.ModelMultipleChoiceField(
        current_factions(),
        label=_("Allies"),
        required=False,
        to_field_name="slug",
        widget=forms.CheckboxSelectMultiple,
    )

    use_required_attribute = False  # the card editor hides these fields until they are needed

    def value(self, ref: str, old: Name | None = None) -> Faction:
        typed = self.cleaned_data["name"]
        name = old if old and typed == str(old) else Name(typed, typed)
        allies = tuple(ally.slug for ally in self.cleaned_data["allies"])
        return Faction(ref, name, self.cleaned_data["color"], self.cleaned_data["for_hire"], allies)


class PriceOnlyForm(forms.Form):
    """A card that nobody has recorded."""

    use_required_attribute = False
    unit_name = TextField(label=_("Name"), max_length=limits.NAME)
    unit_kind = forms.TypedChoiceField(
        label=_("Kind"),
        choices=lambda: [(kind.value, kind.label) for kind in Kind],
        coerce=Kind,
        widget=forms.RadioSelect,
    )
    cost = WholeField(label=_("Cost"), max_value=limits.COST)
    rank = WholeField(label=_("Rank"), max_value=limits.FIGURE, required=False)
    size = WholeField(label=_("Troopers"), min_value=1, max_value=limits.ROWS, required=False)

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        data = self.cleaned_data
        size = {"size": data["size"]} if data["unit_kind"] is Kind.SQUAD else {}
        shape = PRICE_ONLY[data["unit_kind"]]
        figures: PriceOnly = shape(price_only=True, cost=data["cost"], rank=data["rank"], **size)
        return {"unit": (Name(data["unit_name"], data["unit_name"]), figures)}
