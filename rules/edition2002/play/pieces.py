"""A piece's figures as they stand, and formations.

An actor is a machine or a formation. A formation is known by a name that its troopers share; at the
start, each squad is one.
"""

from rules import limits
from rules.battle.board import Board, row_of, unit_of
from rules.battle.table import listed
from rules.edition2002.statlists import Bonus, Machine, Squad, Trooper, Vehicle, figures_of

FORMATION = "f"


def machine(board: Board, unit: str) -> Machine:
    figures = figures_of(board.line(unit).entry)
    assert isinstance(figures, Machine)
    return figures


def vehicle(board: Board, unit: str) -> Vehicle:
    figures = machine(board, unit)
    assert isinstance(figures, Vehicle)
    return figures


def trooper(board: Board, who: str) -> Trooper:
    figures = figures_of(board.line(who).entry)
    assert isinstance(figures, Squad)
    return figures.troopers[row_of(who) - 1]


def bonus(board: Board, unit: str) -> Bonus:
    figures = machine(board, unit)
    return (
        figures.bonus(board.line(unit).entry.mounted) if isinstance(figures, Vehicle) else Bonus()
    )


def full_ammo(board: Board, unit: str) -> int:
    return min(machine(board, unit).ammo + bonus(board, unit).ammo, limits.GAUGE)


def is_formation(actor: str) -> bool:
    return actor.startswith(FORMATION)


def formation_of(board: Board, who: str) -> str:
    return str(board.get(f"{who}:formation", FORMATION + unit_of(who)))


def formations(board: Board, side: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for who in board.infantry(side):
        found.setdefault(formation_of(board, who), []).append(who)
    return found


def members(board: Board, formation: str) -> list[str]:
    return formations(board, side_of(board, formation)).get(formation, [])


def side_of(board: Board, actor: str) -> str:
    return actor[1] if is_formation(actor) else board.owner(actor)


def name(board: Board, actor: str) -> str:
    if not is_formation(actor):
        return board.name(actor)
    squads: dict[str, list[int]] = {}
    for who in members(board, actor):
        squads.setdefault(unit_of(who), []).append(row_of(who))
    return " + ".join(f"{board.name(squad)} ({listed(rows)})" for squad, rows in squads.items())
