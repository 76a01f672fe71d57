from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.tournaments.competition.forms import ActionForm, KeyField, SwitchField


class LeaveForm(ActionForm):
    entrant = KeyField(required=False)  # without one, everybody
    on = SwitchField()


class DropForm(ActionForm):
    drop = KeyField(required=False)
    admit = KeyField(required=False)

    def clean(self) -> None:
        if not any(self.cleaned_data.values()):
            raise forms.ValidationError(_("Choose a player."))


class WithdrawForm(ActionForm):
    entrant = KeyField(required=False)
    on = SwitchField()
