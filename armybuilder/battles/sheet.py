"""An order's questions, laid out for a thumb."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby, starmap
from typing import NamedTuple

from django.utils.translation import gettext as _

from armybuilder.battles import results, screen
from rules.battle.command import Command
from rules.battle.ids import PieceId, UnitId, row_of, unit_of
from rules.battle.state import BattleState
from rules.battle.table import Ask, NeedsInput

Units = Mapping[UnitId, screen.Unit]


class Choice(NamedTuple):
    value: str
    text: str
    name: str  # in full, for a screen reader
    is_chosen: bool
    detail: str = ""


class Row(NamedTuple):
    """A squad's troopers under its name, or whole units with no name."""

    squad: str
    choices: list[Choice]


class Question(NamedTuple):
    ask: Ask
    rows: list[Row]  # if it is about the pieces on the table


@dataclass(frozen=True)
class Sheet:
    questions: list[Question]
    so_far: results.Result | None


def of(pause: NeedsInput, board: BattleState, units: Units) -> Sheet:
    questions = [Question(ask, _rows(ask, board, units)) for ask in pause.asks]
    questions.sort(key=_place)
    so_far = results.of_report(pause.report) if pause.report.get("throws") else None
    return Sheet(questions, so_far)


def _place(question: Question) -> int:
    """What is most often changed must be in view without scrolling."""
    if question.ask.name in ("shell", "outcome"):  # a shell may hit anyone, so its list is long
        return -1
    is_first_hit = question.ask.name.startswith("first-") and not question.rows
    return int(is_first_hit or question.ask.name == "singly")


def title(command: Command, pause: NeedsInput, units: Units) -> str:
    if unit := units.get(UnitId(command.who.partition(".")[0])):
        label = dict(unit.status.orders).get(command.order, "").partition(" · ")[0]
        return f"{label} · {unit.name}" if label else unit.name
    if any(ask.name.startswith("winner") for ask in pause.asks):
        return _("End the battle")
    return _("Next round") if command.order == "round" else _("Battle")


def _rows(ask: Ask, board: BattleState, units: Units) -> list[Row]:
    """None if its labels say more than a name, or if it is seldom wanted and fits a list."""
    troopers = {str(man.id): man.id for unit in units.values() for man in unit.troopers}
    pieces: dict[str, PieceId] = {**{str(unit): unit for unit in units}, **troopers}
    named = [(pieces[value], label) for value, label in ask.options if value in pieces]
    is_plain = all(label == board.name(who) for who, label in named)
    if not (named and is_plain) or ask.name.startswith("burst-"):
        return []

    def placed(value: str, label: str) -> tuple[str, Choice]:
        is_chosen = value in (ask.value if ask.widget == "many" else [ask.value])
        if value not in pieces:
            return "", Choice(value, label, label, is_chosen)
        unit = units[unit_of(pieces[value])]
        if value in troopers and len(unit.troopers) > 1:
            return unit.name, Choice(value, str(row_of(troopers[value])), label, is_chosen)
        return "", Choice(value, unit.name, label, is_chosen, unit.strength)

    rows = groupby(starmap(placed, ask.options), key=lambda pair: pair[0])
    return [Row(squad, [choice for _squad, choice in pairs]) for squad, pairs in rows]
