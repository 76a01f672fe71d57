"""The leagues that a player organises, in Download everything. Their tournaments come before."""

import datetime
import uuid
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any

from annotated_types import Interval, MaxLen
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from armybuilder.exchange.sections import Section
from armybuilder.formats import frozen
from armybuilder.formats.card_json import FactionDoc, known_edition
from armybuilder.formats.documents import Unreadable, adapter, checked, explained
from armybuilder.leagues import matching
from armybuilder.leagues.models import EveningGame, League, Match, Stage
from armybuilder.leagues.quotas import LEAGUES
from armybuilder.leagues.roll import Roll
from armybuilder.players.models import Player
from armybuilder.tournaments.competition.access import organised_by
from armybuilder.tournaments.competition.nicknames import spelling
from armybuilder.tournaments.exporting import (
    Points,
    ReportDoc,
    Winner,
    field_names,
    known_as,
    own_pack,
)
from armybuilder.tournaments.results import Result
from rules import limits
from rules.text import Name, in_russian

Place = Annotated[int, Interval(ge=0, lt=limits.MEMBERS)]  # among the members


@dataclass(frozen=True, kw_only=True)
class UnitDoc:
    id: limits.Remark
    name: Name
    count: Annotated[int, Interval(ge=1, le=limits.ENTRIES)]


@dataclass(frozen=True, kw_only=True)
class FieldedDoc:
    faction: FactionDoc
    units: Annotated[list[UnitDoc], MaxLen(limits.ENTRIES)] = field(default_factory=list)
    total: Annotated[float, Interval(ge=0, le=1e9)] | None = None
    illegal: bool = False
    outside: bool = False


@dataclass(frozen=True, kw_only=True)
class MemberDoc:
    name: limits.Title
    merged_into: Place | None = None


@dataclass(frozen=True, kw_only=True)
class EveningGameDoc:
    one: Place
    other: Place
    played_on: datetime.date
    logged_at: frozen.Moment
    mission: Annotated[str, MaxLen(80)] = ""
    named_winner: Winner = ""
    scenario_a: Points = None
    army_a: Points = None
    scenario_b: Points = None
    army_b: Points = None
    ruled: bool = False
    report: ReportDoc | None = None
    other_report: ReportDoc | None = None
    list_a: FieldedDoc | None = None
    list_b: FieldedDoc | None = None


@dataclass(frozen=True, kw_only=True)
class MatchDoc:
    entrant: limits.Title
    member: Place


@dataclass(frozen=True, kw_only=True)
class StageDoc:
    id: uuid.UUID  # the tournament's
    name: limits.Title
    matches: Annotated[list[MatchDoc], MaxLen(limits.ENTRANTS)]


@dataclass(frozen=True, kw_only=True)
class LeagueDoc:
    id: uuid.UUID
    name: limits.Title
    edition: str
    budget: frozen.Amount | None
    vehicle_discount: limits.Discount
    pack: uuid.UUID | None
    starts_on: datetime.date | None
    ends_on: datetime.date | None
    entry_closed: bool = False
    members: Annotated[list[MemberDoc], MaxLen(limits.MEMBERS)]
    tournaments: Annotated[list[StageDoc], MaxLen(limits.LEAGUE_TOURNAMENTS)]
    games: Annotated[list[EveningGameDoc], MaxLen(limits.LEAGUE_GAMES)]


_SETTINGS = field_names(LeagueDoc, "id", "pack", "members", "tournaments", "games")


def write(player: Player) -> list[dict[str, Any]]:
    leagues = organised_by(League, player).order_by("made_at")
    return [adapter(LeagueDoc).dump_python(_document(each), mode="json") for each in leagues]


def _document(league: League) -> LeagueDoc:
    roll = Roll(league)
    members = list(roll.rows.values())
    places: dict[int | None, int] = {member.pk: place for place, member in enumerate(members)}
    games = league.games.filter(removed_at=None, one__in=members, other__in=members)
    values = {name: getattr(league, name) for name in _SETTINGS} | {
        "id": league.origin or league.pk,
        "pack": league.pack_id,
        "members": [{"name": x.name, "merged_into": places.get(x.merged_into_id)} for x in members],
        "tournaments": [_stage(each, roll, places) for each in league.counted_stages],
        "games": [
            {**x, "one": places[x["one"]], "other": places[x["other"]]}
            for x in games.values(*field_names(EveningGameDoc))
        ],
    }
    return checked(LeagueDoc, values)


