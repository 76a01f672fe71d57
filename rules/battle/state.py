"""The armies, and the questions that every edition asks of a battle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules._deprecation import FormerAttribute, former_names
from rules.army import Army
from rules.battle.ids import (
    PieceId,
    SideId,
    TrooperId,
    UnitId,
    home_side,
    is_trooper,
    row_of,
    trooper_id,
    unit_id,
    unit_of,
)
from rules.battle.log import State
from rules.battle.stored import StoredState
from rules.crew import CrewCandidate
from rules.lines import Line
from rules.statlist import Kind

_TAG_LENGTH = 16  # of an army's title after a unit's name, on a phone's tile


class FieldedArmy(Protocol):
    """As much of an `Evaluation` as a battle needs."""

    @property
    def army(self) -> Army: ...

    @property
    def lines(self) -> Sequence[Line]: ...

    @property
    def total(self) -> Decimal: ...


class BattleState(StoredState):
    def __init__(self, armies: Mapping[SideId, FieldedArmy], state: State) -> None:
        super().__init__(state)
        self.armies = armies
        self.lines = {
            unit_id(side, place): line
            for side, result in armies.items()
            for place, line in enumerate(result.lines, 1)
        }

    def set(self, key: str, value: Any) -> None:
        super().set(key, value)
        if key.endswith((":crew", ":wreck")):
            self._forget_answers()

    def _forget_answers(self) -> None:
        """Those worked out from who sits where."""
        for name in ("_seats", "has_empty_machine"):
            vars(self).pop(name, None)

    def option(self, name: str) -> bool:
        return self.options[name]

    def line(self, who: PieceId) -> Line:
        return self.lines[unit_of(who)]

    def kind(self, who: PieceId) -> Kind | None:
        return self.line(who).entry.kind

    def is_price_only(self, who: PieceId) -> bool:
        """Its figures are on the player's paper card alone."""
        card = self.line(who).entry.statlist
        return card is not None and card.is_price_only

    def has_open_size(self, unit: UnitId) -> bool:
        """A squad with only a price need not say how many it is, so the battle keeps that."""
        card = self.line(unit).entry.statlist
        return card is not None and card.known_size is None

    def units(self, *kinds: Kind | None, side: SideId | None = None) -> list[UnitId]:
        found = (unit for unit, line in self.lines.items() if not kinds or line.entry.kind in kinds)
        return [unit for unit in found if not side or side == self.owner(unit)]

    def owner(self, who: PieceId) -> SideId:
        """Machines change hands; troopers never do."""
        return self.captor[who] or home_side(who)

    def others(self, side: SideId) -> list[SideId]:
        return [other for other in self.armies if other != side]

    def candidate(self, trooper: TrooperId) -> CrewCandidate:
        listed = self.line(trooper).candidates
        if self.is_price_only(trooper):
            return replace(listed[0], trooper=row_of(trooper))
        return next(each for each in listed if each.trooper == row_of(trooper))

    hand = FormerAttribute("candidate")

    def troopers(self, squad: UnitId) -> list[TrooperId]:
        if self.has_open_size(squad):
            return [trooper_id(squad, row) for row in range(1, self.size[squad] + 1)]
        return [trooper_id(squad, each.trooper) for each in self.line(squad).candidates]

    def living(self, squad: UnitId) -> list[TrooperId]:
        return [trooper for trooper in self.troopers(squad) if not self.dead[trooper]]

    def crew(self, machine: UnitId) -> list[TrooperId]:
        return list(self.crews[machine])

    def seat(self, trooper: TrooperId) -> UnitId | None:
        return self._seats.get(trooper)

    @cached_property
    def _seats(self) -> dict[TrooperId, UnitId]:
        return {trooper: unit for unit in self.lines for trooper in self.crew(unit)}

    def pilot(self, unit: PieceId) -> TrooperId | None:
        return (
            next(iter(self.crews[unit_of(unit)]), None) if self.kind(unit) is Kind.VEHICLE else None
        )

    def on_foot(self, *squads: UnitId) -> list[TrooperId]:
        """Everyone alive but the pilots: a gunner stands beside his gun."""
        return [each for squad in squads for each in self.living(squad) if not self._pilots(each)]

    def _pilots(self, trooper: TrooperId) -> bool:
        seat = self.seat(trooper)
        return seat is not None and self.kind(seat) is not Kind.GUN

    def infantry(self, side: SideId | None = None) -> list[TrooperId]:
        return self.on_foot(*self.units(Kind.SQUAD, side=side))

    def machines(self, side: SideId | None = None) -> list[UnitId]:
        return [u for u in self.units(Kind.VEHICLE, Kind.GUN, side=side) if not self.is_wreck(u)]

    def pieces(self, side: SideId | None = None) -> list[PieceId]:
        """Whatever can be hit."""
        return [*self.machines(side), *self.infantry(side)]

    @cached_property
    def has_empty_machine(self) -> bool:
        return any(not self.crews[unit] for unit in self.machines())

    def is_wreck(self, unit: UnitId) -> bool:
        return self.wrecked[unit]

    def is_out(self, side: SideId) -> bool:
        return not any(map(self.living, self.units(Kind.SQUAD, side=side)))

    def name(self, who: PieceId) -> str:
        label = self._labels[unit_of(who)]
        card = self.line(who).entry.statlist
        if is_trooper(who) and not (card and card.is_hero):
            return _("%(squad)s, trooper %(n)d") % {"squad": label, "n": row_of(who)}
        return label

    @cached_property
    def _labels(self) -> dict[UnitId, str]:
        """A name that both armies use also says whose it is."""
        used = [{line.title for line in result.lines} for result in self.armies.values()]
        both = set.intersection(*used) if len(used) > 1 else set()
        return {
            unit: f"{line.title} ({self._tag(home_side(unit))})"
            if line.title in both
            else line.title
            for unit, line in self.lines.items()
        }

    @cached_property
    def _short_titles(self) -> dict[SideId, str]:
        return {
            side: Truncator(result.army.title).chars(_TAG_LENGTH, truncate="…")
            for side, result in self.armies.items()
        }

    def _has_namesake(self, side: SideId) -> bool:
        return list(self._short_titles.values()).count(self._short_titles[side]) > 1

    def _tag(self, side: SideId) -> str:
        return side.upper() if self._has_namesake(side) else self._short_titles[side]

    def side_name(self, side: SideId) -> str:
        title = self.armies[side].army.title
        return f"{title} ({side.upper()})" if self._has_namesake(side) else title


if not TYPE_CHECKING:
    __getattr__ = former_names(
        __name__, Board="rules.battle.state.BattleState", SIDES="rules.battle.ids.SIDES"
    )
