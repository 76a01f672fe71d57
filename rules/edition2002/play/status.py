"""How a unit and a side stand."""

from django.utils.translation import gettext as _

from rules.battle._paper import COUNTER_TOP
from rules.battle._report import machine_flags
from rules.battle.ids import FormationId, SideId, UnitId
from rules.battle.play import Status
from rules.battle.state import BattleState
from rules.edition2002.costs import move_cost
from rules.edition2002.play import pieces, turns
from rules.statlist import Kind
from rules.text import number


def _priced(order: str, label: str, price: int | None) -> tuple[str, str]:
    return order, label if price is None else f"{label} · {price}"


def status(board: BattleState, unit: UnitId) -> Status:
    if board.kind(unit) is None:
        return Status(gauge=board.plates[unit])
    actors = dict.fromkeys(pieces.formation_of(board, who) for who in board.on_foot(unit))
    is_vehicle, counter = board.kind(unit) is Kind.VEHICLE, range(0)
    if is_vehicle and board.is_price_only(unit):
        counter = range(max(board.damage[unit], COUNTER_TOP) + 1)
    if board.is_wreck(unit) or (board.kind(unit) is Kind.SQUAD and not actors):
        return Status(gauge=board.damage.get(unit), counter=counter)
    orders, facts = _squad(board, unit, list(actors)) if actors else _machine(board, unit)
    active = board.active in (unit, *actors)
    if active or board.stunned[unit]:
        orders.append(("done", _("End activation")))
    return Status(
        orders,
        facts,
        board.damage.get(unit),
        active=active,
        speed=pieces.speed_of(board, [unit] if is_vehicle else board.on_foot(unit)),
        can_fall=True,
        counter=counter,
        flags=() if actors else machine_flags(board, unit),
    )


def _squad(
    board: BattleState, unit: UnitId, actors: list[FormationId]
) -> tuple[list[tuple[str, str]], list[str]]:
    first = pieces.members(board, actors[0])
    orders = [
        _priced("move", _("Move"), move_cost(len(first)) if len(actors) == 1 else None),
        ("shoot", _("Shoot")),
        _priced("fight", _("Melee"), 1),
        _priced("reform", _("Reform"), 1),
        _priced("split", _("Split"), 1),
        _priced("merge", _("Merge"), 1),
        _priced("board", _("Man a machine"), 1),
        ("ability", _("Ability")),
        ("save", _("Saves")),
    ]
    whole = first == board.on_foot(unit)
    return orders, [] if whole else [_("Formation") + f": {pieces.name(board, a)}" for a in actors]


def _machine(board: BattleState, unit: UnitId) -> tuple[list[tuple[str, str]], list[str]]:
    def cost(column: str) -> int | None:
        return None if board.is_price_only(unit) else getattr(pieces.machine(board, unit), column)

    orders, facts = [_priced("shoot", _("Shoot"), cost("shot_cost"))], []
    if board.kind(unit) is Kind.VEHICLE:
        orders.insert(0, _priced("move", _("Move"), cost("maneuver_cost")))
        orders += [_priced("fight", _("Melee"), 1), _priced("reform", _("Turn over 90°"), 1)]
        if (speed := pieces.speed_of(board, [unit])) is not None:
            facts.append(_("Speed") + f" {speed}")
    if board.down[unit]:
        orders.append(_priced("repair", _("Repair"), cost("repair_cost")))
    if board.crew(unit):
        orders.append(_priced("leave", _("Get out"), 1 if board.pilot(unit) else None))
    if len(board.armies) == 1:
        orders.append(("hit", _("Take damage")))
    if board.stunned[unit]:
        facts.append(_("%(who)s misses its next activation.") % {"who": board.name(unit)})
    return orders, facts


def standing(board: BattleState, side: SideId) -> str:
    points = f"{board.points[side]} " + _("AP")
    return f"{points} · " + _("%s rating") % number(turns.rating(board, side))
