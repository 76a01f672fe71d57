"""The orders that only Star System has."""

from dataclasses import replace

from django.utils.translation import gettext as _

from rules.battle.ids import UnitId
from rules.battle.play import Status
from rules.battle.state import BattleState
from rules.edition2025 import combat
from rules.edition2025.play import _heroes, panic, shooting
from rules.rulebook.play import pieces
from rules.rulebook.play import status as shared
from rules.statlist import Kind


def status(board: BattleState, unit: UnitId) -> Status:
    orders = [("volley", _("Shoot"))] if shared.is_armed(board, unit) else []
    if board.kind(unit) is Kind.SQUAD:
        due = [("panic", _("Panic test"))] * panic.is_due(board, unit)
        orders += [] if board.threw_grenade[unit] else [("grenade", _("Grenade"))]
        found = replace(shared.status(board, unit, due + orders), due=due)
        return _heroes.with_lives_and_weapon(board, unit, found)
    if board.pilot(unit) and not pieces.is_in_the_air(board, unit) and len(board.armies) > 1:
        orders.append(("ram", _("Ram")))
    found = shared.status(board, unit, orders)
    if board.is_price_only(unit):
        return found
    armor = combat.zone_armor(pieces.machine(board, unit).zones, board.hull[unit])
    facts = [_("Armor") + f" {armor}", *found.facts] if board.hull[unit] else []
    return replace(found, facts=facts, tracks=shooting.tracks(board, unit))
