"""What the import preview asks about each name of a typed list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.forms import PriceOnlyForm
from armybuilder.formats.results import Answer, Reading
from armybuilder.site.fields import WholeField
from rules import limits

_FIELD = re.compile(r"answer-([0-9]{1,4})|row([0-9]{1,4})-\w+")


class OwnPriceForm(forms.Form):
    price = WholeField(label=_("Price of one"), max_value=limits.COST, required=False)


@dataclass(frozen=True)
class Row:
    index: int
    reading: Reading
    price: OwnPriceForm
    unrecorded: PriceOnlyForm  # bound once the player has chosen its kind

    @property
    def is_open(self) -> bool:
        """Whether the import must wait for it. An unknown name may simply stay out."""
        if self.unrecorded.is_bound and not self.reading.certain:
            return not self.unrecorded.is_valid()
        return bool(self.price.errors or (self.reading.candidates and not self.reading.taken))


class Questions:
    def __init__(self, posted: QueryDict) -> None:
        self.posted = posted

    def answers(self) -> dict[int, Answer]:
        fields = filter(None, map(_FIELD.fullmatch, self.posted))
        return {n: self._answer(n) for n in {int(found[1] or found[2]) for found in fields}}

    def rows(self, readings: Sequence[Reading]) -> list[Row]:
        return [
            Row(n, reading, self._price(n), self._unrecorded(n, reading))
            for n, reading in enumerate(readings)
        ]

    def _answer(self, index: int) -> Answer:
        price, unrecorded = self._price(index), self._unrecorded(index)
        return Answer(
            key=self.posted.get(f"answer-{index}", ""),
            price=price.cleaned_data["price"] if price.is_valid() else None,
            unrecorded=unrecorded.cleaned_data["unit"] if unrecorded.is_valid() else None,
        )

    def _price(self, index: int) -> OwnPriceForm:
        return OwnPriceForm(self.posted, prefix=f"row{index}")

    def _unrecorded(self, index: int, reading: Reading | None = None) -> PriceOnlyForm:
        chosen = self.posted.get(f"row{index}-unit_kind")
        initial = (
            {"unit_name": reading.name[: limits.NAME], "cost": reading.stated} if reading else {}
        )
        return PriceOnlyForm(self.posted if chosen else None, initial=initial, prefix=f"row{index}")
