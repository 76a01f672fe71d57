"""Form fields that take the game's figures as players type them."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.dice import Dice


class CheckboxInput(forms.CheckboxInput):
    """Keeps its parent's name, from which templates get the widget's type."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return SwitchField.reads_as_on(data.get(name))


class SwitchField(forms.BooleanField):
    """0 or 1 in an address. Django's own checkbox reads "0" as ticked."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=CheckboxInput({"value": "1"}), **options)

    @staticmethod
    def reads_as_on(value: Any) -> bool:
        return str(value).lower() in ("1", "on", "true")


class DiceField(forms.CharField):
    def clean(self, value: Any) -> Dice | None:
        if not (text := super().clean(value)):
            return None
        try:
            # A + typed into an address arrives as a space.
            return Dice.parse(re.sub(r"(?<=[0-9]) +(?=[0-9]+$)", "+", text))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


class DistanceField(forms.DecimalField):
    """Steps, with a point or a comma."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal"})
        options.setdefault("label", _("Distance, steps"))
        super().__init__(min_value=0, max_value=999, decimal_places=4, widget=widget, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)
