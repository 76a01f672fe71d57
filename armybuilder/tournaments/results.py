"""A game's result as a value: recorded by an organiser, or claimed by a player or a battle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.tournament.standings import Points, winner_by

POINT_FIELDS = ("scenario_a", "army_a", "scenario_b", "army_b")
MOST_POINTS = 999_999
BATTLE = "battle"  # a claim's source, beside the sides "a" and "b"


@dataclass(frozen=True)
class Result:
    named_winner: str = ""  # outranks the points
    points: tuple[int | None, ...] = (None,) * len(POINT_FIELDS)

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Result":
        return cls(fields.get("named_winner") or "", tuple(map(fields.get, POINT_FIELDS)))

    @property
    def fields(self) -> dict[str, Any]:
        points = dict(zip(POINT_FIELDS, self.points, strict=True))
        return {"named_winner": self.named_winner, **points}

    @property
    def has_points(self) -> bool:
        return any(each is not None for each in self.points)

    @property
    def scores(self) -> tuple[Points, Points]:
        scenario_a, army_a, scenario_b, army_b = (each or 0 for each in self.points)
        return (scenario_a, army_a), (scenario_b, army_b)

    @property
    def by_points(self) -> str:
        """Empty until both players have a figure of one kind."""
        is_scored = None not in self.points[0::2] or None not in self.points[1::2]
        return winner_by(*self.scores) if is_scored else ""

    @property
    def winner(self) -> str:
        return self.named_winner or self.by_points

    @property
    def is_decisive(self) -> bool:
        """Level scenario points leave it to the army points, which may not be in yet."""
        return self.by_points in ("a", "b") or None not in self.points[1::2]

    @property
    def is_overruled(self) -> bool:
        return self.is_decisive and self.by_points != self.winner

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple("" if each is None else str(each) for each in self.points)

    @property
    def figures(self) -> tuple[str, str]:
        """Each player's, as in “3/135”."""
        scenario_a, army_a, scenario_b, army_b = (each or "–" for each in self.texts)
        return f"{scenario_a}/{army_a}", f"{scenario_b}/{army_b}"

    @property
    def turned(self) -> "Result":
        """With its sides the other way round."""
        winner = {"a": "b", "b": "a"}.get(self.named_winner, self.named_winner)
        return Result(winner, (*self.points[2:], *self.points[:2]))

    @property
    def key(self) -> str:
        """What a button sends to name it."""
        return ":".join((self.winner, *self.texts))

    def includes(self, other: "Result") -> bool:
        """Whether the other says the same, or less."""
        return other.winner == self.winner and (not other.has_points or other.scores == self.scores)


@dataclass(frozen=True)
class Claim:
    result: Result
    sources: tuple[str, ...]  # an earlier release did not say whose a report was: ""


def claims_from(said: Iterable[tuple[str, Result]]) -> tuple[Claim, ...]:
    """Those who agree make one claim, so more than one is a dispute."""
    claims: list[Claim] = []
    for source, result in sorted(said, key=lambda each: (not each[1].has_points, each[0])):
        for place, claim in enumerate(claims):
            if claim.result.includes(result):
                claims[place] = replace(claim, sources=(*claim.sources, source))
                break
        else:
            claims.append(Claim(result, (source,)))
    return tuple(claims)


def is_news(claimed: Result, recorded: Result) -> bool:
    """Whether a claim still waits: a game that has only its winner may yet get its points."""
    if recorded.by_points:
        return False
    return not recorded.winner or (claimed.winner == recorded.winner and bool(claimed.by_points))
