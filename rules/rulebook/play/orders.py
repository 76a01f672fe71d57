"""The orders that read the same in both editions."""

from rules.battle import _paper, common
from rules.battle.play import Order
from rules.rulebook.play import crews, hulls, status, turns

ORDERS: dict[str, Order] = {
    "join": turns.join,
    "round": turns.next_round,
    "turn": common.turn_giving(turns.finish),
    "end": common.ending(status.worth),
    "acted": turns.set_acted,
    "done": turns.done,
    "board": _paper.counting_own(crews.board),
    "leave": crews.leave,
    "repair": crews.repair,
    "dead": hulls.set_dead,
    "gauge": hulls.set_hull,
    "size": _paper.set_size,
}