def _stage(stage: Stage, roll: Roll, places: Mapping[int | None, int]) -> dict[str, Any]:
    matched = matching.standing(stage.matches.all(), roll)
    return {
        "id": stage.tournament.origin or stage.tournament.pk,
        "name": stage.tournament.name,
        "matches": [
            {"entrant": each.name, "member": places[matched[each.pk]]}
            for each in stage.tournament.present
            if each.pk in matched
        ],
    }


def read(item: Any) -> LeagueDoc:
    doc = checked(LeagueDoc, item)
    known_edition(doc.edition)
    with explained("members"):
        _check_members(doc.members)
    for place, game in enumerate(doc.games):
        with explained("games", place):
            _check_game(game, len(doc.members))
    with explained("tournaments"):
        _check(all(x.member < len(doc.members) for each in doc.tournaments for x in each.matches))
    return doc


def _check(is_sound: bool) -> None:
    if not is_sound:
        raise Unreadable(str(_("The file is damaged or cut short.")))


def _check_members(members: list[MemberDoc]) -> None:
    if len({spelling(each.name) for each in members}) < len(members):
        raise Unreadable(str(_("Two members have one name.")))
    for member in members:
        passed = set()
        while (place := member.merged_into) is not None:
            _check(place < len(members) and place not in passed)
            passed.add(place)
            member = members[place]


def _check_game(game: EveningGameDoc, members: int) -> None:
    sides = [each.side for each in (game.report, game.other_report) if each]
    _check(game.one != game.other and max(game.one, game.other) < members)
    _check(all(sides) and len(set(sides)) == len(sides))
    _check(bool(game.report or Result.of(vars(game)).winner))


def is_known(player: Player, doc: LeagueDoc) -> bool:
    return organised_by(League, player).filter(Q(pk=doc.id) | Q(origin=doc.id)).exists()


def store(player: Player, doc: LeagueDoc, homes: Mapping[uuid.UUID, uuid.UUID]) -> str:
    """With new links, and its members as if the organiser had typed them in."""
    league = League.objects.create(
        origin=doc.id,
        pack=own_pack(player, doc.pack, homes),
        language="ru" if in_russian() else "en",
        **{name: getattr(doc, name) for name in _SETTINGS},
    )
    league.organisers.create(player=player, is_founder=True)
    members = [league.members.create(name=each.name) for each in doc.members]
    for member, each in zip(members, doc.members, strict=True):
        if each.merged_into is not None:
            league.members.filter(pk=member.pk).update(merged_into=members[each.merged_into])
    EveningGame.objects.bulk_create(
        EveningGame(league=league, **asdict(x) | {"one": members[x.one], "other": members[x.other]})
        for x in doc.games
    )
    for stage in doc.tournaments:
        _store_stage(player, league, stage, [each.pk for each in members])
    return str(league.pk)


def _store_stage(player: Player, league: League, doc: StageDoc, members: list[int]) -> None:
    """An entrant who has been renamed since is left for the organiser to match."""
    if (tournament := known_as(player, doc.id)) is None:
        message = _(
            "The league “%(league)s” needs the tournament “%(name)s”. "
            "Import the file that has it first."
        )
        raise Unreadable(message % {"league": league, "name": doc.name})
    stage, is_new = league.stages.get_or_create(tournament=tournament)
    places = {each.entrant: each.member for each in doc.matches if is_new}
    Match.objects.bulk_create(
        Match(stage=stage, entrant=each, name=each.name, member_id=members[places[each.name]])
        for each in tournament.present
        if each.name in places
    )


def remove(player: Player, keys: list[str]) -> list[str]:
    """One that anybody has acted in since is more than the file had, and stays."""
    imported = League.objects.filter(organisers__player=player, pk__in=keys)
    imported.filter(version=0).delete()
    return [each.name for each in imported.filter(deleted_at=None).distinct()]


SECTION = Section(
    title=_("Leagues"),
    write=write,
    read=read,
    is_known=is_known,
    store=store,
    remove=remove,
    quota=LEAGUES,
)
