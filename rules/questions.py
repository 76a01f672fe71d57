"""What every edition's odds forms have in common, and the shape of their answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.fields import SwitchField
from rules.lines import Line


@dataclass(frozen=True)
class Chosen:
    line: Line
    pilot: tuple[int, ...] = ()  # armor, melee, firepower


class Units(Protocol):
    """The units that a page offers, as titled groups of keys and labels."""

    groups: list[tuple[str, list[tuple[str, str]]]]

    def find(self, key: str) -> Chosen | None: ...


@dataclass(frozen=True)
class Report:
    headline: str
    chance: Fraction
    working: str
    figures: Sequence[tuple[str, Fraction]] = ()
    spreads: Sequence[tuple[str, Sequence[tuple[int, Fraction]]]] = ()
    curve: Sequence[tuple[int, Fraction]] = field(default=())


def figure(
    label: Any, initial: int, most: int = limits.FIGURE, least: int = 0
) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=least, max_value=most)


class Question(forms.Form):
    """A field that the address leaves out takes its initial value, so every link answers."""

    use_required_attribute = False
    attacker = forms.ChoiceField(label=_("Attacker"), required=False)
    target = forms.ChoiceField(label=_("Target"), required=False)
    TARGET_FIELDS: Sequence[str] = ()
    SITUATION_FIELDS: Sequence[str] = ()

    def __init__(self, query: QueryDict, units: Units) -> None:
        data = {n: query.get(n) or f.initial for n, f in self.base_fields.items()}
        if "distance" in data and query.get("distance") == "":
            data["distance"] = ""  # rubbed out, which is not the same as left out
        super().__init__(data)
        self.ours, self.theirs = (self._choose(name, units) for name in ("attacker", "target"))
        self.adapt()

    def _choose(self, name: str, units: Units) -> Chosen | None:
        key = self.data[name] or ""
        chosen = units.find(key)
        listed = any(key == value for _title, options in units.groups for value, _label in options)
        linked = [(key, chosen.line.label)] if chosen and not listed else []
        self.set_choices(name, [("", _("Type the figures")), *linked, *units.groups])
        gone = _("That card is no longer in the catalogue.")
        private = _("That is a player's own card. Ask them for its pack, or type its figures.")
        self.fields[name].error_messages["invalid_choice"] = private if "/" in key else gone
        return chosen

    def set_choices(self, name: str, choices: Iterable[Any]) -> None:
        field = self.fields[name]
        if isinstance(field, forms.ChoiceField):
            field.choices = list(choices)

    def offer(self, name: str, choices: Sequence[tuple[Any, Any]]) -> None:
        """Choices that depend on the unit. One left over from another unit falls to the first."""
        self.set_choices(name, choices)
        if str(self.data[name]) not in [str(value) for value, _label in choices]:
            self.data = {**self.data, name: choices[0][0]}

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def is_on(self, name: str) -> bool:
        return name in self.fields and SwitchField.reads_as_on(self.data[name])

    def sections(self) -> list[list[forms.BoundField]]:
        later = [*self.TARGET_FIELDS, *self.SITUATION_FIELDS]
        groups = [
            [n for n in self.fields if n not in later],
            self.TARGET_FIELDS,
            self.SITUATION_FIELDS,
        ]
        return [[self[name] for name in names if name in self.fields] for names in groups]

    def adapt(self) -> None:
        """Drops the fields that the chosen units or switches make pointless."""
        raise NotImplementedError

    def report(self) -> Report:
        raise NotImplementedError
