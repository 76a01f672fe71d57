"""A piece's figures, as they stand."""

from rules.battle.board import Board, is_trooper, row_of
from rules.edition2005.odds import Target
from rules.edition2005.statlists import Machine, Squad, Trooper, Vehicle, Weapon, figures_of


def machine(board: Board, unit: str) -> Machine:
    figures = figures_of(board.line(unit).entry)
    assert isinstance(figures, Machine)
    return figures


def trooper(board: Board, who: str) -> Trooper:
    figures = figures_of(board.line(who).entry)
    assert isinstance(figures, Squad)
    return figures.troopers[row_of(who) - 1]


def weapons(board: Board, unit: str) -> dict[int, Weapon]:
    return {n: machine(board, unit).arsenal[n - 1] for n in board.line(unit).entry.mounted}


def chassis(board: Board, who: str) -> str | None:
    figures = figures_of(board.line(who).entry)
    return figures.chassis if isinstance(figures, Vehicle) else None


def armor(board: Board, who: str) -> int:
    return trooper(board, who).armor if is_trooper(who) else int(board.get(f"{who}:hull"))


def as_target(board: Board, who: str) -> Target:
    if is_trooper(who):
        return Target("trooper", (armor(board, who),))
    pilot = board.pilot(who)
    pilot_armor = armor(board, pilot) if pilot else None
    return Target(
        "flyer" if chassis(board, who) == "flyer" else "vehicle", (armor(board, who),), pilot_armor
    )
