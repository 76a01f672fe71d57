"""Names as people type and paste them, and the forms about one person."""

import re

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.site.fields import TextField
from armybuilder.tournaments.competition.forms import ActionForm, KeyField, SeenField
from rules import limits

_NUMBERING = re.compile(r"^[\s\ufeff\u200b]*(?:\d{1,3}(?:[.)](?!\d)|\t)|[-–—•*]\s)?\s*")
_BRACKETS = r"\([^()]{0,60}\)"
_ANY_BREAK = r"[,;\t]|\s(?=\d{1,3}[.)]\s)"
_COMMA_AND_NUMBER = r"[,;]\s{0,3}(?=\d{1,3}[.)]\s{0,3}[^\W\d])"


def _parted(text: str) -> list[str]:
    """One name to a line, unless it is a single line, or runs on from line to line with commas."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        return _split(lines, _ANY_BREAK)
    if any(_NUMBERING.sub("", line) != line.lstrip() for line in lines[1:]):
        return _split(lines, _COMMA_AND_NUMBER)
    runs_on = all(line.rstrip().endswith(",") for line in lines[:-1])
    return _split(lines, ",") if runs_on else lines


def _split(lines: list[str], mark: str) -> list[str]:
    """At each mark that is not in a name's brackets."""
    pattern = re.compile(f"({_BRACKETS})|{mark}")
    broken = (pattern.sub(lambda found: found[1] or "\n", line) for line in lines)
    return [part for line in broken for part in line.splitlines()]


class NameField(TextField):
    def __init__(self) -> None:
        super().__init__(max_length=limits.NAME, error_messages={"required": _("Enter a name.")})

    def to_python(self, value: object) -> str:
        return " ".join(super().to_python(value).split())


class PlayerForm(ActionForm):
    typed = ["player"]
    player = NameField()


class NamesForm(ActionForm):
    typed = ["names"]
    names = TextField(error_messages={"required": _("Enter a name.")})

    def clean_names(self) -> list[str]:
        parts = _parted(self.cleaned_data["names"])
        texts = (_NUMBERING.sub("", part).strip().rstrip(",;") for part in parts)
        names = []
        for text in texts:
            try:
                names.append(NameField().clean(text))
            except forms.ValidationError as error:
                if error.error_list[0].code != "required":
                    raise forms.ValidationError(f"{text[:30]}… {error.messages[0]}") from error
        if not names:
            raise forms.ValidationError(_("Enter a name."))
        return names


class EntrantForm(ActionForm):
    entrant = KeyField()


class RenameForm(PlayerForm, EntrantForm):
    was = SeenField()


class RenewEntryForm(EntrantForm):
    seen = forms.CharField()
    release = forms.BooleanField(required=False)
