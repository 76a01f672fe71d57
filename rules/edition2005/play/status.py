"""How a unit and a side stand."""

from decimal import Decimal

from django.utils.translation import gettext as _

from rules.battle.ids import SideId, UnitId
from rules.battle.play import Status
from rules.battle.state import BattleState
from rules.edition2005.play import crews, pieces, turns
from rules.edition2005.statlists import Vehicle
from rules.statlist import Kind


def status(board: BattleState, unit: UnitId) -> Status:
    kind, facts = board.kind(unit), []
    if board.is_wreck(unit) or (kind is Kind.SQUAD and not board.on_foot(unit)):
        return Status(gauge=board.hull.get(unit))
    orders = [("shoot", _("Shoot"))]
    if kind is not Kind.GUN:
        orders = [("move", _("Move")), *orders, ("fight", _("Melee"))]
        orders += [("repair", _("Repair"))] if crews.repairers(board, unit) else []
    if kind is Kind.SQUAD:
        empty = any(not board.crew(other) for other in board.machines())
        orders += [("board", _("Man a machine"))] if empty else []
        orders += [("hit", _("Survival test"))] if len(board.armies) == 1 else []
        panicking = [who for who in board.living(unit) if board.panicking[who]]
        facts += [_("%(who)s is running in panic.") % {"who": board.name(who)} for who in panicking]
    else:
        orders += [("leave", _("Get out"))] if board.crew(unit) else []
        orders += [("hit", _("Take damage"))] if len(board.armies) == 1 else []
        machine, fired = pieces.machine(board, unit), len(board.fired[unit])
        if isinstance(machine, Vehicle):
            speed = machine.speed_at(pieces.armor(board, unit))
            facts.append(_("Speed") + f" {speed}. {turns.pace(machine.chassis)}")
        facts += [_("Shots") + f": {fired} / {machine.fire_rate}"] if fired else []
    waiting = unit in turns.waiting(board, board.owner(unit))
    active = board.active == unit
    return Status(
        orders=[*orders, *([("done", _("End activation"))] if waiting or active else [])],
        facts=facts,
        gauge=board.hull.get(unit),
        waiting=waiting,
        active=active,
    )


def worth(board: BattleState, unit: UnitId) -> Decimal:
    """Points are paid for a whole unit, so it counts whole until it is gone."""
    gone = not board.living(unit) if board.kind(unit) is Kind.SQUAD else board.is_wreck(unit)
    return Decimal(0) if gone else board.line(unit).cost.value


def standing(board: BattleState, side: SideId) -> str:
    return _("yet to act: %d") % len(turns.waiting(board, side))
