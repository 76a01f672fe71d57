"""An edition that words each card once, however many armies field it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from django.utils.translation import get_language

from rules.edition import Edition
from rules.lines import Line

Answer = TypeVar("Answer")


def remembering(edition: Edition) -> Edition:
    """These three may depend on a line's card and choices, but not on its army."""
    return replace(
        edition,
        face=_once_for_a_model(edition.face),
        glance=_once_for_a_model(edition.glance),
        advice=_once_for_a_model(edition.advice),
    )


@dataclass(frozen=True, eq=False)
class _Model:
    """Holds its line, and so keeps the card's id from being used again."""

    line: Line
    key: object

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Model) and other.key == self.key


def _once_for_a_model(work_out: Callable[[Line], Answer]) -> Callable[[Line], Answer]:
    @lru_cache(maxsize=2048)
    def remembered(model: _Model) -> Answer:
        return work_out(model.line)

    def answer(line: Line) -> Answer:
        entry = line.entry
        # By identity: hashing a whole card costs as much as wording it.
        key = (id(entry.statlist), entry.troopers, entry.equipment, entry.plates, get_language())
        return remembered(_Model(line, key))

    return answer
