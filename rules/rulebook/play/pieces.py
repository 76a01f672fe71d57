"""A piece's figures, as they stand.

A unit with only a price stands in with no weapon and no limit. Attacks go through `_figures`.
"""

from rules import limits
from rules.battle.ids import PieceId, TrooperId, UnitId, is_trooper, row_of
from rules.battle.state import BattleState
from rules.rulebook.odds import Target, TargetKind
from rules.rulebook.statlists import (
    HandWeapon,
    Machine,
    Squad,
    Trooper,
    Vehicle,
    Weapon,
    figures_of,
)


def machine(board: BattleState, unit: UnitId) -> Machine:
    if board.is_price_only(unit):
        rank = board.line(unit).crew_need.rank
        return Machine(cost=0, rank=rank, fire_rate=limits.FIGURE, hull=limits.GAUGE)
    figures = figures_of(board.line(unit).entry)
    assert isinstance(figures, Machine)
    return figures


def trooper(board: BattleState, who: TrooperId) -> Trooper:
    """A hero who has yet to choose his weapon counts as holding one that shoots."""
    if board.is_price_only(who):
        return Trooper(rank=board.candidate(who).rank, speed=0, melee=0, armor=0)
    figures = figures_of(board.line(who).entry)
    assert isinstance(figures, Squad)
    if not figures.hand_weapons:
        return figures.troopers[row_of(who) - 1]
    if held := board.holding[who]:
        return figures.fighters[held - 1]
    return max(figures.fighters, key=lambda each: bool(each.power))


def hand_weapons(board: BattleState, who: TrooperId) -> dict[int, HandWeapon]:
    card = board.line(who).entry.statlist
    return card.figures.hand_weapons if card and isinstance(card.figures, Squad) else {}


def full_lives(board: BattleState, who: PieceId) -> int:
    card = board.line(who).entry.statlist
    return card.lives if card else 1


def lives(board: BattleState, who: TrooperId) -> int:
    return 0 if board.dead[who] else full_lives(board, who) - board.wounds[who]


def weapons(board: BattleState, unit: UnitId) -> dict[int, Weapon]:
    return {n: machine(board, unit).arsenal[n - 1] for n in board.line(unit).entry.mounted}


def chassis(board: BattleState, who: PieceId) -> str | None:
    card = board.line(who).entry.statlist
    return card.figures.chassis if card and isinstance(card.figures, Vehicle) else None


def armor(board: BattleState, who: PieceId) -> int:
    return trooper(board, who).armor if is_trooper(who) else board.hull[who]


def as_target(board: BattleState, who: PieceId) -> Target:
    if is_trooper(who):
        return Target("trooper", (armor(board, who),), lives=max(lives(board, who), 1))
    pilot = board.pilot(who)
    pilot_armor = armor(board, pilot) if pilot else None
    kind: TargetKind = "flyer" if chassis(board, who) == "flyer" else "vehicle"
    return Target(kind, (armor(board, who),), pilot_armor, machine(board, who).zones)


def is_in_the_air(board: BattleState, who: PieceId) -> bool:
    return chassis(board, who) == "flyer" and board.pilot(who) is not None
