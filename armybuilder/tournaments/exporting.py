"""The tournaments that a player organises, in Download everything."""

import datetime
import uuid
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Annotated, Any, Literal

from annotated_types import Interval, MaxLen
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.homes import home_id
from armybuilder.catalogue.models import Pack
from armybuilder.exchange.sections import Section
from armybuilder.formats import frozen, roster_json
from armybuilder.formats.card_json import known_edition
from armybuilder.formats.documents import Unreadable, adapter, checked, explained, json_number
from armybuilder.players.models import Player
from armybuilder.tournaments import followers
from armybuilder.tournaments.competition.access import organised_by, undeleted
from armybuilder.tournaments.models import MOST_MINUTES, Game, RoundPlan, Tournament
from armybuilder.tournaments.quotas import TOURNAMENTS
from armybuilder.tournaments.results import MOST_POINTS, Result
from armybuilder.tournaments.writer.organising import note_what_is_shown
from rules import limits

Round = Annotated[int, Interval(ge=1, le=limits.ROUNDS)]
Place = Annotated[int, Interval(ge=0, lt=limits.ENTRANTS)]
Points = Annotated[int, Interval(ge=0, le=MOST_POINTS)] | None
Winner = Literal["", "a", "b", "draw"]


@dataclass(frozen=True, kw_only=True)
class ClaimDoc:
    total: Annotated[float, Interval(ge=0, le=1e9)]
    legal: bool


@dataclass(frozen=True, kw_only=True)
class ListDoc:
    round: Round
    document: dict[str, Any]
    problems: list[frozen.ProblemDoc]
    flagged: list[limits.Title]
    older: list[limits.Title] = field(default_factory=list)
    left_out: list[limits.Remark] = field(default_factory=list)
    accepted: bool
    late: bool = False
    claimed: ClaimDoc | None = None


@dataclass(frozen=True, kw_only=True)
class EntrantDoc:
    name: limits.Title
    dropped: bool
    lists: list[ListDoc]


@dataclass(frozen=True, kw_only=True)
class ReportDoc:
    side: Literal["", "a", "b"] = ""
    named_winner: Winner = ""
    scenario_a: Points = None
    army_a: Points = None
    scenario_b: Points = None
    army_b: Points = None


@dataclass(frozen=True, kw_only=True)
class GameDoc:
    round: Round
    table: Annotated[int, Interval(ge=0, le=limits.ENTRANTS)]
    one: Place  # among the entrants
    other: Place | None
    named_winner: Winner
    scenario_a: Points
    army_a: Points
    scenario_b: Points
    army_b: Points
    forfeit: bool = False
    lapsed_in: Round | None = None
    report: ReportDoc | None = None
    other_report: ReportDoc | None = None
    paired_at: frozen.Moment | None = None


@dataclass(frozen=True, kw_only=True)
class PlanDoc:
    round: Round
    mission: Annotated[str, MaxLen(80)]
    note: limits.Remark
    minutes: Annotated[int, Interval(ge=1, le=MOST_MINUTES)] | None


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
    shown_through: Annotated[int, Interval(ge=0, le=limits.ROUNDS)] = 0
    entry_closed: bool = False
    breaks_ties: bool | None = None
    pack: uuid.UUID | None
    entrants: Annotated[list[EntrantDoc], MaxLen(limits.ENTRANTS)]
    games: list[GameDoc]
    plans: list[PlanDoc] = field(default_factory=list)


def write(player: Player) -> list[dict[str, Any]]:
    own = set(organised_by(Tournament, player).values_list("pk", flat=True))
    docs = (
        _document(each) if each.pk in own else _as_all_see_it(each)
        for each in _downloaded(player).order_by("made_at")
    )
    return [adapter(TournamentDoc).dump_python(doc, mode="json") for doc in docs]


def _downloaded(player: Player) -> QuerySet[Tournament]:
    """Also another's that counts in a league of theirs, whose season would not be whole without."""
    own = Q(pk__in=player.organising.values("tournament"))
    return undeleted(Tournament).filter(own | followers.counted_for(player))


def known_as(player: Player, key: uuid.UUID) -> Tournament | None:
    """By its id in a file."""
    return _downloaded(player).filter(Q(pk=key) | Q(origin=key)).first()


def field_names(shape: type[Any], *without: str) -> list[str]:
    return [each.name for each in fields(shape) if each.name not in without]


_SETTINGS = field_names(TournamentDoc, "id", "pack", "entrants", "games", "plans", "breaks_ties")


def _document(tournament: Tournament) -> TournamentDoc:
    entrants = list(tournament.present)
    places: dict[int | None, int] = {entrant.pk: place for place, entrant in enumerate(entrants)}
    games = [
        game | {"paired_at": game["paired_at"] or tournament.made_at}  # as a league takes it
        for game in tournament.games.values(*field_names(GameDoc))
    ]
    values = {name: getattr(tournament, name) for name in (*_SETTINGS, "breaks_ties")} | {
        "id": tournament.origin or tournament.pk,
        "pack": tournament.pack_id,
        "entrants": [
            {
                "name": x.name,
                "dropped": x.dropped,
                "lists": list(x.lists.values(*field_names(ListDoc))),
            }
            for x in entrants
        ],
        "games": [{**x, "one": places[x["one"]], "other": places.get(x["other"])} for x in games],
        "plans": list(tournament.plans.values(*field_names(PlanDoc))),
    }
    return checked(TournamentDoc, values)


