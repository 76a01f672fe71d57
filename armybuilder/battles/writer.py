"""The only code that writes battles. Each write locks the battle and adds one event, once."""

import json
import secrets
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from armybuilder.battles import unfinished
from armybuilder.battles.models import Battle, Event
from armybuilder.battles.quotas import BATTLES
from armybuilder.battles.reading import (
    armies_of,
    board_of,
    is_open_to_a_guest,
    play_of,
    scores_of,
    state_of,
)
from armybuilder.battles.unfinished import Answers
from armybuilder.formats import roster_json
from armybuilder.players.models import Player
from armybuilder.site.changes import Receipt, Refused, apply_once
from armybuilder.site.http import new_token
from rules import limits
from rules.battle import log
from rules.battle.command import Command
from rules.battle.ids import SIDES
from rules.battle.play import LANGUAGES, resolve
from rules.battle.stored import StoredState
from rules.battle.table import Impossible, NeedsInput
from rules.evaluation import Evaluation


@dataclass(frozen=True)
class Played:
    event: log.Event | None = None  # only this goes into the log
    undoable: bool = False
    command: str = ""
    dropped: Mapping[str, Answers] = field(default_factory=dict)
    question: NeedsInput | None = None


def roll_die(faces: int) -> int:
    return secrets.randbelow(faces) + 1


@transaction.atomic
def start(player: Player, idempotency_key: str, army: Evaluation) -> Battle:
    pk = uuid.uuid5(player.seed, idempotency_key)
    battle, made = Battle.objects.get_or_create(pk=pk, edition=army.edition.key)
    if made:
        join(battle, player, idempotency_key, army)
    return battle


@transaction.atomic
def start_between(starter: Player, sides: Sequence[tuple[Player, Evaluation]]) -> Battle:
    """Only the starter needs room for it: they could do nothing about their opponent's."""
    BATTLES.admit(starter, 1)
    battle = Battle.objects.create(edition=sides[0][1].edition.key)
    for player, army in sides:
        _apply(battle, new_token(), partial(_join, battle, player, army))
    return battle


@transaction.atomic
def start_mission(
    player: Player, idempotency_key: str, armies: Sequence[Evaluation], words: Sequence[str]
) -> Battle:
    """`words` are the mission's slug and its settings. The player has every side given."""
    battle = start(player, idempotency_key, armies[0])
    for army in armies[1:]:
        join(battle, player, "second side", army)
    begin_mission(battle, words)
    return battle


def begin_mission(battle: Battle, words: Sequence[str]) -> None:
    command = Command("mission", "", " ".join(words))
    _apply(battle, "mission", lambda: Played(preview_order(battle, command, {})))


def reseat(battle: Battle, letter: str, player: Player | None) -> None:
    """A side passes to another player, or to nobody."""
    battle.sides.filter(letter=letter).update(player=player, listed=True)


def forget_notes(player: Player) -> None:
    """Of their armies in battles that an opponent keeps."""
    for side in player.sides.all():
        document = json.loads(side.document)
        if noted := [entry for entry in document["entries"] if "note" in entry]:
            for entry in noted:
                del entry["note"]
            side.document = json.dumps(document, ensure_ascii=False)
            side.save(update_fields=["document"])


def take_over(battle: Battle, player: Player, letter: str) -> None:
    """A guest takes one side of a mission whose host has both."""

    def take() -> Played:
        _admit(battle, player)
        side = battle.sides.filter(letter=letter)
        if not (is_open_to_a_guest(battle) and side.update(player=player, listed=True)):
            raise Refused(_("This battle has both its armies already."))
        return Played()

    _apply(battle, new_token(), take)


def join(battle: Battle, player: Player, idempotency_key: str, army: Evaluation) -> None:
    def operation() -> Played:
        _admit(battle, player)
        return _join(battle, player, army)

    _apply(battle, idempotency_key, operation)


def _admit(battle: Battle, player: Player) -> None:
    if not battle.sides.filter(player=player).exists():
        BATTLES.admit(player, 1)


