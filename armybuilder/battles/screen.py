"""The board as the page draws it: the cards, live."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from armybuilder.catalogue.photos import PhotoLinks
from rules.battle.ids import SideId, TrooperId, UnitId, home_side, row_of
from rules.battle.play import BattleRules, Status, score
from rules.battle.state import BattleState
from rules.card import Band, Box, Card, Row
from rules.editions import EDITIONS
from rules.printing.cards import card_of
from rules.statlist import Kind

Cards = Mapping[UnitId, Card]
Photos = Mapping[SideId, Mapping[str, PhotoLinks]]


class Trooper(NamedTuple):
    id: TrooperId
    row: Row
    dead: bool
    seat: str


@dataclass(frozen=True, kw_only=True)
class Unit:
    id: UnitId
    name: str
    card: Card = field(hash=False)  # it is one object throughout a battle, and slow to hash
    status: Status
    photo: PhotoLinks | None
    round: int
    is_over: bool
    gone: bool
    acted: bool
    marks_acting: bool
    captured: bool
    machine: bool
    down: bool
    crew: str
    troopers: tuple[Trooper, ...]
    ammo: int | None
    plates: int

    @property
    def gauge(self) -> tuple[Band, ...]:
        return self.card.face.gauge.bands if self.card.face.gauge else ()

    @property
    def full(self) -> int:
        return self.gauge[0].marks[0] if self.gauge else 0

    @property
    def ammo_marks(self) -> range:
        return range(self.card.face.ammo, -1, -1) if self.card.face.ammo else range(0)

    @property
    def living(self) -> int:
        return sum(not trooper.dead for trooper in self.troopers)

    @property
    def tracks(self) -> list[tuple[Box, int, range]]:
        return [
            (box, self.status.tracks[box.number], range(box.ammo, -1, -1))
            for box in self.card.face.boxes
            if box.number in self.status.tracks
        ]


def sides(
    play: BattleRules, board: BattleState, cards: Cards, photos: Photos
) -> list[dict[str, Any]]:
    return [
        {
            "letter": side,
            "name": board.side_name(side),
            "color": result.army.faction.color,
            "standing": _("out") if board.is_out(side) else play.standing(board, side),
            "turn": board.turn == side and not board.winner,
            "has_points": side in board.points,
            "score": score(play, board, side),
            "units": [
                _unit(play, board, unit, cards[unit], photos) for unit in board.units(side=side)
            ],
        }
        for side, result in board.armies.items()
    ]


def checked(play: BattleRules, board: BattleState) -> list[dict[str, Any]]:
    """The sides of a board that is not stored. It raises whatever drawing them would."""
    edition = EDITIONS[next(iter(board.armies.values())).army.edition]
    cards = {unit: card_of(edition, line) for unit, line in board.lines.items()}
    found = sides(play, board, cards, {})
    hash(tuple(unit for side in found for unit in side["units"]))  # as the cache of parts does
    return found


def _unit(play: BattleRules, board: BattleState, unit: UnitId, card: Card, photos: Photos) -> Unit:
    entry, status = board.line(unit).entry, play.status(board, unit)
    machine, crew = entry.kind in (Kind.VEHICLE, Kind.GUN), ""
    if machine:
        role = _("Pilot") if entry.kind is Kind.VEHICLE else _("Gunner")
        crew = f"{role}: " + ("; ".join(map(board.name, board.crew(unit))) or _("nobody"))
    gone = not status.orders and not play.worth(board, unit)
    can_act = "acted" in play.orders and entry.kind is not Kind.GUN
    return Unit(
        id=unit,
        name=board.name(unit),
        card=card,
        status=status,
        photo=photos.get(home_side(unit), {}).get(entry.ref),
        round=board.round,
        is_over=bool(board.winner),
        gone=gone,
        acted=board.acted[unit],
        marks_acting=can_act and not gone and not board.winner,
        captured=board.owner(unit) != home_side(unit),
        machine=machine,
        down=board.down[unit],
        crew=crew,
        troopers=tuple(
            Trooper(
                who,
                card.face.rows[row_of(who) - 1],
                board.dead[who],
                board.name(seat) if (seat := board.seat(who)) else "",
            )
            for who in board.troopers(unit)
        ),
        ammo=board.ammo.get(unit),
        plates=entry.plates,
    )


def winner(board: BattleState) -> str:
    result = board.winner
    if result in board.armies:
        return _("%s wins.") % board.side_name(SideId(result))
    return (
        "" if not result else _("A draw") if result == "draw" else _("%s wins.") % _("The opponent")
    )
