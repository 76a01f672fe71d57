"""Dice expressions such as 2D6+3."""

import re
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _

from rules import limits
from rules.text import in_russian

_DICE = re.compile(
    r"\s*([0-9]{0,6})\s*[dдк]\s*([0-9]{1,6})\s*(?:([-+−–—])\s*([0-9]{1,6})\s*)?", re.IGNORECASE
)


@dataclass(frozen=True)
class Dice:
    count: int
    faces: int
    modifier: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.count <= limits.DICE:
            raise ValueError(_("A roll takes from 1 to %d dice.") % limits.DICE)
        if not 2 <= self.faces <= limits.FACES:
            raise ValueError(_("A die has from 2 to %d faces.") % limits.FACES)
        if abs(self.modifier) > limits.FIGURE:
            raise ValueError(_("A modifier goes up to %d.") % limits.FIGURE)

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _DICE.fullmatch(text)
        if not match:
            raise ValueError(_("“%s” is not a roll. Write it like D6+2 or 2D12.") % text[:30])
        count, faces, sign, modifier = match.groups()
        return cls(int(count or 1), int(faces), int(modifier or 0) * (1 if sign == "+" else -1))

    def __str__(self) -> str:
        return self._spell("D", with_one=False)

    def as_range(self) -> str:
        return self._spell("Д" if in_russian() else "D", with_one=False)

    def as_power(self) -> str:
        """Cards always print how many power dice there are, as that is the ammo spent."""
        return self._spell("Д" if in_russian() else "D", with_one=True)

    def _spell(self, letter: str, *, with_one: bool) -> str:
        count = self.count if with_one or self.count > 1 else ""
        modifier = f"{self.modifier:+d}" if self.modifier else ""
        return f"{count}{letter}{self.faces}{modifier}"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """In files, dice are strings."""
        from pydantic_core import core_schema

        return core_schema.no_info_after_validator_function(
            cls.parse, core_schema.str_schema(), serialization=core_schema.to_string_ser_schema()
        )
