from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.site.changes import Refused
from armybuilder.site.fields import TextField
from rules import limits
from rules.provenance import Trust


class SuggestionForm(forms.Form):
    """Beside the card editor's own fields."""

    suggest = forms.BooleanField(required=False)
    photo = TextField(required=False)  # its token
    comment = TextField(
        label=_("Comment for the curator"),
        required=False,
        max_length=limits.NOTE,
        widget=forms.Textarea({"rows": 2}),
    )
    signature = TextField(
        label=_("Name me in the card's history as"),
        help_text=_("Anyone can read it there. Leave it empty to stay unnamed."),
        required=False,
        max_length=limits.NAME,
    )


class SeenForm(forms.Form):
    seen = TextField(error_messages={"required": _("Reload the page and try again.")})


class JudgeForm(SeenForm):
    trust = forms.ChoiceField(choices=lambda: [(each.value, each.label) for each in Trust])


class RevertForm(forms.Form):
    reply = TextField(required=False, max_length=limits.NOTE)


class AcceptForm(JudgeForm, RevertForm):
    place = TextField(required=False)


class DeclineForm(SeenForm):
    reply = TextField(
        max_length=limits.NOTE,
        error_messages={"required": _("Say why it is declined: the sender will read it.")},
    )


class ChooseForm(SeenForm):
    released = forms.TypedChoiceField(
        choices=[("0", ""), ("1", "")], coerce=lambda text: text == "1"
    )


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(str(next(iter(form.errors.values()))[0]))
    return form.cleaned_data
