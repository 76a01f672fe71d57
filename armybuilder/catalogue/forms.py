from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.editor.layouts import COLORS
from armybuilder.site.fields import TextField
from rules import limits
from rules.statlist import Color, Faction
from rules.text import Name


class PackForm(forms.Form):
    name = TextField(label=_("Pack name"), max_length=limits.NAME)


class FactionForm(forms.Form):
    name = TextField(label=_("Faction name"), max_length=limits.NAME)
    color = forms.TypedChoiceField(label=_("Colour"), choices=list(COLORS.items()), coerce=Color)
    for_hire = forms.BooleanField(label=_("For hire: its units join any army"), required=False)

    use_required_attribute = False  # the card editor hides these fields until they are needed

    def value(self, ref: str, old: Name | None = None) -> Faction:
        typed = self.cleaned_data["name"]
        name = old if old and typed == str(old) else Name(typed, typed)
        return Faction(ref, name, self.cleaned_data["color"], self.cleaned_data["for_hire"])
