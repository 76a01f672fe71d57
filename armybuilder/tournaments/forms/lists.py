from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.formats.documents import Unreadable
from armybuilder.rosters.access import ReadableArmy
from armybuilder.site.fields import TextField
from armybuilder.tournaments import pasted
from armybuilder.tournaments.competition.armies import open_chosen
from armybuilder.tournaments.competition.forms import ActionForm, KeyField, SeenField, SwitchField
from armybuilder.tournaments.models import Tournament
from rules import limits


class ListRoundForm(ActionForm):
    round = forms.IntegerField(min_value=1, max_value=limits.ROUNDS, required=False)

    def clean_round(self) -> int:
        """A list for every round is filed under round 1."""
        return self.cleaned_data["round"] or 1


class HandInForm(ListRoundForm):
    typed = ["army"]
    entrant = KeyField(required=False)
    army = forms.CharField(required=False)  # its id, or a link to it

    def clean_army(self) -> ReadableArmy:
        return open_chosen(self.request, self.cleaned_data["army"])


class PasteForm(ListRoundForm):
    """For a text that raises no question. The page for pasting has a preview, which asks them."""

    typed = ["text"]
    entrant = KeyField()
    text = TextField(required=False, strip=False)
    seen = SeenField()
    competition: Tournament

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        try:
            found = pasted.read(self.request, self.competition, data.pop("text").encode())[0]
        except Unreadable as error:
            raise forms.ValidationError({"text": str(error)}) from error
        unclear = [each.typed for each in found.readings if not each.taken or each.stated]
        if unclear := [*unclear, *found.notes]:
            message = _("Mend what was not understood: %s.") % "; ".join(unclear)
            raise forms.ValidationError({"text": message})
        return data | {"army": found.armies[0]}


class ListForm(ActionForm):
    list = KeyField()
    seen = SeenField()


class AcceptForm(ListForm):
    on = SwitchField(required=False)
