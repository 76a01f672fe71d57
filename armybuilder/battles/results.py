"""What an order came to, as the page shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from armybuilder.battles.models import Event

LINGERS = 3  # later events that leave an attack's result in view
_CLOSING = {"round", "end", "undo"}


class Throw(NamedTuple):
    unit: str
    part: str
    caption: str
    faces: int
    dice: list[tuple[int, bool | None]]  # and whether each went its roller's way


@dataclass(frozen=True)
class Result:
    headline: str
    effects: Sequence[str]
    advice: Sequence[str]
    throws: Sequence[Throw]
    working: Sequence[str] = ()
    number: int = 0


def of_report(report: Mapping[str, Any], working: Sequence[str] = (), number: int = 0) -> Result:
    throws = [
        Throw(unit, part, caption, faces, list(zip_longest(dice, marks[: len(dice)])))
        for unit, part, caption, faces, dice, marks in report["throws"]
    ]
    return Result(report["headline"], report["effects"], report["advice"], throws, working, number)


def of_event(event: Event) -> Result:
    """One that has no report shows its whole working."""
    plain: list[Any] = [["", "", label, faces, dice, []] for label, faces, dice in event.throws]
    report = event.told or {"headline": "", "effects": [], "advice": [], "throws": plain}
    return of_report(report, event.lines, event.number)


def lingering(latest_first: Sequence[Event]) -> Result | None:
    """The attacker ticks his unit off at once, and the other phone has yet to see who fell."""
    for place, event in enumerate(latest_first[: LINGERS + 1]):
        if event.order in _CLOSING or event.undone:
            return None
        if event.told.get("headline"):
            return of_event(event) if place else None
    return None
