"""The tournaments that a player organises, in Download everything."""

import datetime
import uuid
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Interval, MaxLen
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.card_store import home_id
from armybuilder.exchange.sections import Section
from armybuilder.formats import frozen, roster_json
from armybuilder.formats.card_json import known_edition
from armybuilder.formats.documents import Unreadable, adapter, checked
from armybuilder.players.models import Player
from armybuilder.tournaments.models import POINT_FIELDS, Game, Tournament
from rules import limits

Round = Annotated[int, Interval(ge=1, le=limits.ROUNDS)]
Place = Annotated[int, Interval(ge=0, lt=limits.ENTRANTS)]
Points = Annotated[int, Interval(ge=0, le=999_999)] | None
_SETTINGS = (
    "name",
    "date",
    "edition",
    "budget",
    "vehicle_discount",
    "rounds",
    "list_per_round",
    "deadline",
    "note",
    "revealed",
)


@dataclass(frozen=True, kw_only=True)
class ListDoc:
    round: Round
    document: dict[str, Any]
    problems: list[frozen.ProblemDoc]
    flagged: list[limits.Title]
    older: list[limits.Title] = field(default_factory=list)
    accepted: bool


@dataclass(frozen=True, kw_only=True)
class EntrantDoc:
    name: limits.Title
    dropped: bool
    lists: list[ListDoc]


@dataclass(frozen=True, kw_only=True)
class GameDoc:
    round: Round
    table: Place
    one: Place  # among the entrants
    other: Place | None
    named_winner: Literal["", "a", "b", "draw"]
    scenario_a: Points
    army_a: Points
    scenario_b: Points
    army_b: Points


@dataclass(frozen=True, kw_only=True)
class TournamentDoc:
    id: uuid.UUID
    name: limits.Title
    date: datetime.date | None
    edition: str
    budget: frozen.Amount | None
    vehicle_discount: limits.Discount
    rounds: Round
    list_per_round: bool
    deadline: datetime.datetime | None
    note: frozen.Wording
    revealed: bool
    pack: uuid.UUID | None
    entrants: Annotated[list[EntrantDoc], MaxLen(limits.ENTRANTS)]
    games: list[GameDoc]


def write(player: Player) -> list[dict[str, Any]]:
    tournaments = (
        Tournament.objects.filter(organisers__player=player).distinct().order_by("made_at")
    )
    return [
        adapter(TournamentDoc).dump_python(_document(tournament), mode="json")
        for tournament in tournaments
    ]


def _document(tournament: Tournament) -> TournamentDoc:
    entrants = list(tournament.entrants.all())
    places: dict[int | None, int] = {entrant.pk: place for place, entrant in enumerate(entrants)}
    games = tournament.games.values("round", "table", "one", "other", "named_winner", *POINT_FIELDS)
    lists = ("round", "document", "problems", "flagged", "older", "accepted")
    fields = {name: getattr(tournament, name) for name in _SETTINGS} | {
        "id": tournament.origin or tournament.pk,
        "pack": tournament.pack_id,
        "entrants": [
            {"name": x.name, "dropped": x.dropped, "lists": list(x.lists.values(*lists))}
            for x in entrants
        ],
        "games": [{**x, "one": places[x["one"]], "other": places.get(x["other"])} for x in games],
    }
    return checked(TournamentDoc, fields)


def read(item: Any) -> TournamentDoc:
    doc = checked(TournamentDoc, item)
    known_edition(doc.edition)
    for each in (each for entrant in doc.entrants for each in entrant.lists):
        written = roster_json.write(frozen.thaw(each.document, None).then)
        each.document.clear()  # of unchecked keys
        each.document.update(written)
    if any(max(game.one, game.other or 0) >= len(doc.entrants) for game in doc.games):
        raise Unreadable(str(_("The file is damaged or cut short.")))
    return doc


def is_known(player: Player, doc: TournamentDoc) -> bool:
    mine = Tournament.objects.filter(organisers__player=player)
    return mine.filter(pk=doc.id).exists() or mine.filter(origin=doc.id).exists()


def store(player: Player, doc: TournamentDoc, homes: Mapping[uuid.UUID, uuid.UUID]) -> str:
    """With new links, and its players as if the organiser had typed them in."""
    settings = {name: getattr(doc, name) for name in _SETTINGS}
    pack = doc.pack and (homes.get(doc.pack) or homes.get(home_id(player, doc.pack)))
    tournament = Tournament.objects.create(origin=doc.id, pack_id=pack, **settings)
    tournament.organisers.create(player=player, is_founder=True)
    entrants = [tournament.entrants.create(name=x.name, dropped=x.dropped) for x in doc.entrants]
    for entrant, each in zip(entrants, doc.entrants, strict=True):
        for handed in {x.round: x for x in each.lists}.values():
            entrant.lists.create(**asdict(handed))
    Game.objects.bulk_create(
        Game(
            tournament=tournament,
            **asdict(x)
            | {"one": entrants[x.one], "other": None if x.other is None else entrants[x.other]},
        )
        for x in doc.games
    )
    return str(tournament.pk)


def remove(player: Player, keys: list[str]) -> None:
    Tournament.objects.filter(organisers__player=player, pk__in=keys).delete()


SECTION = Section(
    title=_("Tournaments"), write=write, read=read, is_known=is_known, store=store, remove=remove
)
