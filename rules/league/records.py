"""Wins, draws and losses: of a player, a faction or a unit."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeVar

Outcome = Literal["win", "draw", "loss"]
_Who = TypeVar("_Who", bound=Hashable)


@dataclass(frozen=True)
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> Fraction:
        """Of its games that were won, with a draw as half."""
        return Fraction(2 * self.wins + self.draws, 2 * self.games or 1)


def outcome_for(side: str, winner: str) -> Outcome:
    return "draw" if winner == "draw" else "win" if winner == side else "loss"


def records(outings: Iterable[tuple[_Who, Outcome]]) -> dict[_Who, Record]:
    """Whoever has most games comes first, and then whoever has fared best."""
    counts: dict[_Who, Counter[Outcome]] = defaultdict(Counter)
    for who, outcome in outings:
        counts[who][outcome] += 1
    found = {who: Record(x["win"], x["draw"], x["loss"]) for who, x in counts.items()}
    return dict(sorted(found.items(), key=lambda x: (x[1].games, x[1].share), reverse=True))
