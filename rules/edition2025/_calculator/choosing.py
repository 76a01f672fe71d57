"""Fields that both designers use."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.calculator import Group
from rules.dice import Dice
from rules.fields import DiceField

DICE = "dice"  # in place of a listed weapon


def choice(label: str, options: Sequence[Any], initial: str = "", hint: str = "") -> forms.Field:
    """With no initial value, it may be left empty."""
    unknown = _("The address has a choice that is not in this list. Choose one.")
    return forms.ChoiceField(
        label=label,
        choices=options,
        initial=initial,
        required=bool(initial),
        help_text=hint,
        error_messages={"invalid_choice": unknown, "required": unknown},
    )


def dice_fields(suffix: str) -> dict[str, forms.Field]:
    def dice(label: str, example: Dice) -> DiceField:
        missing = _("Enter a roll, such as %s.") % example.as_range()
        return DiceField(label=label, max_length=12, error_messages={"required": missing})

    return {
        f"range{suffix}": dice(_("Range"), Dice(1, 12)),
        f"power{suffix}": dice(_("Power"), Dice(2, 6)),
    }


def check_dice(form: forms.Form, suffix: str, covers: Callable[[Dice], bool], why: str) -> None:
    for name in (f"range{suffix}", f"power{suffix}"):
        if (dice := form.cleaned_data.get(name)) and not covers(dice):
            form.add_error(name, why)


def excuse_unread(form: forms.Form, groups: Iterable[Group]) -> None:
    """Dice that were typed and then left for a listed weapon are out of sight, and harmless."""
    for group in groups:
        if DICE not in (form.data[name] for name in group.fields):
            for name in group.by_dice:
                form.errors.pop(name, None)
