"""A tournament's rows as frozen values, so that each is rendered once for what it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from armybuilder.formats.frozen import import_note
from armybuilder.formats.missions import missions
from armybuilder.tournaments.competition.meetings import Meeting, fingerprint
from armybuilder.tournaments.models import HandedList, RoundPlan
from armybuilder.tournaments.results import Claim, Result, is_news
from rules.text import Name, rounded
from rules.tournament.standings import Standing


@dataclass(frozen=True)
class Side:
    """As much of a list as its faction."""

    pk: int
    name: Name
    color: str


@dataclass(frozen=True, kw_only=True)
class Listed:
    pk: int
    round: int
    stamp: str
    name: str
    side: Side
    total: Decimal
    errors: tuple[Name, ...]
    flagged: tuple[str, ...]
    left_out: tuple[str, ...]
    older: tuple[str | Name, ...]
    was_older: bool  # when it was handed in
    accepted: bool
    late: bool
    needs_accepting: bool
    source: tuple[str, ...]
    imported: bool
    claim: tuple[Decimal, bool] | None

    @classmethod
    def of(cls, handed: HandedList) -> "Listed":
        summary, faction = handed.summary, handed.summary["faction"]
        claimed = handed.claimed
        errors = (each for each in handed.problems if each["severity"] == "error")
        return cls(
            pk=handed.pk,
            round=handed.round,
            stamp=handed.stamp,
            name=summary["name"],
            side=Side(handed.pk, Name(**faction["name"]), faction["color"]),
            total=Decimal(str(summary["total"])),
            errors=tuple(Name(each["ru"], each["en"]) for each in errors),
            flagged=tuple(handed.flagged),
            left_out=tuple(handed.left_out),
            older=tuple(handed.older or handed.corrected),
            was_older=bool(handed.older),
            accepted=handed.accepted,
            late=handed.late,
            needs_accepting=handed.needs_accepting,
            source=tuple(handed.source or ()),
            imported=handed.imported,
            claim=claimed and (Decimal(str(claimed["total"])), claimed["legal"]),
        )

    @property
    def title(self) -> str:
        return self.name or str(self.side.name)

    @property
    def marks(self) -> list[str]:
        """What the tournament has against it, besides the game's own rules."""
        named = (
            (_("From outside the tournament's rules"), self.flagged),
            (_("Not understood, and left out"), self.left_out),
        )
        marks = [f"{label}: {', '.join(names)}" for label, names in named if names]
        marks += [import_note(self.claim)] if self.imported else []
        return [*marks, _("Handed in after the lists were revealed")] if self.late else marks


@dataclass(frozen=True)
class Seat:
    """An entrant in one round, with the list that all may see."""

    pk: int
    name: str
    dropped: bool = False
    side: Side | None = None
    late: bool = False

    def __str__(self) -> str:
        return self.name


class Walkover(NamedTuple):
    """A forfeit that may be what really happened."""

    side: str
    winner: Seat
    leaver: Seat


@dataclass(frozen=True, kw_only=True)
class Table(Meeting[Seat]):
    round: int
    number: int
    forfeit: bool
    has_lapsed: bool
    is_settled: bool
    is_repeat: bool  # a rematch, or a second bye
    is_current: bool  # its round is
    has_battle: bool

    @property
    def between(self) -> str:
        return "-".join(str(seat.pk) for seat in self.seats)

    @property
    def seen(self) -> str:
        return seen_of(self.result, self.forfeit, self.claims)

    @property
    def takes_reports(self) -> bool:
        return self.other is not None and not (self.forfeit or self.result.by_points)

    @property
    def waiting(self) -> list[Claim]:
        return [claim for claim in self.claims if is_news(claim.result, self.result)]

    @property
    def outcome_by_points(self) -> str:
        return self.outcome_of(self.result.by_points)

    @property
    def remark(self) -> str:
        """What its winner and points do not say."""
        if self.other is None:
            return _("Did not come, so no win") if self.has_lapsed else ""
        if self.forfeit:
            return _("Won by forfeit") if self.winner else _("Neither came")
        if self.result.is_overruled:
            return _("The organiser has overruled the points")
        is_chosen = self.winner and self.result.by_points == "draw"
        return _("Level on points; the organiser chose the winner") if is_chosen else ""

    @property
    def have_both_left(self) -> bool:
        """And nobody has said that it was played, or that neither came."""
        is_open = bool(self.winner) if self.forfeit else not self.is_settled
        return is_open and all(seat.dropped for seat in self.seats)

    @property
    def walkover(self) -> Walkover | None:
        """If a bare win over someone who has dropped out is recorded or reported."""
        leavers = [(side, seat) for side, seat in self.sides if seat.dropped]
        if len(leavers) != 1 or self.forfeit or not self.is_current:
            return None
        [(side, leaver)] = leavers
        said = [x for x in (self.result, *(claim.result for claim in self.claims)) if x.winner]
        if not said or any(x.has_points or x.winner in (side, "draw") for x in said):
            return None
        return next((Walkover(*each, leaver) for each in self.sides if each[0] != side), None)


def seen_of(result: Result, forfeit: bool, claims: Sequence[Claim]) -> str:
    """All of a game but its winner, which a page changes ahead of the server."""
    return fingerprint(result.points, forfeit, sorted(claim.result.key for claim in claims))


@dataclass(frozen=True)
class Vacancy:
    """Someone with nobody to play in the current round."""

    seat: Seat
    round: int
    table: Table | None  # whose other player has left
    partners: tuple[Seat, ...]  # who are free too

    @property
    def side(self) -> str:
        return "a" if self.table and self.table.one == self.seat else "b"

    @property
    def leaver(self) -> Seat | None:
        return next((x for x in self.table.seats if x != self.seat), None) if self.table else None


@dataclass(frozen=True, kw_only=True)
class Person:
    pk: int
    name: str
    player_id: int | None
    dropped: bool
    withdrew_in: int | None
    has_leave: bool
    lists: tuple[Listed, ...]

    def __str__(self) -> str:
        return self.name

    def list_for(self, round: int) -> Listed | None:
        return next((each for each in self.lists if each.round == round), None)


@dataclass(frozen=True)
class Place:
    standing: Standing
    seat: Seat

    @property
    def figures(self) -> tuple[str, ...]:
        return tuple(map(rounded, self.standing.figures))

    @property
    def tie_break(self) -> str:
        if self.standing.parted_by == "opponents":
            return _("opponents' wins: %s") % rounded(self.standing.opponents_wins)
        return _("placed by the game between them") if self.standing.parted_by else ""


@dataclass(frozen=True)
class Plan:
    round: int
    slug: str = ""
    note: str = ""
    minutes: int | None = None
    ends_at: datetime | None = None

    @classmethod
    def of(cls, row: RoundPlan) -> "Plan":
        return cls(row.round, row.mission, row.note, row.minutes, row.ends_at)

    @property
    def mission(self) -> Name | None:
        return found.name if (found := missions().get(self.slug)) else None

    @property
    def seen(self) -> str:
        return fingerprint(self.slug, self.note, self.minutes, self.clock)

    @property
    def clock(self) -> str:
        return self.ends_at.isoformat() if self.ends_at else ""
