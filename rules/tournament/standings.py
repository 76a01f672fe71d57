"""Games to places: by wins, scenario points, army points, opponents' wins, then their own game."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, groupby
from typing import Any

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
    opponents_wins: Fraction = Fraction(0)
    parted_by: str = ""  # "opponents" or "meeting", if the three figures left it level

    @property
    def figures(self) -> tuple[Fraction, Fraction, Fraction]:
        return self.wins, self.scenario, self.army


@dataclass(frozen=True)
class _Outing:
    opponent: int
    share: Fraction  # of the win
    points: Points


_Records = dict[int, list[_Outing]]


def winner_by(one: Points, other: Points) -> str:
    return "draw" if one == other else "a" if one > other else "b"


def standings(
    players: Iterable[int], games: Sequence[Played], *, breaks_ties: bool = True
) -> list[Standing]:
    """Players who are level share a place, and keep the order given.

    Without `breaks_ties`, only the three figures count.
    """
    records: _Records = {player: [] for player in players}
    byes = Counter(game.one for game in games if game.other is None)
    for game in games:
        if game.other is not None and game.winner:
            share = Fraction(1, 2) if game.winner == "draw" else Fraction(game.winner == "a")
            records[game.one].append(_Outing(game.other, share, game.points[0]))
            records[game.other].append(_Outing(game.one, 1 - share, game.points[1]))
    own = {player: _standing(player, record, byes[player]) for player, record in records.items()}
    found = [
        replace(own[player], opponents_wins=_total(own[x.opponent].wins for x in record))
        for player, record in records.items()
    ]
    placed: list[Standing] = []
    for level in _levels(found, lambda each: each.figures):
        for sharing in _by_opponents(level, records) if breaks_ties else [level]:
            place = len(placed) + 1
            placed += [replace(each, place=place) for each in sharing]
    return placed


def _standing(player: int, record: list[_Outing], byes: int) -> Standing:
    """A bye is a win, with the mean of the other games for points."""
    scale = Fraction(len(record) + byes, len(record) or 1)
    scenario, army = (scale * sum(each.points[n] for each in record) for n in range(2))
    return Standing(player, byes + _total(each.share for each in record), scenario, army)


def _total(figures: Iterable[Fraction]) -> Fraction:
    return sum(figures, Fraction(0))


def _levels(found: list[Standing], key: Callable[[Standing], Any]) -> list[list[Standing]]:
    """Those who are equal by `key`, together; the best first."""
    return [list(level) for _key, level in groupby(sorted(found, key=key, reverse=True), key)]


def _by_opponents(level: list[Standing], records: _Records) -> Iterator[list[Standing]]:
    groups = _levels(level, lambda each: each.opponents_wins)
    for group in groups:
        parted = [replace(each, parted_by="opponents") for each in group]
        yield from _by_meeting(parted if len(groups) > 1 else group, records)


def _by_meeting(level: list[Standing], records: _Records) -> Iterator[list[Standing]]:
    """By their wins over each other, if each has met all the others."""
    players = {each.player for each in level}
    among = {x: [game for game in records[x] if game.opponent in players] for x in players}
    have_met = all(
        any(game.opponent == other for game in among[one])
        for one, other in combinations(players, 2)
    )
    groups = _levels(level, lambda each: _total(game.share for game in among[each.player]))
    if not have_met or len(groups) == 1:
        yield level
        return
    for group in groups:
        yield from _by_meeting([replace(each, parted_by="meeting") for each in group], records)