def _join(battle: Battle, player: Player, army: Evaluation) -> Played:
    if (taken := battle.sides.count()) == len(SIDES):
        raise Refused(_("This battle has both its armies already."))
    if army.edition.key != battle.edition:
        raise Refused(_("These armies are of different editions."))
    battle.sides.create(
        letter=SIDES[taken], player=player, title=army.army.title, document=_copy_of(army)
    )
    # What came before knew nothing of this side, so Undo stops here.
    battle.events.update(undoable=False)
    return Played(preview_order(battle, Command("join", SIDES[taken]), {"real": ["0"]}))


def _copy_of(army: Evaluation) -> str:
    """An army whose notes are past the limit still plays. Those that do not fit stay at home."""
    document, room = roster_json.write(army), limits.ARMY_NOTES
    for entry in document["entries"]:
        room -= len(entry.get("note", ""))
        if room < 0:
            entry.pop("note", None)
    return json.dumps(document, ensure_ascii=False)


def order(battle: Battle, idempotency_key: str, command: Command, answers: Answers) -> None:
    """If it stops for a question once it has dice, they are kept for it: see `unfinished`."""
    played = _apply(
        battle, idempotency_key, lambda: _play(battle, idempotency_key, command, answers)
    )
    if played is None and (kept := battle.unfinished.get(str(command))):
        preview_order(battle, command, kept)  # a retry gets the question that it missed
    if played and played.question:
        raise played.question  # outside the transaction, which must keep the dice


def _play(battle: Battle, key: str, command: Command, answers: Answers) -> Played:
    if command.order in ("join", "mission") or not str(command).isprintable():
        raise Refused(_("The card has no such choice."))
    if StoredState(state_of(battle)).winner:
        raise Refused(_("The battle is over. Undo takes that back."))
    if str(command) in battle.unfinished:
        return _go_on(battle, key, command, answers)
    if answers.get("seen"):
        raise Refused(_("This has been finished or dropped meanwhile."))
    try:
        event, question = preview_order(battle, command, answers), None
    except NeedsInput as pause:
        if not pause.dice:
            return Played(question=pause)
        event, question = log.Event(unfinished.BEGUN, {}, {}), pause
        event = unfinished.telling(battle, event, unfinished.begun_words, [str(command)])
    if not (event.changes or event.dice or question):
        return Played()
    others = [] if command.order in unfinished.MARKS else list(battle.unfinished)
    played = replace(_dropping(battle, event, others), command=str(command), question=question)
    if question:
        _keep(battle, key, command, question)
    return played


def _go_on(battle: Battle, key: str, command: Command, answers: Answers) -> Played:
    """Answers count only if they were given to the question that is open now."""
    text = str(command)
    kept, seen = battle.unfinished[text], list(answers.get("seen", ()))
    if not (seen == [unfinished.version_of(kept)] if seen else unfinished.dice_in(answers)):
        answers = kept
    try:
        event = preview_order(battle, command, answers)
    except NeedsInput as question:
        if question.stage != "start" and len(question.dice) >= len(unfinished.dice_in(answers)):
            if answers is not kept:
                _keep(battle, key, command, question)
                battle.save(update_fields=["unfinished"])
            return Played(question=question)
    except Refused:
        pass
    else:
        del battle.unfinished[text]
        begun = unfinished.beginning(battle, text)
        if begun:  # one Undo takes back the whole of it
            battle.events.filter(pk=begun.pk).update(undoable=False)
        return Played(event, undoable=True, command=text, dropped=begun.dropped if begun else {})
    # Its dice no longer fit the table, so it can never be finished.
    return replace(_dropping(battle, log.Event("drop", {}, {}), [text]), undoable=False)


def _keep(battle: Battle, key: str, command: Command, question: NeedsInput) -> None:
    battle.unfinished[str(command)] = unfinished.answers_so_far(question) | {"seen": [key]}


def _dropping(battle: Battle, event: log.Event, commands: list[str]) -> Played:
    dropped = {command: battle.unfinished.pop(command) for command in commands}
    event = unfinished.telling(battle, event, unfinished.dropped_words, commands)
    return Played(event, undoable=True, dropped=dropped)


