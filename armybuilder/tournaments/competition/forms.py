from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.http import HttpRequest
from django.utils.translation import gettext as _

from armybuilder.tournaments.competition.models import Competition


class ActionForm(forms.Form):
    """The fields that go with one value of `do`."""

    typed: Collection[str] = ()  # the fields that a player fills in; the page gives the others

    def __init__(self, request: HttpRequest, competition: Competition, bound: bool = True) -> None:
        super().__init__(request.POST if bound else None)
        self.request, self.competition = request, competition

    def refusal(self) -> str:
        name, errors = next(iter(self.errors.items()))
        if name in self.typed:
            return str(errors[0])
        return _("The server could not understand that. Go back and try again.")


class KeyField(forms.IntegerField):
    """Of an entrant, a list or a game. The operation looks it up, under the lock."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=BigIntegerField.MAX_BIGINT, **options)


class SeenField(forms.CharField):
    """What the page showed. A program may leave it out, and so decide whatever is there."""

    def __init__(self) -> None:
        super().__init__(required=False)


class ZoneField(forms.IntegerField):
    """How many minutes the phone is behind UTC. A script fills it in."""

    def __init__(self) -> None:
        super().__init__(required=False, min_value=-900, max_value=900, widget=forms.HiddenInput)


class SwitchField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(choices=[("0", "0"), ("1", "1")], **options)


class SwitchForm(ActionForm):
    on = SwitchField()


class RenewLinkForm(ActionForm):
    seen = forms.CharField()
    back = forms.BooleanField(required=False)


def one_of(*values: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(each, each) for each in values], required=False)
