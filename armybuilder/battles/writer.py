"""The only code that writes battles. Each write locks the battle and adds one event, once."""

import json
import secrets
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from armybuilder.battles.models import Battle, Event
from armybuilder.battles.reading import (
    armies_of,
    board_of,
    is_open_to_a_guest,
    play_of,
    scores_of,
    state_of,
)
from armybuilder.formats import roster_json
from armybuilder.players.models import Player
from armybuilder.site.changes import Receipt, Refused, apply_once
from armybuilder.site.http import new_token
from rules.battle import log
from rules.battle.command import Command
from rules.battle.ids import SIDES
from rules.battle.play import LANGUAGES, resolve
from rules.battle.stored import StoredState
from rules.battle.table import Impossible, NeedsInput
from rules.evaluation import Evaluation

Answers = Mapping[str, Sequence[str]]
Played = log.Event | NeedsInput | None  # only an event goes into the log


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
    _apply(battle, "mission", lambda: preview_order(battle, command, {}), undoable=False)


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

    def take() -> None:
        side = battle.sides.filter(letter=letter)
        if not (is_open_to_a_guest(battle) and side.update(player=player, listed=True)):
            raise Refused(_("This battle has both its armies already."))

    _apply(battle, new_token(), take, undoable=False)


def join(battle: Battle, player: Player, idempotency_key: str, army: Evaluation) -> None:
    _apply(battle, idempotency_key, lambda: _join(battle, player, army), undoable=False)


def _join(battle: Battle, player: Player, army: Evaluation) -> log.Event:
    if (taken := battle.sides.count()) == len(SIDES):
        raise Refused(_("This battle has both its armies already."))
    if army.edition.key != battle.edition:
        raise Refused(_("These armies are of different editions."))
    document = json.dumps(roster_json.write(army), ensure_ascii=False)
    battle.sides.create(
        letter=SIDES[taken], player=player, title=army.army.title, document=document
    )
    # What came before knew nothing of this side, so Undo stops here.
    battle.events.update(undoable=False)
    return preview_order(battle, Command("join", SIDES[taken]), {"real": ["0"]})


def order(battle: Battle, idempotency_key: str, command: Command, answers: Answers) -> None:
    """If it stops for a question after the app has rolled, those dice are kept for it."""
    played = _apply(battle, idempotency_key, lambda: _play(battle, command, answers), undoable=True)
    if isinstance(played, NeedsInput):
        raise played  # outside the transaction, which must keep the dice


def _play(battle: Battle, command: Command, answers: Answers) -> Played:
    if command.order in ("join", "mission"):
        raise Refused(_("The card has no such choice."))
    if StoredState(state_of(battle)).winner:
        raise Refused(_("The battle is over. Undo takes that back."))
    kept = battle.unfinished.pop(str(command), None)
    if kept and not "".join(answers.get("dice", ())).strip():
        answers = kept
    try:
        event = preview_order(battle, command, answers)
    except NeedsInput as question:
        if question.dice and command.who[1:] and answers.get("real") != ["1"]:
            dice = " ".join(map(str, question.dice))
            battle.unfinished[str(command)] = {**answers, "dice": [dice]}
            battle.save(update_fields=["unfinished"])
        return question
    except Refused:
        if not kept:
            raise
        battle.save(update_fields=["unfinished"])  # its unit or its target has gone
        return None
    if not (event.changes or event.dice):
        return None
    if command.order == "round":
        battle.unfinished = {}
    return event


def preview_order(battle: Battle, command: Command, answers: Answers) -> log.Event:
    """Plays an order without keeping it."""
    sides, state = battle.sides.all(), state_of(battle)
    try:
        play = play_of(battle.edition)
        return resolve(play, lambda: armies_of(sides), state, command, answers, roll_die)
    except Impossible as error:
        raise Refused(str(error)) from error


def undo(battle: Battle, idempotency_key: str, seen: str) -> None:
    """`seen` is the event that the player meant, so two phones do not undo two."""
    _apply(battle, idempotency_key, lambda: _undo(battle, seen), undoable=False)


def _undo(battle: Battle, seen: str) -> log.Event:
    last = last_undoable(battle)
    if last is None:
        raise Refused(_("There is nothing to undo."))
    if seen != str(last.number):
        raise Refused(_("The battle has moved on. Look at the last action, and try again."))
    words = {}
    for language in LANGUAGES:
        with translation.override(language):
            words[language] = [_("Undone: %s") % last]
    battle.events.filter(pk=last.pk).update(undoable=False, undone=True)
    return log.inverse(last.value, words)


def number_of(battle: Battle, idempotency_key: str) -> str:
    """Of the event that a command made, for an Undo that was tapped before its answer came."""
    event = battle.events.filter(once=idempotency_key).first()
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


def _apply(
    battle: Battle, idempotency_key: str, operation: Callable[[], Played], *, undoable: bool
) -> Played:
    def record(event: Played) -> Receipt | None:
        if not isinstance(event, log.Event):
            return None
        battle.checkpoint = log.apply(state_of(battle), event)
        is_over = StoredState(battle.checkpoint).winner
        battle.scores = scores_of(board_of(battle), battle.edition) if is_over else None
        battle.length, battle.updated_at = battle.length + 1, timezone.now()
        battle.save(update_fields=["checkpoint", "scores", "length", "updated_at", "unfinished"])
        return asdict(event) | {"number": battle.length, "undoable": undoable}

    return apply_once(battle, battle.events, idempotency_key, operation, record)
