"""The board as the page draws it: the cards, live."""

from typing import Any

from django.utils.translation import gettext as _

from rules.battle.board import Board, row_of
from rules.battle.play import Play, score
from rules.printing.cards import card_of
from rules.statlist import Kind


def sides(play: Play, board: Board) -> list[dict[str, Any]]:
    return [
        {
            "letter": side,
            "name": board.side_name(side),
            "color": result.army.faction.color,
            "standing": _("out") if board.is_out(side) else play.standing(board, side),
            "turn": board.get("turn") == side and "winner" not in board.state,
            "has_points": f"{side}:points" in board.state,
            "score": score(play, board, side),
            "units": [_unit(play, board, unit) for unit in board.units(side=side)],
        }
        for side, result in board.armies.items()
    ]


def _unit(play: Play, board: Board, unit: str) -> dict[str, Any]:
    line, status = board.line(unit), play.status(board, unit)
    card = card_of(board.armies[unit[0]].edition, line)
    machine = board.kind(unit) in (Kind.VEHICLE, Kind.GUN)
    crew = "; ".join(map(board.name, board.crew(unit))) or _("nobody")
    role = _("Pilot") if board.kind(unit) is Kind.VEHICLE else _("Gunner")
    return {
        "id": unit,
        "name": board.name(unit),
        "card": card,
        "status": status,
        "gone": not play.worth(board, unit) and not status.orders,
        "acted": bool(board.get(f"now:{unit}:acted")),
        "captured": board.owner(unit) != unit[0],
        "machine": machine,
        "down": board.get(f"{unit}:down"),
        "crew": f"{role}: {crew}" if machine else "",
        "troopers": [
            {
                "id": who,
                "row": card.face.rows[row_of(who) - 1],
                "dead": board.get(f"{who}:dead"),
                "seat": board.name(seat) if (seat := board.seat(who)) else "",
            }
            for who in board.troopers(unit)
        ],
        "gauge": card.face.gauge.bands if card.face.gauge else (),
        "ammo": board.get(f"{unit}:ammo"),
        "ammo_marks": range(card.face.ammo, -1, -1) if card.face.ammo else (),
        "plates": line.entry.plates,
    }


def winner(board: Board) -> str:
    result = board.get("winner")
    if result in board.armies:
        return _("%s wins.") % board.side_name(result)
    return (
        "" if not result else _("A draw") if result == "draw" else _("%s wins.") % _("The opponent")
    )
