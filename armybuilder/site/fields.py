"""Form fields that take input as players type it."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.text import storable


class BudgetField(forms.Field):
    """Takes "500", "1 000" and "20,5". Empty is no budget."""

    unreadable = _("Enter a number such as 500 or 20.5, or leave it empty.")

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def to_python(self, value: Any) -> Decimal | None:
        text = "".join(str(value or "").split()).replace(",", ".")
        if not text:
            return None
        if not re.fullmatch(r"[0-9]+(\.[0-9]{0,2})?", text):
            raise forms.ValidationError(self.unreadable)
        if Decimal(text) > limits.BUDGET:
            raise forms.ValidationError(_("Too large: the limit is %s.") % limits.BUDGET)
        return Decimal(text)


class TextField(forms.CharField):
    """Counts a line break as one character, as the browser's own limit does."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(storable(str(value or ""))) or "").replace("\r\n", "\n")

    def validate(self, value: str) -> None:
        """Invisible marks alone do not fill a required field."""
        is_blank = all(x.isspace() or unicodedata.category(x) == "Cf" for x in value)
        super().validate("" if is_blank else value)


class WholeField(forms.IntegerField):
    """A text box with a keypad of digits: a number box would throw a mistyped value away."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, *, min_value: int = 0, **options: Any) -> None:
        super().__init__(min_value=min_value, **options)


class DiscountField(forms.Field):
    """Takes "30" and "30%". Empty is none."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def to_python(self, value: Any) -> int:
        text = str(value or "").strip().removesuffix("%").strip() or "0"
        if not re.fullmatch("[0-9]{1,2}", text) or int(text) > limits.DISCOUNT:
            raise forms.ValidationError(_("Enter a whole number from 0 to %d.") % limits.DISCOUNT)
        return int(text)


def refuse_at(form: forms.BaseForm, name: str, refusal: Exception) -> None:
    """The page opens at that field, however long the list above it is."""
    form.add_error(name, str(refusal))
    form.fields[name].widget.attrs["autofocus"] = True
