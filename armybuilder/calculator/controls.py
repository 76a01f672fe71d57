"""A design's fields, as the page draws them. Django's widgets are slow at 400 options."""

from collections.abc import Iterable
from dataclasses import dataclass

from django import forms
from django.utils.html import format_html, format_html_join

from armybuilder.calculator.address import Address
from rules.calculator import Group
from rules.card import Stat


@dataclass(frozen=True)
class Section:
    group: Group
    fields: list[forms.BoundField]
    by_dice: list[forms.BoundField]
    outline: Stat | None

    @property
    def errors(self) -> list[forms.BoundField]:
        return [field for field in (*self.fields, *self.by_dice) if field.errors]


def sections(address: Address) -> list[Section]:
    fields, outlines = address.fields, address.design.outlines if address.design else {}
    groups = (Group(key="title", fields=("name", "faction")), *address.designer.groups())
    return [
        Section(
            group,
            [fields[name] for name in group.fields],
            [fields[name] for name in group.by_dice],
            outlines.get(group.key),
        )
        for group in groups
    ]


def options(field: forms.BoundField) -> str:
    """A value that is not on the list stays chosen, or the browser would put the first for it."""
    chosen, choices = field.value() or "", list(getattr(field.field, "choices", ()))

    def markup(pairs: Iterable[tuple[str, str]]) -> str:
        rows = ((value, " selected" * (value == chosen), label) for value, label in pairs)
        return format_html_join("", '<option value="{}"{}>{}</option>', rows)

    values = {key for value, x in choices for key in (dict(x) if isinstance(x, list) else [value])}
    if chosen not in values:
        choices.insert(0, (chosen, f"? {chosen[:30]}"))
    parts = (
        format_html('<optgroup label="{}">{}</optgroup>', value, markup(label))
        if isinstance(label, list)
        else markup([(value, label)])
        for value, label in choices
    )
    return format_html_join("", "{}", ((part,) for part in parts))
