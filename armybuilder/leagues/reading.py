"""A league's rows to rounds of games, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from itertools import groupby
from typing import NamedTuple

from armybuilder.leagues import matching
from armybuilder.leagues.fielded import Fielded
from armybuilder.leagues.models import EveningGame, League, Match, Stage
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.rows import Person, Row, Seat, claims_in
from armybuilder.tournaments.models import Entrant, Game, HandedList, RoundPlan
from rules.league.rounds import Round


class Sitting(NamedTuple):
    """A round as the rules take it, and as pages show it."""

    round: Round
    rows: list[Row]


def _sitting(contest: str, number: int, day: date, began: datetime, rows: list[Row]) -> Sitting:
    games = tuple(row.played for row in rows if row.counts)
    return Sitting(Round(contest=contest, number=number, day=day, began=began, games=games), rows)


def person_of(roll: Roll, pk: int) -> Person:
    return Person(roll.head[pk].pk, roll.head[pk].name)


def evening_row(roll: Roll, game: EveningGame) -> Row:
    one, other = (
        Seat(person_of(roll, pk), stored and Fielded.of(stored))
        for pk, stored in zip((game.one_id, game.other_id), game.lists, strict=True)
    )
    return Row(
        pk=game.pk,
        one=one,
        other=other,
        result=game.result,
        claims=claims_in(game),
        day=game.played_on,
        slug=game.mission,
        is_ruled=game.ruled,
    )


def evenings(league: League, roll: Roll) -> Iterator[Sitting]:
    for game in league.games.filter(removed_at=None).defer("previous"):
        if game.one_id in roll.rows and game.other_id in roll.rows:
            rows = [evening_row(roll, game)]
            yield _sitting(f"evening {game.pk:012}", 1, game.played_on, game.logged_at, rows)


class Tournaments:
    """Those that count in a league. A list is read only for a round whose lists are revealed."""

    def __init__(self, league: League, roll: Roll) -> None:
        self.stages = list(league.counted_stages.select_related("tournament"))
        keys = league.counted_stages.values("tournament")
        self._games: dict[object, list[Game]] = defaultdict(list)
        for game in Game.objects.filter(tournament__in=keys):
            self._games[game.tournament_id].append(game)
        matches = Match.objects.filter(stage__in=league.counted_stages)
        members = matching.standing(matches, roll)
        self.people: dict[int, Person] = {}  # by entrant
        self.unsettled = set()  # the tournaments that have an unmatched one
        entrants = Entrant.objects.filter(tournament__in=keys, removed_at=None)
        for pk, name, tournament in entrants.values_list("pk", "name", "tournament"):
            if pk in members:
                self.people[pk] = person_of(roll, members[pk])
            else:
                self.people[pk] = Person(-pk, name)
                self.unsettled.add(tournament)
        lists = HandedList.objects.filter(
            entrant__tournament__in=keys, entrant__tournament__revealed=True
        )
        summaries = lists.values_list("entrant", "round", "summary")
        self._lists = {(entrant, n): Fielded.of(summary) for entrant, n, summary in summaries}
        plans = RoundPlan.objects.filter(tournament__in=keys)
        self._missions = {
            (x, n): slug for x, n, slug in plans.values_list("tournament", "round", "mission")
        }

    def sittings(self) -> Iterator[Sitting]:
        for stage in self.stages:
            tournament = stage.tournament
            for number, of_round in groupby(self._games[tournament.pk], lambda game: game.round):
                games = list(of_round)
                began = min(game.paired_at or tournament.made_at for game in games)
                day = tournament.date or began.date()
                rows = [self._row(stage, game, day) for game in games if self._is_decided(game)]
                yield _sitting(f"tournament {stage.pk:012}", number, day, began, rows)

    def _is_decided(self, game: Game) -> bool:
        """Someone may have left the game, and then the tournament, between two reads."""
        keys = {game.one_id, game.other_id or game.one_id}
        return game.counts and game.is_settled and keys <= self.people.keys()

    def _row(self, stage: Stage, game: Game, day: date) -> Row:
        return Row(
            pk=game.pk,
            one=self._seat(stage, game.one_id, game.round),
            other=self._seat(stage, game.other_id, game.round) if game.other_id else None,
            result=game.result,
            claims=(),
            day=day,
            slug=self._missions.get((stage.tournament_id, game.round), ""),
            stage=stage,
            round=game.round,
            forfeit=game.forfeit and game.other_id is not None,
        )

    def _seat(self, stage: Stage, entrant: int, round: int) -> Seat:
        number = stage.tournament.list_for(round)
        shown = (
            self._lists.get((entrant, number)) if stage.tournament.reveals(number, round) else None
        )
        return Seat(self.people[entrant], shown)
