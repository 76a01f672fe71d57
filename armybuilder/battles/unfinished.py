"""An order that has dice, and has stopped for a question.

`Battle.unfinished` holds its answers, and an event in the log says that it has begun. Its dice
belong to the table as it stood then, so it is played from there, and the marks that were made
meanwhile are made again after it. Any other order drops it, and says so.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from django.utils import translation
from django.utils.translation import gettext as _

from armybuilder.battles.models import Battle, Event
from armybuilder.battles.reading import board_of
from rules.battle import log
from rules.battle.command import Command
from rules.battle.ids import UnitId
from rules.battle.play import LANGUAGES
from rules.battle.state import BattleState
from rules.battle.table import Impossible, NeedsInput

Answers = Mapping[str, Sequence[str]]
Resolver = Callable[[log.State, Command, Answers], log.Event]

BEGUN = "unfinished"  # the order of its event
MARKS = {
    "dead",
    "gauge",
    "ammo",
    "track",
    "down",
    "wreck",
    "size",
    "option",
    "acted",
    "done",
    "turn",
}
_ATTACKS = {"volley", "shoot", "grenade", "fight", "ram"}
_TALLIES = ("dead", "wounds", "hull", "damage", "wreck", "down", "ammo", "spent")
_OVERRULED = {"overrule": ["999"]}


def answers_so_far(pause: NeedsInput) -> dict[str, list[str]]:
    """Those that lead back to this very question."""
    found = {"real": pause.answers.get("real", ()), **pause.settled}
    found["dice"] = [" ".join(map(str, pause.dice))]
    return {name: list(values) for name, values in found.items()}


def dice_in(answers: Answers) -> list[str]:
    return " ".join(answers.get("dice", ())).split()


def version_of(kept: Answers) -> str:
    """Its sheet posts this as `seen`. It is the key of the last answer."""
    return next(iter(kept.get("seen", ())), "first")


def past_objections(answers: Answers) -> Answers:
    """They were heard before the first die, and perhaps in the other player's language."""
    return {name: values for name, values in answers.items() if name != "objected"} | _OVERRULED


def beginning(battle: Battle, command: str) -> Event | None:
    return battle.events.filter(order=BEGUN, command=command, undoable=True).last()


def unannounced(battle: Battle) -> list[str]:
    """Those with no event to undo: stored by an earlier release, or begun before a side joined."""
    return [command for command in battle.unfinished if not beginning(battle, command)]


def resume(
    battle: Battle, state: log.State, command: Command, answers: Answers, resolve: Resolver
) -> log.Event:
    begun = beginning(battle, str(command)) if command.who else None
    marks = list(battle.events.filter(number__gt=begun.number, undoable=True)) if begun else []
    then = state
    for mark in reversed(marks):
        then = log.apply(then, log.inverse(mark.value, {}))
    event = resolve(then, command, answers)
    after = log.apply(then, event)
    for mark in marks:
        shared = [key for key in _own_tallies(mark) if key in event.changes]
        if shared and _is_copied(state, event, shared):
            continue
        with suppress(Impossible, NeedsInput):
            again = resolve(after, Command.parse(mark.command), _OVERRULED)
            after = log.apply(after, again)
            event = _with_lines(event, _stands(again)) if shared else event
    return replace(event, changes=log.changes_between(state, after))


def _own_tallies(mark: Event) -> list[str]:
    who = Command.parse(mark.command).who
    own = (key for key in mark.changes if key.startswith((f"{who}:", f"{who}.")))
    return [key for key in own if key.endswith(_TALLIES)]


def _is_copied(marked: log.State, event: log.Event, keys: list[str]) -> bool:
    """A gauge marked between where the order found it and where it leaves it shows it half done."""
    for key in keys:
        ends = [end for end in event.changes[key] if type(end) is int]
        if ends and not min(ends) <= marked.get(key, 0) <= max(ends):
            return False
    return True


def _stands(mark: log.Event) -> dict[str, list[str]]:
    lines = {}
    for language, words in mark.words.items():
        with translation.override(language):
            lines[language] = [_("A mark made meanwhile stands: %s") % " ".join(words)]
    return lines


def _worded(board: BattleState, command: str, attack: str, roll: str, initiative: str) -> str:
    parsed = Command.parse(command)
    if parsed.who not in board.lines:
        return initiative
    return (attack if parsed.order in _ATTACKS else roll) % {"name": board.name(UnitId(parsed.who))}


def finish_label(board: BattleState, command: str) -> str:
    return _worded(
        board,
        command,
        _("Finish the attack of %(name)s"),
        _("Finish the roll for %(name)s"),
        _("Finish the roll for initiative"),
    )


def begun_words(board: BattleState, command: str) -> str:
    return _worded(
        board,
        command,
        _("The attack of %(name)s has begun."),
        _("The roll for %(name)s has begun."),
        _("The roll for initiative has begun."),
    )


def dropped_words(board: BattleState, command: str) -> str:
    return _worded(
        board,
        command,
        _("The unfinished attack of %(name)s is dropped, and none of it counts."),
        _("The unfinished roll for %(name)s is dropped."),
        _("The unfinished roll for initiative is dropped."),
    )


def telling(
    battle: Battle,
    event: log.Event,
    wording: Callable[[BattleState, str], str],
    commands: Sequence[str],
) -> log.Event:
    """The event, with a line about each of these commands."""
    lines = {}
    for language in LANGUAGES if commands else ():
        with translation.override(language):
            lines[language] = [wording(board_of(battle), command) for command in commands]
    return _with_lines(event, lines)


def _with_lines(event: log.Event, by_language: Mapping[str, list[str]]) -> log.Event:
    words, report = dict(event.words), dict(event.report)
    for language, lines in by_language.items():
        words[language] = [*words.get(language, ()), *lines]
        if told := report.get(language):
            report[language] = {**told, "advice": [*told["advice"], *lines]}
    return replace(event, words=words, report=report)
