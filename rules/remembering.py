"""Deprecated: editions word a card anew each time."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules._deprecation import warn
from rules.army import Entry
from rules.crew import CrewCandidate
from rules.edition import Edition

warn(__name__, "use an edition as it is")

Answer = TypeVar("Answer")
Value = TypeVar("Value")
Candidates = Callable[[Entry], Sequence[CrewCandidate]]


def remembering(edition: Edition) -> Edition:
    return edition


@dataclass(frozen=True)
class Keyed(Generic[Value]):
    """A value that is hashed and compared by its key alone."""

    key: Hashable
    value: Value = field(compare=False)
