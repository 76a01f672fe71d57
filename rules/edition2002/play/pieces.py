"""A piece's figures as they stand, and formations.

An actor is a machine or a formation. A formation is known by a name that its troopers share; at the
start, each squad is one.
"""

from collections.abc import Sequence

from typing_extensions import TypeIs

from rules import limits
from rules.battle.ids import (
    ActorId,
    FormationId,
    PieceId,
    SideId,
    TrooperId,
    UnitId,
    is_trooper,
    row_of,
    unit_of,
)
from rules.battle.state import BattleState
from rules.battle.table import listed
from rules.edition2002.statlists import Bonus, Machine, Squad, Trooper, Vehicle, figures_of

FORMATION = "f"


def machine(board: BattleState, unit: UnitId) -> Machine:
    figures = figures_of(board.line(unit).entry)
    assert isinstance(figures, Machine)
    return figures


def vehicle(board: BattleState, unit: UnitId) -> Vehicle:
    figures = machine(board, unit)
    assert isinstance(figures, Vehicle)
    return figures


def trooper(board: BattleState, who: TrooperId) -> Trooper:
    figures = figures_of(board.line(who).entry)
    assert isinstance(figures, Squad)
    return figures.troopers[row_of(who) - 1]


def bonus(board: BattleState, unit: UnitId) -> Bonus:
    figures = machine(board, unit)
    return (
        figures.bonus(board.line(unit).entry.mounted) if isinstance(figures, Vehicle) else Bonus()
    )


def full_ammo(board: BattleState, unit: UnitId) -> int:
    return min(machine(board, unit).ammo + bonus(board, unit).ammo, limits.GAUGE)


def speed_of(board: BattleState, together: Sequence[PieceId]) -> int | None:
    """The slowest one's. None if one of them has only a price."""
    if any(map(board.is_price_only, together)):
        return None
    speeds = (
        trooper(board, x).speed if is_trooper(x) else vehicle(board, x).speed_at(board.damage[x])
        for x in together
    )
    return min(speeds, default=None)


def is_formation(actor: ActorId) -> TypeIs[FormationId]:
    return actor.startswith(FORMATION)


def formation_of(board: BattleState, who: TrooperId) -> FormationId:
    return board.formation[who] or FormationId(FORMATION + unit_of(who))


def formations(board: BattleState, side: SideId) -> dict[FormationId, list[TrooperId]]:
    found: dict[FormationId, list[TrooperId]] = {}
    for who in board.infantry(side):
        found.setdefault(formation_of(board, who), []).append(who)
    return found


def members(board: BattleState, formation: FormationId) -> list[TrooperId]:
    return formations(board, side_of(board, formation)).get(formation, [])


def side_of(board: BattleState, actor: ActorId) -> SideId:
    return SideId(actor[1]) if is_formation(actor) else board.owner(actor)


def name(board: BattleState, actor: ActorId) -> str:
    if not is_formation(actor):
        return board.name(actor)
    squads: dict[UnitId, list[int]] = {}
    for who in members(board, actor):
        squads.setdefault(unit_of(who), []).append(row_of(who))
    return " + ".join(f"{board.name(squad)} ({listed(rows)})" for squad, rows in squads.items())
