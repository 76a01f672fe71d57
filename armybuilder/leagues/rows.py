"""A league's games and players as its pages show them."""

from dataclasses import dataclass
from datetime import date
from itertools import compress

from django.utils.translation import gettext as _

from armybuilder.formats.missions import missions
from armybuilder.leagues.fielded import Fielded, Tallied
from armybuilder.leagues.models import EveningGame, Stage
from armybuilder.tournaments.competition.meetings import Meeting, fingerprint
from armybuilder.tournaments.results import Claim, Result
from rules.league.records import Record
from rules.league.table import Line
from rules.text import Name
from rules.tournament.standings import Played


@dataclass(frozen=True)
class Person:
    """A member, or else an entrant who has yet to be matched to one."""

    key: int  # the member's; the entrant's, negated
    name: str

    def __str__(self) -> str:
        return self.name

    @property
    def is_member(self) -> bool:
        return self.key > 0


@dataclass(frozen=True)
class Seat:
    person: Person
    fielded: Fielded | None = None

    def __str__(self) -> str:
        return self.person.name


@dataclass(frozen=True, kw_only=True)
class Row(Meeting[Seat]):
    """An evening game, or with a `stage` one of a tournament."""

    day: date
    slug: str = ""  # of its mission
    stage: Stage | None = None
    round: int = 0
    forfeit: bool = False
    is_ruled: bool = False

    @property
    def mission(self) -> Name | None:
        return found.name if (found := missions().get(self.slug)) else None

    @property
    def pair(self) -> frozenset[Person]:
        return frozenset(seat.person for seat in self.seats)

    @property
    def is_void(self) -> bool:
        return self.other is not None and self.one.person == self.other.person

    @property
    def is_bye(self) -> bool:
        """To its winner, a forfeit is one."""
        return self.other is None or self.forfeit

    @property
    def counts(self) -> bool:
        return bool(self.other is None or self.result.winner) and not self.is_void

    @property
    def was_fought(self) -> bool:
        return self.counts and not self.is_bye

    @property
    def played(self) -> Played:
        if self.is_bye or self.other is None:
            return Played((self.winner or self.one).person.key, None)
        keys = self.one.person.key, self.other.person.key
        return Played(*keys, self.result.winner, self.result.scores)

    @property
    def remark(self) -> str:
        """What its winner and points do not say."""
        if self.is_void:
            return _("Not counted: both are one member")
        if self.is_bye:
            return _("Won by forfeit") if self.forfeit else _("Bye")
        if not self.counts:
            return _("Disputed") if len(self.claims) > 1 else _("Not confirmed yet")
        return _("A correction waits") if self.claims else ""

    @property
    def seen(self) -> str:
        return seen_of(self.result.key, self.claims, self.day, is_removed=False)

    def score_of(self, result: Result) -> str:
        """In words: an evening game often has only one kind of points."""
        kinds = zip((_("Scenario points"), _("Army points")), *result.scores, strict=True)
        given = (result.points[n::2] != (None, None) for n in range(2))
        return " · ".join(f"{kind} {a}\xa0:\xa0{b}" for kind, a, b in compress(kinds, given))

    def outcome_of(self, winner: str) -> str:
        return super().outcome_of(winner) or _("This game was not played")


def claims_in(game: EveningGame) -> tuple[Claim, ...]:
    """One with no winner says that it was not played. Leaving out points is not agreeing."""
    sides: dict[str, list[str]] = {}
    for side, said in sorted(game.reports.items()):
        sides.setdefault(said.key, []).append(side)
    return tuple(Claim(game.reports[each[0]], tuple(each)) for each in sides.values())


def seen_of(result: str, claims: tuple[Claim, ...], day: date, *, is_removed: bool) -> str:
    return fingerprint(result, [(x.result.key, x.sources) for x in claims], day, is_removed)


def state_of(game: EveningGame) -> str:
    is_removed = game.removed_at is not None
    return seen_of(game.result.key, claims_in(game), game.played_on, is_removed=is_removed)


@dataclass(frozen=True)
class Place:
    person: Person
    line: Line
    rating: int | None  # None until a game has been played


@dataclass(frozen=True)
class Rated:
    place: int
    person: Person
    rating: int
    games: int


Fortunes = dict[Tallied, Record]
