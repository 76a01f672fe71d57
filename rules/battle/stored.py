"""The keys of a battle's state, and their types. Events store these keys, so none may change.

Those that start "now:" last one round. A key that is absent has its default.
"""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.battle.ids import ActorId, FormationId, PieceId, SideId, TrooperId, UnitId
from rules.battle.log import State

Who = TypeVar("Who", bound=str)
Value = TypeVar("Value")


@dataclass(frozen=True)
class One(Generic[Value]):
    """A value of the whole battle: `battle.round`."""

    key: str
    default: Value

    def __get__(self, stored: "StoredState", _owner: type) -> Value:
        value: Value = stored.get(self.key, self.default)
        return value

    def __set__(self, stored: "StoredState", value: Value) -> None:
        stored.set(self.key, value)


@dataclass(eq=False)  # not frozen, which is slow: a tap makes hundreds
class Each(Generic[Who, Value]):
    """A value for each piece or side: `battle.hull[unit]`."""

    stored: "StoredState"
    pattern: str
    default: Value

    def __getitem__(self, who: Who) -> Value:
        value: Value = self.stored.state.get(self.pattern.format(who), self.default)
        return value

    def __setitem__(self, who: Who, value: Value) -> None:
        self.stored.set(self.pattern.format(who), value)

    def __contains__(self, who: Who) -> bool:
        return self.pattern.format(who) in self.stored.state

    def get(self, who: Who) -> Value | None:
        """None where the piece has no such thing, as a squad has no hull."""
        value: Value | None = self.stored.get(self.pattern.format(who))
        return value


class StoredState:
    """Lists are replaced, never changed in place: the state before the order shares them."""

    round = One("round", 0)
    sides: One[list[SideId]] = One("sides", [])
    turn = One("turn", SideId("a"))
    winner = One("winner", "")  # a side, "draw", or an opponent who is not listed
    mission = One("mission", "")  # its slug
    last_round = One("last_round", 0)  # 0 is no limit
    markers = One("markers", 0)
    holders: One[list[str]] = One("holders", [])  # of each marker, when last asked
    ignores_rank = One("ignores_rank", False)  # a mission's troopers may pilot anything
    active: One[ActorId | None] = One("now:active", None)
    begun = One("now:begun", False)  # somebody has spent action points
    orders_given: One[list[str]] = One("now:orders", [])  # in this activation

    def __init__(self, state: State) -> None:
        self.state = dict(state)
        self.options: Each[str, bool] = Each(self, "option:{}", False)
        self.points: Each[SideId, int] = Each(self, "{}:points", 0)
        self.scenario_points: Each[SideId, int] = Each(self, "{}:scenario", 0)

        self.dead: Each[TrooperId, bool] = Each(self, "{}:dead", False)
        self.last_seat: Each[TrooperId, UnitId | None] = Each(self, "{}:last_seat", None)
        self.formation: Each[TrooperId, FormationId | None] = Each(self, "{}:formation", None)
        self.wounds: Each[TrooperId, int] = Each(self, "{}:wounds", 0)  # lives lost
        self.holding: Each[TrooperId, int] = Each(self, "{}:holding", 0)  # his weapon's number
        self.swapped: Each[TrooperId, int] = Each(self, "{}:swapped", 0)  # times
        self.rode: Each[TrooperId, bool] = Each(self, "now:{}:rode", False)

        self.crews: Each[UnitId, list[TrooperId]] = Each(self, "{}:crew", [])
        self.captor: Each[PieceId, SideId | None] = Each(self, "{}:owner", None)
        self.hull: Each[UnitId, int] = Each(self, "{}:hull", 0)
        self.damage: Each[UnitId, int] = Each(self, "{}:damage", 0)
        self.ammo: Each[UnitId, int] = Each(self, "{}:ammo", 0)
        self.plates: Each[UnitId, int] = Each(self, "{}:plates", 0)
        self.wrecked: Each[UnitId, bool] = Each(self, "{}:wreck", False)
        self.down: Each[PieceId, bool] = Each(self, "{}:down", False)
        self.stunned: Each[ActorId, bool] = Each(self, "{}:stunned", False)
        self.acted: Each[UnitId, bool] = Each(self, "now:{}:acted", False)
        self.fired: Each[UnitId, list[int]] = Each(self, "now:{}:fired", [])  # arsenal numbers

        self.falling: Each[UnitId, bool] = Each(
            self, "{}:falling", False
        )  # its crash is not rolled
        self.spent: Each[UnitId, list[int]] = Each(self, "{}:spent", [])  # an arsenal number a shot
        self.aim: Each[UnitId | SideId, list[str]] = Each(self, "{}:aim", [])  # at what, last time
        self.threw_grenade: Each[UnitId, bool] = Each(self, "{}:grenade", False)
        self.tested_nerve: Each[UnitId, bool] = Each(self, "{}:nerve", False)
        self.heroes_then: Each[UnitId, int] = Each(self, "{}:hero", 0)  # alive when one was with it

        # Of units with only a price.
        self.size: Each[UnitId, int] = Each(self, "{}:size", 6)  # the rows of a blank card
        self.last_typed: Each[str, str] = Each(self, "{}:typed", "")  # by unit and figure

        self.foes: Each[PieceId, list[PieceId]] = Each(self, "{}:foes", [])  # in melee with it
        self.deeds: Each[PieceId, list[str]] = Each(self, "now:{}:did", [])
        self.panicking: Each[PieceId, bool] = Each(self, "now:{}:panic", False)

    @property
    def round_is_untouched(self) -> bool:
        return not any(key.startswith("now:") for key in self.state)

    @property
    def named_formations(self) -> frozenset[FormationId]:
        return frozenset(value for key, value in self.state.items() if key.endswith(":formation"))

    def forget_round(self) -> None:
        self.clear("now:")

    def get(self, key: str, default: Any = None) -> Any:
        return self.state.get(key, default)

    def set(self, key: str, value: Any) -> None:
        if value is None or value is False or value == []:
            self.state.pop(key, None)
        else:
            self.state[key] = value

    def append(self, key: str, value: Any) -> None:
        self.set(key, [*self.get(key, ()), value])

    def clear(self, prefix: str) -> None:
        self.state = {key: value for key, value in self.state.items() if not key.startswith(prefix)}