def preview_order(battle: Battle, command: Command, answers: Answers) -> log.Event:
    """Plays an order without keeping it."""
    sides = battle.sides.all()

    def resolved(state: log.State, given: Command, said: Answers) -> log.Event:
        play = play_of(battle.edition)
        return resolve(play, lambda: armies_of(sides), state, given, said, roll_die)

    try:
        if str(command) in battle.unfinished:
            answers = unfinished.past_objections(answers)
            return unfinished.resume(battle, state_of(battle), command, answers, resolved)
        return resolved(state_of(battle), command, answers)
    except Impossible as error:
        raise Refused(str(error)) from error


def undo(battle: Battle, idempotency_key: str, seen: str) -> None:
    """`seen` is the event that the player meant, so two phones do not undo two."""
    _apply(battle, idempotency_key, lambda: Played(_undo(battle, seen)))


def reopen(
    battle: Battle, idempotency_key: str, number: str, command: Command, answers: Answers
) -> None:
    """Takes back an order, and asks its last question again. `answers` are those before that."""

    def operation() -> Played:
        event = _undo(battle, number)
        begun = battle.events.filter(
            order=unfinished.BEGUN, command=str(command), undone=False
        ).last()
        if begun and "seen" in answers:  # it was unfinished, and now it is so again
            battle.events.filter(pk=begun.pk).update(undoable=True)
            battle.unfinished = {str(command): {**answers, "seen": [idempotency_key]}}
        return Played(event)

    _apply(battle, idempotency_key, operation)
    preview_order(battle, command, battle.unfinished.get(str(command), answers))


def _undo(battle: Battle, seen: str) -> log.Event | None:
    is_over = StoredState(state_of(battle)).winner
    if not is_over and (loose := unfinished.unannounced(battle)):
        return _dropping(battle, log.Event("undo", {}, {}), loose).event
    # An unfinished order may be taken back from under the marks that were made since.
    begun = [unfinished.beginning(battle, command) for command in battle.unfinished]
    last = next((x for x in begun if x and str(x.number) == seen), None) or last_undoable(battle)
    if last is None:
        raise Refused(_("There is nothing to undo."))
    if seen != str(last.number):
        raise Refused(_("The battle has moved on. Look at the last action, and try again."))
    battle.events.filter(pk=last.pk).update(undoable=False, undone=True)
    if last.order == unfinished.BEGUN and last.command in battle.unfinished:
        event = _dropping(battle, log.Event("undo", {}, {}), [last.command]).event
    else:
        words = {}
        for language in LANGUAGES:
            with translation.override(language):
                words[language] = [_("Undone: %s") % last]
        event = log.inverse(last.value, words)
    battle.unfinished |= last.dropped
    return event


def number_of(battle: Battle, idempotency_key: str) -> str:
    """Of the event that a command made, for an Undo that was tapped before its answer came."""
    event = battle.events.filter(once=idempotency_key).first()
    for command, kept in battle.unfinished.items():
        if unfinished.version_of(kept) == idempotency_key:  # an answer in between, or a correction
            event = unfinished.beginning(battle, command)
    if event is None:
        raise Refused(_("There is nothing to undo."))
    return str(event.number)


def revoke_invitation(battle: Battle) -> None:
    """The old link stops working, and the page shows a new one."""
    Battle.objects.filter(pk=battle.pk).update(join_token=new_token())


def set_listed(battle: Battle, player: Player, *, listed: bool) -> None:
    battle.sides.filter(player=player).update(listed=listed)


def last_undoable(battle: Battle) -> Event | None:
    return battle.events.filter(undoable=True).last()


def _apply(battle: Battle, idempotency_key: str, operation: Callable[[], Played]) -> Played | None:
    def record(played: Played) -> Receipt | None:
        if played.event is None:
            return None
        battle.checkpoint = log.apply(state_of(battle), played.event)
        is_over = StoredState(battle.checkpoint).winner
        battle.scores = scores_of(board_of(battle), battle.edition) if is_over else None
        battle.length, battle.updated_at = battle.length + 1, timezone.now()
        battle.save(update_fields=["checkpoint", "scores", "length", "updated_at", "unfinished"])
        return asdict(played.event) | {
            "number": battle.length,
            "undoable": played.undoable,
            "command": played.command,
            "dropped": played.dropped,
        }

    return apply_once(battle, battle.events, idempotency_key, operation, record)
