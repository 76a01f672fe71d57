"""The board as the page draws it: the cards, live."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from armybuilder.catalogue.photos import PhotoLinks
from rules.battle.ids import SIDES, SideId, TrooperId, UnitId, home_side, row_of
from rules.battle.play import BattleRules, Score, Status, models_lost, score
from rules.battle.state import BattleState
from rules.card import Band, Card, Row
from rules.editions import EDITIONS
from rules.printing.cards import card_of
from rules.statlist import Kind

SIZES = 9  # one row of buttons
Cards = Mapping[UnitId, Card]
Photos = Mapping[SideId, Mapping[str, PhotoLinks]]


class Trooper(NamedTuple):
    id: TrooperId
    row: Row
    dead: bool
    seat: str


class Track(NamedTuple):
    """Of ammo."""

    id: str
    command: str  # a mark completes it
    weapon: str
    left: int | None
    marks: range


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
    is_manned: bool  # it has somebody to act with
    captured: bool
    machine: bool
    down: bool
    crew: str
    troopers: tuple[Trooper, ...]
    ammo: int | None
    plates: int
    sizes: range  # to choose from, if its card does not say how many it is
    is_size_assumed: bool
    wrecked: bool | None  # None unless it is marked by hand

    @property
    def gauge(self) -> tuple[Band, ...]:
        gauge = self.card.face.gauge
        return gauge.bands if gauge and not self.card.blank else ()

    @property
    def full(self) -> int:
        return self.gauge[0].marks[0] if self.gauge else 0

    @property
    def ammo_marks(self) -> range:
        has_pool = self.card.face.ammo and not self.card.blank
        return range(self.card.face.ammo, -1, -1) if has_pool else range(0)

    @property
    def living(self) -> int:
        return sum(not trooper.dead for trooper in self.troopers)

    @property
    def strength(self) -> str:
        if self.full:
            return f"{self.status.gauge}/{self.full}"
        return (
            f"{self.living}/{len(self.troopers)}"
            if self.troopers and not self.is_size_assumed
            else ""
        )

    @property
    def flags(self) -> list[str]:
        due = [label.lower() for _order, label in self.status.due if not self.is_over]
        return [*[_("captured")] * self.captured, *self.status.flags, *due]

    @property
    def tracks(self) -> list[Track]:
        """The machine's own, then its weapons'."""
        own = Track(f"ammo-{self.id}", f"ammo:{self.id}:", "", self.ammo, self.ammo_marks)
        weapons = [
            Track(
                f"track-{self.id}-{box.number}",
                f"track:{self.id}:{box.number}=",
                box.name,
                self.status.tracks[box.number],
                range(box.ammo, -1, -1),
            )
            for box in self.card.face.boxes
            if box.number in self.status.tracks
        ]
        return [own, *weapons] if own.marks else weapons


@dataclass(frozen=True, kw_only=True)
class Side:
    letter: SideId
    name: str
    color: str
    standing: str
    turn: bool
    has_points: bool
    score: Score
    models_lost: int
    scenario_points: int | None  # if either side has any
    score_today: Score | None  # if the battle has ended, and today's rules disagree


def sides(play: BattleRules, board: BattleState, final: Mapping[str, Any] | None) -> list[Side]:
    """`final` is what a finished battle keeps of its scores."""

    is_scored = any(map(board.scenario_points.get, SIDES))

    def side(letter: SideId) -> Side:
        today = score(play, board, letter)
        then = Score(**{k: Decimal(v) for k, v in final[letter].items()}) if final else today
        return Side(
            letter=letter,
            name=board.side_name(letter),
            color=board.armies[letter].army.faction.color,
            standing=_("out") if board.is_out(letter) else play.standing(board, letter),
            turn=board.turn == letter and not board.winner,
            has_points=letter in board.points,
            score=then,
            models_lost=models_lost(board, letter),
            scenario_points=board.scenario_points[letter] if is_scored else None,
            score_today=None if today == then else today,
        )

    return list(map(side, board.armies))


def units(
    play: BattleRules, board: BattleState, side: SideId, cards: Cards, photos: Photos
) -> list[Unit]:
    return [_unit(play, board, unit, cards[unit], photos) for unit in board.units(side=side)]


def checked(play: BattleRules, board: BattleState) -> dict[Side, tuple[Unit, ...]]:
    """Of a board that is not stored. It raises whatever drawing that would."""
    edition = EDITIONS[next(iter(board.armies.values())).army.edition]
    cards = {unit: card_of(edition, line) for unit, line in board.lines.items()}
    found = {x: tuple(units(play, board, x.letter, cards, {})) for x in sides(play, board, None)}
    # The cache of parts must hash each, and would take `true` or `1.0` for 1.
    for unit in {unit for each in found.values() for unit in each}:
        figures = (unit.round, unit.ammo, unit.status.gauge, *unit.status.tracks.values())
        if any(figure is not None and type(figure) is not int for figure in figures):
            raise TypeError(unit.id)
    return found


def _unit(play: BattleRules, board: BattleState, unit: UnitId, card: Card, photos: Photos) -> Unit:
    entry, status = board.line(unit).entry, play.status(board, unit)
    machine, crew = entry.kind in (Kind.VEHICLE, Kind.GUN), ""
    if machine:
        role = _("Pilot") if entry.kind is Kind.VEHICLE else _("Gunner")
        crew = f"{role}: " + ("; ".join(map(board.name, board.crew(unit))) or _("nobody"))
    gone = not (status.orders or play.worth(board, unit) or board.plates[unit])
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
        is_manned=bool(board.pilot(unit) or board.on_foot(unit)),
        captured=board.owner(unit) != home_side(unit),
        machine=machine,
        down=board.down[unit],
        crew=crew,
        troopers=tuple(
            Trooper(
                who,
                Row(row_of(who), ()) if card.blank else card.face.rows[row_of(who) - 1],
                board.dead[who],
                board.name(seat) if (seat := board.seat(who)) else "",
            )
            for who in board.troopers(unit)
        ),
        ammo=board.ammo.get(unit),
        plates=entry.plates,
        sizes=range(1, max(board.size[unit], SIZES) + 1) if board.has_open_size(unit) else range(0),
        is_size_assumed=board.has_open_size(unit) and unit not in board.size,
        wrecked=board.is_wreck(unit) if machine and card.blank and "wreck" in play.orders else None,
    )


def winner(board: BattleState) -> str:
    result = board.winner
    if result in board.armies:
        return _("%s wins.") % board.side_name(SideId(result))
    return (
        "" if not result else _("A draw") if result == "draw" else _("%s wins.") % _("The opponent")
    )
