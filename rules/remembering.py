"""An edition that words each card once, however many armies field it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Generic, TypeVar

from django.utils.translation import get_language

from rules.army import Entry
from rules.crew import CrewCandidate
from rules.edition import Edition
from rules.lines import Line
from rules.statlist import Kind

Answer = TypeVar("Answer")
Value = TypeVar("Value")
Candidates = Callable[[Entry], Sequence[CrewCandidate]]


def remembering(edition: Edition) -> Edition:
    """These may depend on an entry's card and choices, but not on its army."""
    return replace(
        edition,
        face=_once_for_a_model(edition.face),
        glance=_once_for_a_model(edition.glance),
        advice=_once_for_a_model(edition.advice),
        candidates=_once_for_a_squad(edition.candidates),
    )


@dataclass(frozen=True)
class Keyed(Generic[Value]):
    """A value that a cache knows by another key: hashing a whole card costs as much as wording it.

    The key may hold a card's `id`, which cannot be used again while the cache keeps the value.
    """

    key: Hashable
    value: Value = field(compare=False)


def _once_for_a_model(work_out: Callable[[Line], Answer]) -> Callable[[Line], Answer]:
    @lru_cache(maxsize=2048)
    def remembered(model: Keyed[Line]) -> Answer:
        return work_out(model.value)

    def answer(line: Line) -> Answer:
        entry = line.entry
        key = (id(entry.statlist), entry.troopers, entry.equipment, entry.plates, get_language())
        return remembered(Keyed(key, line))

    return answer


def _once_for_a_squad(work_out: Candidates) -> Candidates:
    @lru_cache(maxsize=2048)
    def remembered(squad: Keyed[Entry]) -> Sequence[CrewCandidate]:
        return work_out(squad.value)

    def answer(entry: Entry) -> Sequence[CrewCandidate]:
        if entry.kind is not Kind.SQUAD:
            return []
        return list(remembered(Keyed((id(entry.statlist), entry.id, entry.troopers), entry)))

    return answer
