"""Games to places: by wins, then scenario points, then army points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

Points = tuple[int, int]  # scenario, army


@dataclass(frozen=True)
class Played:
    one: int
    other: int | None  # None is a bye
    winner: str = ""  # "a", "b" or "draw"; empty until it has a result
    points: tuple[Points, Points] = ((0, 0), (0, 0))


@dataclass(frozen=True)
class Standing:
    player: int
    wins: Fraction
    scenario: Fraction
    army: Fraction
    place: int = 0

    @property
    def figures(self) -> tuple[Fraction, Fraction, Fraction]:
        return self.wins, self.scenario, self.army


def winner_by(one: Points, other: Points) -> str:
    return "draw" if one == other else "a" if one > other else "b"


def standings(players: Iterable[int], games: Sequence[Played]) -> list[Standing]:
    """Players who are level share a place, and keep the order given."""
    records: dict[int, list[tuple[Fraction, Points]]] = {player: [] for player in players}
    byes = dict.fromkeys(records, 0)
    for game in games:
        if game.other is None:
            byes[game.one] += 1
        elif game.winner:
            for player, side, points in zip((game.one, game.other), "ab", game.points, strict=True):
                share = Fraction(1, 2) if game.winner == "draw" else Fraction(game.winner == side)
                records[player].append((share, points))
    found = [_standing(player, records[player], byes[player]) for player in records]
    found.sort(key=lambda each: each.figures, reverse=True)
    figures = [each.figures for each in found]
    return [replace(each, place=figures.index(each.figures) + 1) for each in found]


def _standing(player: int, record: list[tuple[Fraction, Points]], byes: int) -> Standing:
    """A bye is a win, with the mean of the other games for points."""
    scale = Fraction(len(record) + byes, len(record) or 1)
    scenario, army = (scale * sum(points[n] for _share, points in record) for n in range(2))
    return Standing(
        player, sum((share for share, _points in record), Fraction(byes)), scenario, army
    )
