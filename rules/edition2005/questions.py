"""The 2005 odds pages."""

from fractions import Fraction

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.edition2005 import combat, odds
from rules.fields import SwitchField
from rules.rulebook import questions as shared
from rules.rulebook.odds import Target


class ShotForm(shared.ShotForm):
    resolution = odds.RESOLUTION
    aimed = SwitchField(label=_("Aims"))
    cover = forms.TypedChoiceField(
        label=_("Cover"), choices=combat.COVER_NAMES, coerce=int, initial=0
    )
    field_order = ["attacker", "weapon", "range", "power", "shots", "blast", "aimed"]

    def thrower_risk(self) -> Fraction:
        return odds.thrower_risk(self.cleaned_data["thrower"])

    def to_beat(self, target: Target) -> int:
        return target.armors[0] + int(self.cleaned_data["cover"])


class MeleeForm(shared.MeleeForm):
    resolution = odds.RESOLUTION
