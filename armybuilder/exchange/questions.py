"""What the import preview asks about each name of a typed list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.forms import PriceOnlyForm
from armybuilder.formats.results import LEFT_OUT, Answer, Candidate, ImportResult, Reading
from armybuilder.site.fields import WholeField
from rules import limits
from rules.text import fold

NEAR_MATCHES = 3
MOST_FULL_MENUS = 60  # rows; a longer list is offered near matches only
_FIELD = re.compile(r"answer-([0-9]{1,4})|row([0-9]{1,4})-\w+")


class RowForm(forms.Form):
    count = WholeField(label=_("How many"), max_value=limits.PLATES, required=False)
    price = WholeField(label=_("Price of one"), max_value=limits.COST, required=False)


@dataclass(frozen=True)
class Row:
    index: int
    reading: Reading
    form: RowForm
    unrecorded: PriceOnlyForm  # bound once the player has chosen its kind
    answer: str
    near: Sequence[Candidate]
    others: Sequence[Candidate]
    heading: str  # of its army, if it is the first row of one among several

    @property
    def is_open(self) -> bool:
        """Whether the import must wait for it. An unknown name may simply stay out."""
        if self.reading.refusal:
            return True
        if self.unrecorded.is_bound and not self.reading.certain:
            return not (self.unrecorded.is_valid() and self.reading.taken) or bool(self.form.errors)
        is_undecided = (self.reading.candidates or self.reading.counts) and not self.reading.taken
        return bool(self.form.errors or (is_undecided and self.answer != LEFT_OUT))


class Questions:
    def __init__(self, posted: QueryDict) -> None:
        self.posted = posted

    def answers(self) -> dict[int, Answer]:
        fields = filter(None, map(_FIELD.fullmatch, self.posted))
        return {n: self._answer(n) for n in {int(found[1] or found[2]) for found in fields}}

    def rows(self, found: ImportResult) -> list[Row]:
        rows: list[Row] = []
        has_menus = len(found.readings) <= MOST_FULL_MENUS
        for army, typed in zip(found.armies, found.lists, strict=False):
            units = sorted(typed.units, key=lambda unit: fold(unit.label))
            heading = army.title if len(found.lists) > 1 else ""
            for n, reading in enumerate(typed.readings, len(rows)):
                near = reading.candidates or _near(reading.name, units)
                others = [unit for unit in units if has_menus and unit not in near]
                form, unrecorded = self._form(n), self._unrecorded(n, reading)
                answer = self.posted.get(f"answer-{n}", "")
                rows.append(Row(n, reading, form, unrecorded, answer, near, others, heading))
                heading = ""
        return rows

    def _answer(self, index: int) -> Answer:
        form, unrecorded = self._form(index), self._unrecorded(index)
        form.full_clean()
        return Answer(
            key=self.posted.get(f"answer-{index}", ""),
            count=form.cleaned_data.get("count"),
            price=form.cleaned_data.get("price"),
            unrecorded=unrecorded.cleaned_data["unit"] if unrecorded.is_valid() else None,
        )

    def _form(self, index: int) -> RowForm:
        return RowForm(self.posted, prefix=f"row{index}")

    def _unrecorded(self, index: int, reading: Reading | None = None) -> PriceOnlyForm:
        chosen, initial = self.posted.get(f"row{index}-unit_kind"), {}
        if reading:
            cost = reading.prices[0].price if len(reading.prices) == 1 else None
            initial = {"unit_name": reading.name[: limits.NAME], "cost": cost}
        return PriceOnlyForm(self.posted if chosen else None, initial=initial, prefix=f"row{index}")


def _near(name: str, units: Sequence[Candidate]) -> list[Candidate]:
    from rapidfuzz import process  # on first use, as it would slow every start

    labels = [fold(unit.label) for unit in units]
    found = process.extract(fold(name), labels, limit=NEAR_MATCHES, score_cutoff=60)
    return [units[index] for _label, _score, index in found]
