"""What an edition brings to a battle, and how an order becomes an event."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django.utils import translation
from django.utils.translation import gettext as _

from rules._deprecation import former_names
from rules.battle.command import Command
from rules.battle.ids import SideId, UnitId, home_side
from rules.battle.log import Event, State, changes_between
from rules.battle.state import BattleState, FieldedArmy
from rules.battle.table import Impossible, Table

LANGUAGES = ("en", "ru")
Order = Callable[[Table, Any, str], None]  # the table, who it is about, and a value


@dataclass(frozen=True)
class Status:
    """A unit as it stands."""

    orders: Sequence[tuple[str, str]] = ()  # what it may be told, with labels
    facts: Sequence[str] = ()
    gauge: int | None = None
    waiting: bool = False  # has yet to act
    active: bool = False
    speed: int | None = None
    tracks: Mapping[int, int] = field(default_factory=dict)  # ammo left, by arsenal number
    can_fall: bool = False
    counter: range = range(0)  # the marks of `gauge`, if the card has only a price
    flags: Sequence[str] = ()  # a word or two for its tile: no pilot, panic
    due: Sequence[tuple[str, str]] = ()  # those of its orders that the rules are waiting for

    def __hash__(self) -> int:
        return hash((*self.orders, *self.facts, self.gauge, self.active, *self.tracks.values()))


@dataclass(frozen=True, kw_only=True)
class BattleRules:
    orders: Mapping[str, Order]
    options: Callable[[], Mapping[str, str]]
    status: Callable[[BattleState, UnitId], Status]
    worth: Callable[[BattleState, UnitId], Decimal]  # what is left of a unit
    standing: Callable[[BattleState, SideId], str]  # a side's line in the heading


def resolve(
    play: BattleRules,
    armies: Callable[[], Mapping[SideId, FieldedArmy]],
    state: State,
    command: Command | str,
    answers: Mapping[str, Sequence[str]],
    die: Callable[[int], int],
) -> Event:
    """Plays a command. It may raise `NeedsInput` or `Impossible`.

    The order runs once more for each language, on the same dice, to word the log.
    """
    name, who, value = astuple(Command.parse(command) if isinstance(command, str) else command)

    def run(roll: Callable[[int], int], given: Mapping[str, Sequence[str]]) -> Table:
        table = Table(armies(), state, given, roll)
        if name not in play.orders or not _exists(table, who):
            raise Impossible(_("The card has no such choice."))
        play.orders[name](table, who, value)
        return table

    played, words, rolls, report = run(die, answers), {}, {}, {}
    again = {name: values for name, values in answers.items() if name != "objected"}
    again |= {"dice": [" ".join(map(str, played.dice))], "overrule": ["999"]}
    for language in LANGUAGES:
        with translation.override(language):
            worded = run(die, again)
            words[language], rolls[language] = worded.words, list(map(list, worded.rolls))
            if worded.report.headline or worded.dice:
                report[language] = worded.report.stored(worded.before, worded, is_whole=True)
    changes = changes_between(state, played.state)
    return Event(
        name, changes, words, played.dice, rolls=rolls if played.dice else {}, report=report
    )


def _exists(board: BattleState, who: Any) -> bool:
    troopers = itertools.chain.from_iterable(map(board.troopers, board.lines))
    return not who or who in board.armies or who in board.lines or who in troopers


@dataclass(frozen=True)
class Score:
    surviving: Decimal
    lost: Decimal
    trophies: Decimal


def score(play: BattleRules, board: BattleState, side: SideId) -> Score:
    held = {unit: play.worth(board, unit) for unit in board.units(side=side)}
    own = sum((worth for unit, worth in held.items() if home_side(unit) == side), Decimal(0))
    return Score(own, board.armies[side].total - own, sum(held.values(), Decimal(0)) - own)


def models_lost(board: BattleState, side: SideId) -> int:
    """Its dead troopers, and its machines that are destroyed or captured."""
    own = [unit for unit in board.lines if home_side(unit) == side]
    dead = sum(board.dead[who] for unit in own for who in board.troopers(unit))
    return dead + sum(board.is_wreck(unit) or board.owner(unit) != side for unit in own)


if not TYPE_CHECKING:
    __getattr__ = former_names(__name__, Play="rules.battle.play.BattleRules")
