"""A league as its pages and files show it. Nothing in it is stored."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from armybuilder.leagues import reading
from armybuilder.leagues.fielded import Fielded
from armybuilder.leagues.models import League
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.rows import Fortunes, Person, Place, Rated, Row, Seat
from armybuilder.tournaments.competition.live_page import Reader
from armybuilder.tournaments.competition.meetings import fingerprint
from rules.league import rating
from rules.league.records import Outcome, Record, outcome_for, records
from rules.league.table import table


def version_of(league: League) -> str:
    """Its tournaments change its pages too, though they do not touch its row."""
    stages = league.counted_stages.values_list(
        "pk", "tournament__version", "tournament__changed_at"
    )
    return f"{league.version}-{fingerprint(league.changed_at, list(stages))}"


class Outing(NamedTuple):
    """One side of a game."""

    own: Seat
    opponent: Seat | None
    outcome: Outcome


class Step(NamedTuple):
    """A member's game, and what it did to their rating."""

    row: Row
    rating: int | None
    change: int


class Season:
    """Read at once and never changed, so requests can share one."""

    def __init__(self, league: League) -> None:
        self.roll = Roll(league)
        self.organisers = set(league.organisers.values_list("player", flat=True))
        tournaments = reading.Tournaments(league, self.roll)
        self.stages, self.entrants = tournaments.stages, tournaments.people
        self.unsettled = [x for x in self.stages if x.tournament_id in tournaments.unsettled]
        sittings = [*tournaments.sittings(), *reading.evenings(league, self.roll)]
        self._rounds = [each.round for each in sittings]
        rows = {(x.round.contest, x.round.number): x.rows for x in sittings}
        self._history = [
            (rows[x.contest, x.number], after) for x, after in rating.history(self._rounds)
        ]
        self.rows = [row for own, _after in self._history for row in own]  # in the order of play
        self._people = {seat.person.key: seat.person for row in self.rows for seat in row.seats}

    @cached_property
    def ratings(self) -> dict[int, int]:
        latest = {key: value for _rows, after in self._history for key, value in after.items()}
        return {key: round(value) for key, value in latest.items()}

    @cached_property
    def places(self) -> list[Place]:
        lines = table(self._rounds)
        return [Place(self._people[x.player], x, self.ratings.get(x.player)) for x in lines]

    @cached_property
    def rated(self) -> list[Rated]:
        """Those whose ratings read the same share a place."""
        best_first = sorted(
            (x for x in self.places if x.rating is not None),
            key=lambda x: -self.ratings[x.person.key],
        )
        places: dict[int, int] = {}
        found = []
        for number, each in enumerate(best_first, 1):
            figure, games = self.ratings[each.person.key], each.line.record.games - each.line.byes
            found.append(Rated(places.setdefault(figure, number), each.person, figure, games))
        return found

    @cached_property
    def fought(self) -> list[Row]:
        return [row for row in self.rows if row.was_fought]

    @cached_property
    def waiting(self) -> list[Row]:
        return [row for row in self.rows if row.claims]

    @property
    def has_unmatched(self) -> bool:
        return not all(place.person.is_member for place in self.places)

    @property
    def idle(self) -> list[Person]:
        """Members who have no line in the table."""
        placed = {place.person.key for place in self.places}
        return [Person(x.pk, x.name) for x in self.roll.members if x.pk not in placed]

    @cached_property
    def factions(self) -> Fortunes:
        return factions_in(_outings(self.fought))

    @cached_property
    def units(self) -> Fortunes:
        """A unit counts once for a list, however many the list has."""
        lists = _fielded(_outings(self.fought))
        return records((unit, outcome) for own, outcome in lists for unit in dict(own.units))

    @cached_property
    def _meetings(self) -> Counter[object]:
        return Counter((row.pair, row.day) for row in self.rows if not row.stage)

    def has_twin(self, row: Row) -> bool:
        """Whether those two have another evening game that day, which may be the same one."""
        return self._meetings[row.pair, row.day] > 1

    def steps_of(self, person: Person) -> list[Step]:
        """The changes are between the ratings as shown, so they add up."""
        steps, last = [], rating.START
        for rows, after in self._history:
            for row in (row for row in rows if person in row.pair):
                now = round(after[person.key]) if row.was_fought else last
                steps.append(Step(row, now if row.was_fought else None, now - last))
                last = now
        return steps

    def outings_of(self, person: Person) -> list[Outing]:
        return [each for each in _outings(self.fought) if each.own.person == person]


def _outings(rows: Iterable[Row]) -> Iterator[Outing]:
    for row in rows:
        for (side, seat), opponent in zip(row.sides, (row.other, row.one), strict=False):
            yield Outing(seat, opponent, outcome_for(side, row.result.winner))


def _fielded(outings: Iterable[Outing]) -> list[tuple[Fielded, Outcome]]:
    """The latest first, so that a name is spelled as it was last."""
    return [(x.own.fielded, x.outcome) for x in outings if x.own.fielded][::-1]


def factions_in(outings: Iterable[Outing]) -> Fortunes:
    return records((own.faction, outcome) for own, outcome in _fielded(outings))


def opponents_in(outings: Iterable[Outing]) -> dict[Person, Record]:
    return records((x.opponent.person, x.outcome) for x in outings if x.opponent)


READER = Reader("league", version_of, Season)
