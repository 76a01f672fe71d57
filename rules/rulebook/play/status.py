"""How a unit and a side stand."""

from collections.abc import Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from rules.battle._paper import COUNTER_TOP
from rules.battle._report import machine_flags
from rules.battle.ids import SideId, TrooperId, UnitId, row_of
from rules.battle.play import Status
from rules.battle.state import BattleState
from rules.battle.table import listed
from rules.rulebook.play import crews, pieces, turns
from rules.rulebook.statlists import Vehicle
from rules.statlist import Kind

Orders = Sequence[tuple[str, str]]


def status(board: BattleState, unit: UnitId, attacks: Orders) -> Status:
    """`attacks` are the edition's own orders, which come first."""
    kind, on_foot = board.kind(unit), board.on_foot(unit)
    is_recorded, counter = not board.is_price_only(unit), range(0)
    if not is_recorded and kind is not Kind.SQUAD:
        counter = range(max(board.hull[unit], COUNTER_TOP), -1, -1)
    if board.is_wreck(unit) or (kind is Kind.SQUAD and not on_foot):
        return Status(gauge=board.hull.get(unit), counter=counter)
    due = [("crash", _("Crash landing"))] if board.falling[unit] else []
    orders = [*due, *attacks]
    if kind is not Kind.GUN:
        orders += [("move", _("Move")), ("fight", _("Melee"))]
        orders += [("repair", _("Repair"))] if crews.repairers(board, unit) else []
    speed = min((pieces.trooper(board, who).speed for who in on_foot if is_recorded), default=None)
    facts = [
        _("%(who)s is running in panic.") % {"who": board.name(x)}
        for x in on_foot
        if board.panicking[x]
    ]
    if kind is Kind.SQUAD:
        orders += [("board", _("Man a machine"))] if board.has_empty_machine else []
    else:
        orders += [("leave", _("Get out"))] if board.crew(unit) else []
        orders += [("hit", _("Take damage"))] if len(board.armies) == 1 else []
        machine, fired = pieces.machine(board, unit), len(board.fired[unit])
        if not is_recorded:  # the zeros that use up a round stand in for its fire rate
            fired = sum(map(bool, board.fired[unit]))
        if isinstance(machine, Vehicle):
            speed = machine.speed_at(board.hull[unit])
            facts.append(_("Speed") + f" {speed}. {turns.pace(machine.chassis)}")
        rate = f" / {machine.fire_rate}" if is_recorded else ""
        facts += [_("Shots") + f": {fired}{rate}"] if fired else []
    waiting, active = turns.is_waiting(board, unit), board.active == unit
    orders += [("done", _("End activation"))] if waiting or active else []
    flags = machine_flags(board, unit) if kind is not Kind.SQUAD else _panic_flags(board, on_foot)
    gauge = board.hull.get(unit)
    return Status(
        orders, facts, gauge, waiting, active, speed, counter=counter, flags=flags, due=due
    )


def _panic_flags(board: BattleState, troopers: Sequence[TrooperId]) -> list[str]:
    rows = [row_of(who) for who in troopers if board.panicking[who]]
    return [_("in panic: %s") % listed(rows)] if rows else []


def is_armed(board: BattleState, unit: UnitId) -> bool:
    may_be = board.is_price_only(unit)
    if board.kind(unit) is Kind.SQUAD:
        free = (who for who in board.on_foot(unit) if not board.seat(who))
        return any(may_be or pieces.trooper(board, who).power for who in free)
    return may_be or any(weapon.power for weapon in pieces.weapons(board, unit).values())


def worth(board: BattleState, unit: UnitId) -> Decimal:
    """Points are paid for a whole unit, so it counts whole until it is gone."""
    gone = not board.living(unit) if board.kind(unit) is Kind.SQUAD else board.is_wreck(unit)
    return Decimal(0) if gone else board.line(unit).cost.value


def standing(board: BattleState, side: SideId) -> str:
    return _("yet to act: %d") % len(turns.waiting(board, side))
