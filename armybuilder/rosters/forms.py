from typing import Any
from uuid import UUID

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from armybuilder.site.fields import BudgetField, DiscountField, TextField, WholeField
from rules import limits
from rules.army import Pick
from rules.text import UUID_PATTERN


class PartialForm(forms.Form):
    """Holds only the fields that were sent, so that an edit never overwrites the others."""

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields = {n: f for n, f in self.fields.items() if n in data or n == "entry"}


class SettingsForm(PartialForm):
    name = TextField(max_length=limits.NAME, required=False)
    faction = forms.IntegerField()
    budget = BudgetField()
    vehicle_discount = DiscountField()


class LimitForm(forms.Form):
    budget = BudgetField()


class CardForm(forms.Form):
    statlist = forms.IntegerField()


class AddingForm(forms.Form):
    key = forms.SlugField(required=False, max_length=24)  # of the entry to be made


class AddForm(CardForm, AddingForm):
    pass


class CountForm(AddingForm):
    """`entries` are the keys of a row's models, as the page showed them."""

    entries = forms.RegexField(r"^[\w -]+\Z", max_length=33 * limits.ENTRIES)
    count = forms.IntegerField(min_value=0, max_value=limits.ENTRIES + 1)

    def clean_entries(self) -> list[str]:
        return str(self.cleaned_data["entries"]).split()


class UpdateForm(forms.Form):
    seen = forms.CharField()  # the `fingerprint` of the update that the page showed
    only = forms.UUIDField(required=False)  # the one pack whose versions count, at a tournament


class CompletionForm(forms.Form):
    """`units` reads "12:0 15:2": each card's key, and which way to field it."""

    units = forms.RegexField(
        r"^([0-9]{1,18}:[0-9]{1,2}( |\Z))*\Z", required=False, max_length=22 * limits.ENTRIES
    )
    stack = forms.IntegerField(min_value=0, max_value=limits.PLATES)

    def clean_units(self) -> list[tuple[int, int]]:
        pairs = (unit.split(":") for unit in self.cleaned_data["units"].split())
        return [(int(key), int(way)) for key, way in pairs]


class PackForm(forms.Form):
    use = forms.UUIDField(required=False)
    drop = forms.UUIDField(required=False)
    switch = forms.RegexField(f"^[+-]{UUID_PATTERN}$", required=False)  # either, for a toggle

    def clean(self) -> dict[str, Any]:
        if switch := self.cleaned_data.pop("switch", ""):
            self.cleaned_data["use" if switch[0] == "+" else "drop"] = UUID(switch[1:])
        return self.cleaned_data


class UndoForm(forms.Form):
    """The edit that the page showed, or a command still on its way; with neither, the last."""

    edit = forms.IntegerField(required=False)
    undoes = forms.CharField(required=False)


class EntryForm(forms.Form):
    entry = forms.SlugField()


class OrderForm(EntryForm):
    other = forms.SlugField()


class ReplaceForm(EntryForm, CardForm):
    pass


class OwnForm(CardForm):
    count = forms.IntegerField(min_value=0, max_value=limits.OWNED)


class TextsForm(PartialForm, EntryForm):
    nickname = TextField(max_length=limits.NAME, required=False)
    note = TextField(max_length=limits.NOTE, required=False)


class PriceForm(EntryForm):
    price = WholeField(max_value=limits.COST, required=False)


class PlatesForm(EntryForm):
    plates = forms.IntegerField(min_value=1, max_value=limits.PLATES)


class ChoiceForm(EntryForm):
    """A fit, an arsenal item or a trooper. A negative number takes it away."""

    choice = forms.IntegerField()


class ItemsForm(EntryForm):
    """Arsenal items, as "2 5"."""

    items = forms.RegexField(r"^([0-9]{1,2}( |\Z))+\Z", max_length=3 * limits.ROWS)

    def clean_items(self) -> set[int]:
        return set(map(int, self.cleaned_data["items"].split()))


class SeatForm(EntryForm):
    seat = forms.IntegerField()
    pick = forms.CharField(
        required=False,
        validators=[RegexValidator(r"^[\w-]+:[0-9]{1,2}\Z", _("The card has no such choice."))],
    )

    def clean_pick(self) -> Pick | None:
        entry, _colon, trooper = self.cleaned_data["pick"].partition(":")
        return Pick(entry, int(trooper)) if entry else None