def _as_all_see_it(tournament: Tournament) -> TournamentDoc:
    doc, current = _document(tournament), tournament.current_round()
    for entrant in doc.entrants:
        entrant.lists[:] = [x for x in entrant.lists if tournament.reveals(x.round, current)]
    games = [replace(game, report=None, other_report=None) for game in doc.games]
    plans = [plan for plan in doc.plans if plan.round <= max(current, 1)]
    return replace(doc, pack=None, games=games, plans=plans)


def read(item: Any) -> TournamentDoc:
    doc = checked(TournamentDoc, item)
    known_edition(doc.edition)
    with explained("games"):
        _check_games(doc)
    with explained("plans"):
        _check_once(each.round for each in doc.plans)
    for place, entrant in enumerate(doc.entrants):
        with explained("entrants", place, "lists"):
            _check_once(each.round for each in entrant.lists)
            entrant.lists[:] = [_judged(doc, each) for each in entrant.lists]
    with explained("deadline"):
        return replace(doc, deadline=doc.deadline and _in_utc(doc.deadline))


def _check_games(doc: TournamentDoc) -> None:
    seats = [(x.round, each) for x in doc.games for each in (x.one, x.other) if each is not None]
    if any(each >= len(doc.entrants) for _round, each in seats):
        raise Unreadable(str(_("The file is damaged or cut short.")))
    if len(set(seats)) < len(seats):
        raise Unreadable(str(_("A player has more than one game in a round.")))
    if any(game.round > doc.rounds for game in doc.games):
        raise Unreadable(str(_("This tournament has no such round.")))
    if any(game.forfeit and game.named_winner == "draw" for game in doc.games):
        raise Unreadable(str(_("The file is damaged or cut short.")))


def _judged(doc: TournamentDoc, handed: ListDoc) -> ListDoc:
    """By this site, under the tournament's settings. If the file disagrees, its claim is kept."""
    budget = None if doc.budget is None else json_number(doc.budget)
    document = handed.document | {"budget": budget, "vehicle_discount": doc.vehicle_discount}
    thawed = frozen.thaw(document, list(map(asdict, handed.problems)))
    then, today = thawed.then, thawed.today
    if today.army.edition != doc.edition:
        raise Unreadable(_("This tournament plays the %s edition.") % doc.edition)
    handed.document.clear()  # in place, so that no list is held twice
    handed.document.update(roster_json.write(today))
    if then.problems != today.problems:
        problems = [frozen.ProblemDoc(**each) for each in frozen.problems_of(today.army)]
        handed = replace(handed, problems=problems)
    if thawed.differs:
        claim = ClaimDoc(total=float(then.total), legal=then.legal)
        handed = replace(handed, claimed=claim, accepted=handed.accepted and today.legal)
    return handed


def _check_once(rounds: Iterable[int]) -> None:
    if max(Counter(rounds).values(), default=0) > 1:
        raise Unreadable(str(_("A round is given twice.")))


def _in_utc(moment: datetime.datetime) -> datetime.datetime:
    """A time with no zone is UTC, as all of ours are."""
    try:
        return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).astimezone(datetime.UTC)
    except OverflowError as error:
        raise Unreadable(str(_("This date is beyond the calendar."))) from error


def is_known(player: Player, doc: TournamentDoc) -> bool:
    return known_as(player, doc.id) is not None


def own_pack(
    player: Player, key: uuid.UUID | None, homes: Mapping[uuid.UUID, uuid.UUID]
) -> Pack | None:
    """Only the importer's own pack comes along: nobody can offer another's."""
    home = key and (homes.get(key) or homes.get(home_id(player, key)))
    return player.packs.filter(pk=home).first() if home else None


def store(player: Player, doc: TournamentDoc, homes: Mapping[uuid.UUID, uuid.UUID]) -> str:
    """With new links, and its players as if the organiser had typed them in."""
    tournament = Tournament.objects.create(
        origin=doc.id,
        pack=own_pack(player, doc.pack, homes),
        breaks_ties=_breaks_ties(doc),
        **{name: getattr(doc, name) for name in _SETTINGS},
    )
    tournament.organisers.create(player=player, is_founder=True)
    entrants = [tournament.entrants.create(name=x.name, dropped=x.dropped) for x in doc.entrants]
    for entrant, each in zip(entrants, doc.entrants, strict=True):
        for handed in each.lists:
            entrant.lists.create(**asdict(handed), imported=True)
    Game.objects.bulk_create(
        Game(
            tournament=tournament,
            **asdict(x)
            | {"one": entrants[x.one], "other": None if x.other is None else entrants[x.other]},
        )
        for x in doc.games
    )
    RoundPlan.objects.bulk_create(RoundPlan(tournament=tournament, **asdict(x)) for x in doc.plans)
    note_what_is_shown(tournament)
    return str(tournament.pk)


def _breaks_ties(doc: TournamentDoc) -> bool:
    """A file from before tie-breaks keeps its places, if all its games have been played."""
    if doc.breaks_ties is not None:
        return doc.breaks_ties
    results = (Result.of(asdict(game)) for game in doc.games if game.other is not None)
    return not (doc.games and all(each.winner for each in results))


def remove(player: Player, keys: list[str]) -> list[str]:
    """One that anybody has acted in, or a league counts, is more than the file had, and stays."""
    imported = Tournament.objects.filter(organisers__player=player, pk__in=keys)
    imported.filter(version=0, loans=None).exclude(followers.counted_for(player)).delete()
    return [each.name for each in imported.filter(deleted_at=None).distinct()]


SECTION = Section(
    title=_("Tournaments"),
    write=write,
    read=read,
    is_known=is_known,
    store=store,
    remove=remove,
    quota=TOURNAMENTS,
)
