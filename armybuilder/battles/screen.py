"""The board as the page draws it: the cards, live."""

from typing import Any

from django.utils.translation import gettext as _

from rules.battle.ids import SideId, UnitId, home_side, row_of
from rules.battle.play import BattleRules, score
from rules.battle.state import BattleState
from rules.editions import EDITIONS
from rules.printing.cards import card_of
from rules.statlist import Kind


def sides(play: BattleRules, board: BattleState) -> list[dict[str, Any]]:
    return [
        {
            "letter": side,
            "name": board.side_name(side),
            "color": result.army.faction.color,
            "standing": _("out") if board.is_out(side) else play.standing(board, side),
            "turn": board.turn == side and not board.winner,
            "has_points": side in board.points,
            "score": score(play, board, side),
            "units": [_unit(play, board, unit) for unit in board.units(side=side)],
        }
        for side, result in board.armies.items()
    ]


def _unit(play: BattleRules, board: BattleState, unit: UnitId) -> dict[str, Any]:
    line, status = board.line(unit), play.status(board, unit)
    card = card_of(EDITIONS[board.armies[home_side(unit)].army.edition], line)
    machine = board.kind(unit) in (Kind.VEHICLE, Kind.GUN)
    crew = "; ".join(map(board.name, board.crew(unit))) or _("nobody")
    role = _("Pilot") if board.kind(unit) is Kind.VEHICLE else _("Gunner")
    return {
        "id": unit,
        "name": board.name(unit),
        "card": card,
        "status": status,
        "gone": not play.worth(board, unit) and not status.orders,
        "acted": board.acted[unit],
        "marks_acting": "acted" in play.orders and board.kind(unit) is not Kind.GUN,
        "captured": board.owner(unit) != home_side(unit),
        "machine": machine,
        "down": board.down[unit],
        "crew": f"{role}: {crew}" if machine else "",
        "troopers": [
            {
                "id": who,
                "row": card.face.rows[row_of(who) - 1],
                "dead": board.dead[who],
                "seat": board.name(seat) if (seat := board.seat(who)) else "",
            }
            for who in board.troopers(unit)
        ],
        "gauge": card.face.gauge.bands if card.face.gauge else (),
        "ammo": board.ammo.get(unit),
        "ammo_marks": range(card.face.ammo, -1, -1) if card.face.ammo else (),
        "living": len(board.living(unit)),
        "full": card.face.gauge.bands[0].marks[0] if card.face.gauge else 0,
        "tracks": [
            (box, status.tracks[box.number], range(box.ammo, -1, -1))
            for box in card.face.boxes
            if box.number in status.tracks
        ],
        "plates": line.entry.plates,
    }


def winner(board: BattleState) -> str:
    result = board.winner
    if result in board.armies:
        return _("%s wins.") % board.side_name(SideId(result))
    return (
        "" if not result else _("A draw") if result == "draw" else _("%s wins.") % _("The opponent")
    )
