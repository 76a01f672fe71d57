"""How each sort of figure is read from typed text, and written back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from rules import limits
from rules.dice import Dice
from rules.text import fold

Label = str | Promise


def is_dash(text: str) -> bool:
    return not text.strip(" -–—−")


def spellings(label: Label) -> set[str]:
    """A label as it may be typed, in either language."""
    found = set()
    for language in ("en", "ru"):
        with translation.override(language):
            found.add(fold(str(label)))
    return found


class Cell:
    """Plain text. `read` raises ValueError with a message for the player."""

    widget = "text"
    longest = limits.NAME

    def read(self, text: str) -> Any:
        return "" if is_dash(text) else text

    def write(self, value: Any) -> str:
        return "" if value is None else str(value)


class Sentences(Cell):
    widget = "sentences"
    longest = limits.NOTE


@dataclass(frozen=True)
class Whole(Cell):
    widget = "number"
    required: bool = True
    blank: int | None = 0  # what an empty cell means, if it may be empty

    def read(self, text: str) -> int | None:
        if is_dash(text):
            if self.required:
                raise ValueError(_("This is missing."))
            return self.blank
        figure = "".join(text.split())
        if re.fullmatch(r"[-–—−][0-9]+([.,][0-9]+)?", figure):
            raise ValueError(_("“%s”: this cannot be negative.") % text[:30])
        found = re.fullmatch(r"\+?([0-9]+)([.,]0{1,2})?", figure)
        if not found:
            raise ValueError(_("“%s” is not a whole number.") % text[:30])
        if len(found[1]) > 9:
            raise ValueError(_("“%s” is too large.") % text[:30])
        return int(found[1])

    def write(self, value: Any) -> str:
        return "" if value is None or (not self.required and value == self.blank) else str(value)


@dataclass(frozen=True)
class Roll(Cell):
    widget = "dice"
    power: bool = False

    def read(self, text: str) -> str | None:
        return None if is_dash(text) else str(Dice.parse(text))

    def write(self, value: Any) -> str:
        if not value:
            return ""
        return Dice.parse(value).as_power() if self.power else Dice.parse(value).as_range()


class Switch(Cell):
    widget = "switch"

    def read(self, text: str) -> bool:
        word = text.casefold()
        if word in ("1", "+", "x", "х", "y", "yes", "true", "да", "истина"):
            return True
        if is_dash(word) or word in ("0", "n", "no", "false", "нет", "ложь"):
            return False
        raise ValueError(_("This must be one of: %s.") % ", ".join([_("yes"), _("no")]))

    def write(self, value: Any) -> str:
        return _("yes") if value else ""


class Choice(Cell):
    widget = "choice"

    def __init__(
        self, options: Mapping[Any, Label], former: Mapping[str, Any] | None = None
    ) -> None:
        """`former` holds words that older files used."""
        self.options, self.former = options, dict(former or {})
        self._words: dict[str, Any] = {}

    def read(self, text: str) -> Any:
        if is_dash(text):
            return None
        if not self._words:
            self._words = self.former | {
                word: value
                for value, label in self.options.items()
                for word in {fold(str(value)), *spellings(label)}
            }
        if fold(text) not in self._words:
            labels = ", ".join(map(str, self.options.values()))
            raise ValueError(
                _("“%(text)s” must be one of: %(options)s.")
                % {"text": text[:30], "options": labels}
            )
        return self._words[fold(text)]

    def write(self, value: Any) -> str:
        return str(self.options.get(value, ""))


class Numbers(Cell):
    """Arsenal boxes: "2, 3, 5"."""

    def read(self, text: str) -> list[Any]:
        if not re.fullmatch(r"[0-9,.; –—-]*", text) or re.search(r"[0-9] *[–—-]|[0-9]{4}", text):
            raise ValueError(_("List the numbers of arsenal items, like 1, 2, 5."))
        return list(dict.fromkeys(int(number) for number in re.findall("[0-9]+", text)))

    def write(self, value: Any) -> str:
        return ", ".join(map(str, value or ()))


class Groups(Numbers):
    """Groups that exclude each other: "1, 2 / 3"."""

    def read(self, text: str) -> list[Any]:
        return [group for part in text.split("/") if (group := Numbers().read(part))]

    def write(self, value: Any) -> str:
        return " / ".join(map(Numbers().write, value or ()))


def read_name(
    row: Mapping[str, str], column: str, *, required: bool, longest: int = limits.NAME
) -> dict[str, str] | None:
    """A name in both languages. Retyping one that had two spellings replaces both."""
    typed, russian, english = (
        row.get(column + end, "").replace("\r\n", "\n").strip() for end in ("", "_ru", "_en")
    )
    if russian and typed not in (russian, english):
        russian = english = typed
    names = {"ru": russian or typed or english, "en": english or typed}
    if not names["ru"]:
        if required:
            raise ValueError(_("This is missing."))
        return None
    if max(map(len, names.values())) > longest:
        raise ValueError(_("Too long: the limit is %s characters.") % longest)
    return names
