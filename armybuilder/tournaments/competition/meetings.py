"""A game as a page shows it: who met, its result, and what is reported."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Generic, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from armybuilder.tournaments.competition.points import Figure, figures_of
from armybuilder.tournaments.results import BATTLE, Claim, Result

S = TypeVar("S")  # whoever plays; as text, their name


def fingerprint(*seen: object) -> str:
    """What a form sends back, to name what its page showed."""
    return sha256(repr(seen).encode()).hexdigest()[:12]


class Report(NamedTuple):
    """A claim, in words."""

    result: Result
    by: str
    outcome: str
    score: str
    sources: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Meeting(Generic[S]):
    pk: int
    one: S
    other: S | None
    result: Result
    claims: tuple[Claim, ...]

    def __str__(self) -> str:
        return f"{self.one} – {self.other}"

    @property
    def seats(self) -> list[S]:
        return [self.one, self.other] if self.other else [self.one]

    @property
    def sides(self) -> list[tuple[str, S]]:
        return list(zip("ab", self.seats, strict=False))

    @property
    def lines(self) -> list[tuple[S, str]]:
        """Each player with their points."""
        figures = self.result.figures if self.result.has_points else ("", "")
        return list(zip(self.seats, figures, strict=False))

    @property
    def figures(self) -> tuple[Figure, ...]:
        return figures_of(self.result)

    @property
    def waiting(self) -> list[Claim]:
        return list(self.claims)

    @property
    def reports(self) -> list[Report]:
        return [
            Report(
                x.result,
                self._authors(x),
                self.outcome_of(x.result.winner),
                self.score_of(x.result),
                x.sources,
            )
            for x in self.waiting
        ]

    @property
    def winner(self) -> S | None:
        return {"a": self.one, "b": self.other}.get(self.result.winner)

    @property
    def outcome(self) -> str:
        return self.outcome_of(self.result.winner)

    @property
    def score(self) -> str:
        return self.score_of(self.result)

    def score_of(self, result: Result) -> str:
        return " – ".join(result.figures) if result.has_points else ""

    def outcome_of(self, winner: str) -> str:
        if seat := {"a": self.one, "b": self.other}.get(winner):
            return _("Winner: %s") % seat
        return _("A draw") if winner else ""

    def _authors(self, claim: Claim) -> str:
        names = {"a": self.one, "b": self.other, BATTLE: _("The battle"), "": _("A player")}
        return ", ".join(str(names[source]) for source in claim.sources)
