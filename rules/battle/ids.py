"""How the pieces of a battle are named, in its state and in commands.

A side is "a" or "b", a unit is its side and its place in the list ("a3"), and a trooper is his
squad and his row ("a3.2"). The classes are for the type checker: stored ids come back as plain
strings, so tell them apart with `is_trooper`, never with `isinstance`.
"""

from typing import final

from typing_extensions import TypeIs


@final
class SideId(str): ...


@final
class UnitId(str): ...


@final
class TrooperId(str): ...


@final
class FormationId(str):
    """Troopers who act together, whatever their squads."""


PieceId = UnitId | TrooperId
ActorId = UnitId | FormationId

SIDES = (SideId("a"), SideId("b"))
UNLISTED = UnitId("?")  # a target that this battle does not track


def unit_id(side: SideId, place: int) -> UnitId:
    return UnitId(f"{side}{place}")


def trooper_id(squad: UnitId, row: int) -> TrooperId:
    return TrooperId(f"{squad}.{row}")


def home_side(who: PieceId) -> SideId:
    """The side that fielded it. A machine may have changed hands since."""
    return SideId(who[0])


def unit_of(who: PieceId) -> UnitId:
    return UnitId(who.partition(".")[0])


def row_of(trooper: TrooperId) -> int:
    return int(trooper.partition(".")[2])


def is_trooper(who: PieceId) -> TypeIs[TrooperId]:
    return "." in who
