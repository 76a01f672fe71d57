"""What a season is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from rules.tournament.standings import Played


@dataclass(frozen=True, kw_only=True)
class Round:
    """Games that were played at once. An evening game is a round, and a contest, by itself."""

    contest: str  # the same for all the rounds of a tournament
    number: int = 1
    day: date
    began: datetime  # it orders the rounds of one day
    games: tuple[Played, ...]

    @property
    def counted(self) -> list[Played]:
        """Byes, and results between two players. Two nicknames may have become one."""
        return [x for x in self.games if x.other is None or (x.winner and x.one != x.other)]


def in_order_of_play(rounds: Iterable[Round]) -> list[Round]:
    """A contest's rounds keep their order, whatever their times say."""
    latest: dict[str, tuple[date, datetime]] = {}
    timed = []
    for each in sorted(rounds, key=lambda each: each.number):
        own = (each.day, each.began)
        latest[each.contest] = max(own, latest.get(each.contest, own))
        timed.append(((*latest[each.contest], each.contest, each.number), each))
    return [each for _when, each in sorted(timed, key=lambda pair: pair[0])]
