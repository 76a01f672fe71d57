"""The only code that writes battles. Each write locks the battle and adds one event, once."""

import json
import secrets
import uuid
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from armybuilder.battles.models import Battle, Event
from armybuilder.battles.reading import armies_of, board_of, play_of, scores_of, sides_of, state_of
from armybuilder.formats import roster_json
from armybuilder.players.models import Player
from armybuilder.site.http import new_token
from armybuilder.site.prepared import prepared, renew, update
from rules.battle import log
from rules.battle.command import Command
from rules.battle.ids import SIDES
from rules.battle.play import LANGUAGES, resolve
from rules.battle.stored import StoredState
from rules.battle.table import Impossible, NeedsInput
from rules.evaluation import Evaluation

Answers = Mapping[str, Sequence[str]]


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
    if _lock(battle, "mission"):
        event = preview_order(battle, Command("mission", "", " ".join(words)), {})
        _record(battle, "mission", event, undoable=False)
    return battle


@transaction.atomic
def take_over(battle: Battle, player: Player, letter: str) -> None:
    """A guest takes one side of a mission whose host has both."""
    renew(battle, _locked(battle.pk))
    if not (
        is_open_to_a_guest(battle)
        and battle.sides.filter(letter=letter).update(player=player, listed=True)
    ):
        raise Impossible(_("This battle has both its armies already."))


def is_open_to_a_guest(battle: Battle) -> bool:
    players = [side.player_id for side in battle.sides.all()]
    is_one_players = len(players) == len(SIDES) and len(set(players)) == 1
    return is_one_players and StoredState(state_of(battle)).ignores_rank


@transaction.atomic
def join(battle: Battle, player: Player, idempotency_key: str, army: Evaluation) -> None:
    if not _lock(battle, idempotency_key):
        return
    if (taken := battle.sides.count()) == len(SIDES):
        raise Impossible(_("This battle has both its armies already."))
    if army.edition.key != battle.edition:
        raise Impossible(_("These armies are of different editions."))
    document = json.dumps(roster_json.write(army), ensure_ascii=False)
    battle.sides.create(
        letter=SIDES[taken], player=player, title=army.army.title, document=document
    )
    # What came before knew nothing of this side, so Undo stops here.
    battle.events.update(undoable=False)
    _record(
        battle,
        idempotency_key,
        preview_order(battle, Command("join", SIDES[taken]), {"real": ["0"]}),
        undoable=False,
    )


def order(battle: Battle, idempotency_key: str, command: Command, answers: Answers) -> None:
    """If it stops for a question after the app has rolled, those dice are kept for it."""
    with transaction.atomic():
        if not _lock(battle, idempotency_key):
            return
        if command.order in ("join", "mission"):
            raise Impossible(_("The card has no such choice."))
        if StoredState(state_of(battle)).winner:
            raise Impossible(_("The battle is over. Undo takes that back."))
        kept = battle.unfinished.pop(str(command), None)
        if kept and not "".join(answers.get("dice", ())).strip():
            answers = kept
        try:
            event = preview_order(battle, command, answers)
        except NeedsInput as needed:
            question = needed
        except Impossible:
            if not kept:
                raise
            battle.save(update_fields=["unfinished"])  # its unit or its target has gone
            return
        else:
            if event.changes or event.dice:
                battle.unfinished = {} if command.order == "round" else battle.unfinished
                _record(battle, idempotency_key, event, undoable=True)
            return
        if question.dice and command.who[1:] and answers.get("real") != ["1"]:
            battle.unfinished[str(command)] = {
                **answers,
                "dice": [" ".join(map(str, question.dice))],
            }
            battle.save(update_fields=["unfinished"])
    raise question


def preview_order(battle: Battle, command: Command, answers: Answers) -> log.Event:
    """Plays an order without keeping it."""
    play, sides = play_of(battle.edition), sides_of(battle.pk)
    return resolve(play, lambda: armies_of(sides), state_of(battle), command, answers, roll_die)


@transaction.atomic
def undo(battle: Battle, idempotency_key: str, seen: str) -> None:
    """`seen` is the event that the player meant, so two phones do not undo two."""
    if not _lock(battle, idempotency_key):
        return
    last = last_undoable(battle)
    if last is None:
        raise Impossible(_("There is nothing to undo."))
    if seen != str(last.number):
        raise Impossible(_("The battle has moved on. Look at the last action, and try again."))
    words = {}
    for language in LANGUAGES:
        with translation.override(language):
            words[language] = [_("Undone: %s") % last]
    battle.events.filter(pk=last.pk).update(undoable=False, undone=True)
    _record(battle, idempotency_key, log.inverse(last.value, words), undoable=False)


def number_of(battle: Battle, idempotency_key: str) -> str:
    """Of the event that a command made, for an Undo that was tapped before its answer came."""
    event = battle.events.filter(once=idempotency_key).first()
    if event is None:
        raise Impossible(_("There is nothing to undo."))
    return str(event.number)


def revoke_invitation(battle: Battle) -> None:
    """The old link stops working, and the page shows a new one."""
    Battle.objects.filter(pk=battle.pk).update(join_token=new_token())


def set_listed(battle: Battle, player: Player, *, listed: bool) -> None:
    battle.sides.filter(player=player).update(listed=listed)


def last_undoable(battle: Battle) -> Event | None:
    return battle.events.filter(undoable=True).last()


def _lock(battle: Battle, idempotency_key: str) -> bool:
    """False for a retry."""
    renew(battle, _locked(battle.pk))
    return not _made_with(battle.pk, idempotency_key)


@prepared
def _locked(pk: uuid.UUID) -> QuerySet[Battle]:
    return Battle.objects.select_for_update().filter(pk=pk).order_by()


@prepared
def _made_with(battle_pk: uuid.UUID, idempotency_key: str) -> QuerySet[Event, tuple[int]]:
    return Event.objects.filter(battle=battle_pk, once=idempotency_key).values_list("pk")


def _record(battle: Battle, idempotency_key: str, event: log.Event, *, undoable: bool) -> None:
    battle.checkpoint = log.apply(state_of(battle), event)
    is_over = StoredState(battle.checkpoint).winner
    update(
        battle,
        checkpoint=battle.checkpoint,
        scores=scores_of(board_of(battle), battle.edition) if is_over else None,
        length=battle.length + 1,
        updated_at=timezone.now(),
        unfinished=battle.unfinished,
    )
    Event.objects.create(
        battle=battle, number=battle.length, once=idempotency_key, undoable=undoable, **vars(event)
    )
