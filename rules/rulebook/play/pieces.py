"""A piece's figures, as they stand."""

from rules.battle.ids import PieceId, TrooperId, UnitId, is_trooper, row_of
from rules.battle.state import BattleState
from rules.rulebook.odds import Target, TargetKind
from rules.rulebook.statlists import Machine, Squad, Trooper, Vehicle, Weapon, figures_of


def machine(board: BattleState, unit: UnitId) -> Machine:
    figures = figures_of(board.line(unit).entry)
    assert isinstance(figures, Machine)
    return figures


def trooper(board: BattleState, who: TrooperId) -> Trooper:
    figures = figures_of(board.line(who).entry)
    assert isinstance(figures, Squad)
    return figures.troopers[row_of(who) - 1]


def weapons(board: BattleState, unit: UnitId) -> dict[int, Weapon]:
    return {n: machine(board, unit).arsenal[n - 1] for n in board.line(unit).entry.mounted}


def chassis(board: BattleState, who: PieceId) -> str | None:
    figures = figures_of(board.line(who).entry)
    return figures.chassis if isinstance(figures, Vehicle) else None


def armor(board: BattleState, who: PieceId) -> int:
    return trooper(board, who).armor if is_trooper(who) else board.hull[who]


def as_target(board: BattleState, who: PieceId) -> Target:
    if is_trooper(who):
        return Target("trooper", (armor(board, who),))
    pilot = board.pilot(who)
    pilot_armor = armor(board, pilot) if pilot else None
    kind: TargetKind = "flyer" if chassis(board, who) == "flyer" else "vehicle"
    return Target(kind, (armor(board, who),), pilot_armor, machine(board, who).zones)


def is_in_the_air(board: BattleState, who: PieceId) -> bool:
    return chassis(board, who) == "flyer" and board.pilot(who) is not None
