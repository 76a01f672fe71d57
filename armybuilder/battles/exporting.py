"""Battles in Download everything."""

import json
import uuid
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Annotated, Any, Literal

from annotated_types import Len, MaxLen
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from armybuilder.battles import screen
from armybuilder.battles.models import Battle, Event
from armybuilder.battles.quotas import BATTLES, listed_battles
from armybuilder.battles.reading import play_of
from armybuilder.exchange.sections import Section
from armybuilder.formats import frozen, roster_json
from armybuilder.formats.documents import Unreadable, adapter, checked
from armybuilder.players.models import Player
from rules.battle import log
from rules.battle.ids import SIDES, SideId
from rules.battle.state import BattleState
from rules.battle.table import Impossible
from rules.evaluation import Evaluation
from rules.text import plain_number

Unfinished = dict[str, dict[str, list[str]]]


@dataclass(frozen=True, kw_only=True)
class SideDoc:
    mine: bool
    roster: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class WordsDoc:
    en: list[str]
    ru: list[str]


@dataclass(frozen=True, kw_only=True)
class ReportDoc:
    headline: str
    effects: list[str]
    advice: list[str]
    throws: list[tuple[str, str, str, int, list[int], list[bool]]]


@dataclass(frozen=True, kw_only=True)
class EventDoc:
    version: Literal[1]
    order: Annotated[str, MaxLen(20)]
    changes: dict[str, Annotated[list[int | str | bool | list[int | str] | None], Len(2, 2)]]
    dice: list[int]
    words: WordsDoc
    rolls: dict[str, list[tuple[str, int, list[int]]]] = field(default_factory=dict)
    report: dict[str, ReportDoc] = field(default_factory=dict)
    command: str = ""
    dropped: Unfinished = field(default_factory=dict)
    undoable: bool
    undone: bool


@dataclass(frozen=True, kw_only=True)
class ScoreDoc:
    surviving: frozen.Amount
    lost: frozen.Amount
    trophies: frozen.Amount


@dataclass(frozen=True, kw_only=True)
class BattleDoc:
    id: uuid.UUID
    sides: Annotated[tuple[SideDoc, ...], Len(1, len(SIDES))]
    events: tuple[EventDoc, ...]
    scores: dict[str, ScoreDoc] | None = None
    unfinished: Unfinished = field(default_factory=dict)
    updated_at: frozen.Moment | None = None


@dataclass(frozen=True)
class _Read:
    doc: BattleDoc
    armies: dict[SideId, Evaluation]
    state: log.State
    events: list[bytes]  # as JSON, which takes far less memory than its values


def write(player: Player) -> list[dict[str, Any]]:
    return [
        {
            "id": str(battle.origin or battle.pk),
            "sides": [
                {"mine": side.player_id == player.pk, "roster": json.loads(side.document)}
                for side in battle.sides.all()
            ],
            "events": list(battle.events.values(*(each.name for each in fields(EventDoc)))),
            "scores": battle.scores,
            "unfinished": battle.unfinished,
            "updated_at": battle.updated_at.isoformat(),
        }
        for battle in listed_battles(player).order_by("updated_at")
    ]


def read(item: Any) -> _Read:
    doc = checked(BattleDoc, item)
    armies = {
        letter: frozen.thaw(side.roster, None).then
        for letter, side in zip(SIDES, doc.sides, strict=False)
    }
    state = log.replay(log.Event(each.order, each.changes, {}) for each in doc.events)
    try:  # the state is the file's word, so see that a page can be drawn from it
        [edition] = {army.edition.key for army in armies.values()}
        board = BattleState(armies, state)
        screen.checked(play_of(edition), board)
        is_sound = board.sides == list(armies) == list(doc.scores or armies)
    except (AssertionError, AttributeError, Impossible, LookupError, TypeError, ValueError):
        is_sound = False
    if not is_sound or not any(side.mine for side in doc.sides):
        raise Unreadable(str(_("The file is damaged or cut short.")))
    sides = tuple(replace(side, roster={}) for side in doc.sides)  # `armies` holds them now
    events = [adapter(EventDoc).dump_json(event) for event in doc.events]
    return _Read(replace(doc, sides=sides, events=()), armies, state, events)


def _own_copy(player: Player, found: _Read) -> uuid.UUID:
    return uuid.uuid5(player.seed, f"battle:{found.doc.id}")


def is_known(player: Player, found: _Read) -> bool:
    keys = [found.doc.id, _own_copy(player, found)]
    # By its origin too, as a guest's copy keeps its key when it moves to an account.
    same = Q(battle__in=keys) | Q(battle__origin=found.doc.id)
    return player.sides.filter(same, listed=True).exists()


def store(player: Player, found: _Read, _homes: Mapping[uuid.UUID, uuid.UUID]) -> str:
    doc, pk = found.doc, _own_copy(player, found)
    if removed := player.sides.filter(battle__in=[doc.id, pk]).first():
        player.sides.filter(battle=removed.battle_id).update(listed=True)
        return str(removed.battle_id)
    battle = Battle.objects.create(
        pk=pk,
        origin=doc.id,
        edition=found.armies[SIDES[0]].edition.key,
        length=len(found.events),
        checkpoint=found.state,
        unfinished=doc.unfinished,
        updated_at=frozen.past(doc.updated_at),
        scores=doc.scores
        and {
            side: {k: plain_number(v) for k, v in asdict(x).items()}
            for side, x in doc.scores.items()
        },
    )
    for side, (letter, army) in zip(doc.sides, found.armies.items(), strict=True):
        battle.sides.create(
            letter=letter,
            player=player if side.mine else None,
            title=army.army.title,
            document=json.dumps(roster_json.write(army), ensure_ascii=False),
        )
    Event.objects.bulk_create(
        Event(battle=battle, number=number, once=str(number), **json.loads(event))
        for number, event in enumerate(found.events, 1)
    )
    return str(pk)


def remove(player: Player, keys: list[str]) -> None:
    player.sides.filter(battle__in=map(uuid.UUID, keys)).update(listed=False)


SECTION = Section(
    title=_("Battles"),
    write=write,
    read=read,
    is_known=is_known,
    store=store,
    remove=remove,
    quota=BATTLES,
)
