"""Games to places: by points, then by scenario points."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.league.records import Outcome, Record, outcome_for, records
from rules.league.rounds import Round
from rules.tournament.standings import Played, standings

WIN, DRAW = 3, 1


@dataclass(frozen=True)
class Line:
    player: int
    record: Record  # a bye is among its wins
    byes: int
    scenario: Fraction
    place: int = 0

    @property
    def points(self) -> int:
        return WIN * self.record.wins + DRAW * self.record.draws


def table(rounds: Iterable[Round]) -> list[Line]:
    """Of those who have a game. Players who are level share a place."""
    contests: dict[str, list[Played]] = defaultdict(list)
    for each in rounds:
        contests[each.contest] += each.counted
    games = [game for own in contests.values() for game in own]
    byes = Counter(game.one for game in games if game.other is None)
    scenario: dict[int, Fraction] = defaultdict(Fraction)
    for own in contests.values():
        for player, points in _scenario_points(own):
            scenario[player] += points
    lines = [
        Line(x, record, byes[x], scenario[x]) for x, record in records(_outings(games)).items()
    ]
    lines.sort(key=lambda line: (-line.points, -line.scenario, line.player))
    places: dict[tuple[int, Fraction], int] = {}
    return [
        replace(line, place=places.setdefault((line.points, line.scenario), place))
        for place, line in enumerate(lines, 1)
    ]


def _outings(games: Iterable[Played]) -> Iterator[tuple[int, Outcome]]:
    for game in games:
        if game.other is None:
            yield game.one, "win"
        else:
            yield game.one, outcome_for("a", game.winner)
            yield game.other, outcome_for("b", game.winner)


def _scenario_points(games: list[Played]) -> list[tuple[int, Fraction | int]]:
    """Of one contest. A bye brings what it does in that tournament's own standings."""
    seats = [
        (x, own[0])
        for game in games
        for x, own in zip((game.one, game.other), game.points, strict=True)
    ]
    played: list[tuple[int, Fraction | int]] = [(x, points) for x, points in seats if x is not None]
    if len(played) == len(seats):
        return played
    found = standings({player for player, _points in played}, games, breaks_ties=False)
    return [(each.player, each.scenario) for each in found]
