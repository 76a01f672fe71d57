"""The armies and the state, for reading.

A side is "a" or "b", a unit is its side and its place in the list ("a3"), and a trooper is his
squad and his row ("a3.2"). State keys read "a3:hull". Those that start "now:" last one round.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from rules.battle.log import State
from rules.crew import Hand
from rules.lines import Line
from rules.statlist import Kind

if TYPE_CHECKING:  # at run time it would bring in both editions
    from rules.evaluation import Evaluation

SIDES = ("a", "b")


def unit_of(who: str) -> str:
    return who.partition(".")[0]


def row_of(trooper: str) -> int:
    return int(trooper.partition(".")[2])


def is_trooper(who: str) -> bool:
    return "." in who


class Board:
    def __init__(self, armies: Mapping[str, Evaluation], state: State) -> None:
        self.armies, self.state = armies, dict(state)
        self.lines = {
            f"{side}{place}": line
            for side, result in armies.items()
            for place, line in enumerate(result.lines, 1)
        }

    def get(self, key: str, default: Any = None) -> Any:
        return self.state.get(key, default)

    def option(self, name: str) -> bool:
        return bool(self.get(f"option:{name}"))

    def line(self, who: str) -> Line:
        return self.lines[unit_of(who)]

    def kind(self, who: str) -> Kind | None:
        return self.line(who).entry.kind

    def units(self, *kinds: Kind | None, side: str = "") -> list[str]:
        found = (unit for unit, line in self.lines.items() if not kinds or line.entry.kind in kinds)
        return [unit for unit in found if side in ("", self.owner(unit))]

    def owner(self, who: str) -> str:
        """Machines change hands; troopers never do."""
        return str(self.get(f"{who}:owner", who[0]))

    def others(self, side: str) -> list[str]:
        return [other for other in self.armies if other != side]

    def hand(self, trooper: str) -> Hand:
        return next(hand for hand in self.line(trooper).hands if hand.trooper == row_of(trooper))

    def troopers(self, squad: str) -> list[str]:
        return [f"{squad}.{hand.trooper}" for hand in self.line(squad).hands]

    def living(self, squad: str) -> list[str]:
        return [trooper for trooper in self.troopers(squad) if not self.get(f"{trooper}:dead")]

    def crew(self, machine: str) -> list[str]:
        return list(self.get(f"{machine}:crew", ()))

    def seat(self, trooper: str) -> str | None:
        return self._seats.get(trooper)

    @cached_property
    def _seats(self) -> dict[str, str]:
        return {trooper: unit for unit in self.lines for trooper in self.crew(unit)}

    def pilot(self, unit: str) -> str | None:
        return next(iter(self.crew(unit)), None) if self.kind(unit) is Kind.VEHICLE else None

    def on_foot(self, *squads: str) -> list[str]:
        """Everyone alive but the pilots: a gunner stands beside his gun."""
        living = (trooper for squad in squads for trooper in self.living(squad))
        return [t for t in living if not (seat := self.seat(t)) or self.kind(seat) is Kind.GUN]

    def infantry(self, side: str = "") -> list[str]:
        return self.on_foot(*self.units(Kind.SQUAD, side=side))

    def machines(self, side: str = "") -> list[str]:
        return [u for u in self.units(Kind.VEHICLE, Kind.GUN, side=side) if not self.is_wreck(u)]

    def is_wreck(self, unit: str) -> bool:
        return bool(self.get(f"{unit}:wreck"))

    def is_out(self, side: str) -> bool:
        return not any(map(self.living, self.units(Kind.SQUAD, side=side)))

    def name(self, who: str) -> str:
        label = self._labels[unit_of(who)]
        if is_trooper(who):
            return _("%(squad)s, trooper %(n)d") % {"squad": label, "n": row_of(who)}
        return label

    @cached_property
    def _labels(self) -> dict[str, str]:
        """A name that both armies use also gets its side's letter."""
        used = [{line.title for line in result.lines} for result in self.armies.values()]
        both = set.intersection(*used) if len(used) > 1 else set()
        return {
            unit: f"{line.title} ({unit[0].upper()})" if line.title in both else line.title
            for unit, line in self.lines.items()
        }

    def side_name(self, side: str) -> str:
        title = self.armies[side].army.title
        shared = any(self.armies[other].army.title == title for other in self.others(side))
        return f"{title} ({side.upper()})" if shared else title
