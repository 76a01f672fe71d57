"""An entry with the rules applied: its number, cost and crew."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from django.utils.translation import gettext as _

from rules._deprecation import FormerAttribute, FormerKeywords, former_names
from rules.army import Entry
from rules.crew import CrewCandidate, CrewNeed, Seat, assign
from rules.pricing import Cost, Costing, price_of
from rules.statlist import Kind


class ListRules(Costing, Protocol):
    """As much of an edition as a line needs."""

    @property
    def candidates(self) -> Callable[[Entry], Sequence[CrewCandidate]]: ...

    @property
    def crew_need(self) -> Callable[[Entry], CrewNeed]: ...


@dataclass(frozen=True)
class _CrewSeatFields:
    role: str
    occupant: CrewCandidate | None
    picked: bool
    squad: str


class CrewSeat(FormerKeywords, _CrewSeatFields):
    """A seat, and what to call whoever is in it."""

    _former_keywords = {"hand": "occupant"}
    hand = FormerAttribute("occupant")

    @property
    def who(self) -> str:
        if not self.occupant:
            return ""
        return _("%(squad)s, trooper %(n)d") % {"squad": self.squad, "n": self.occupant.trooper}


@dataclass(frozen=True)
class Duty:
    """Where a trooper serves, away from his squad."""

    machine: str
    label: str
    pilots: bool


@dataclass(frozen=True, kw_only=True)
class _LineFields:
    entry: Entry
    label: str  # tells this model from every other: "Raptor #2"
    cost: Cost
    number: int | None = None
    crew_need: CrewNeed = field(default_factory=CrewNeed)
    candidates: Sequence[CrewCandidate] = ()
    seats: Sequence[CrewSeat] = ()
    duties: Mapping[int, Duty] = field(default_factory=dict)  # by trooper


class Line(FormerKeywords, _LineFields):
    _former_keywords = {"hands": "candidates", "berths": "crew_need", "posts": "seats"}
    hands = FormerAttribute("candidates")
    berths = FormerAttribute("crew_need")
    posts = FormerAttribute("seats")

    @property
    def title(self) -> str:
        return f"{self.label} · {self.entry.nickname}" if self.entry.nickname else self.label

    @property
    def on_foot(self) -> tuple[int, ...]:
        """The troopers who act with their squad: everyone but its pilots."""
        away = {trooper for trooper, duty in self.duties.items() if duty.pilots}
        return tuple(trooper for trooper in self.entry.fielded if trooper not in away)

    @property
    def loadout(self) -> str:
        """The mounted items in words, led by their fit's name if they make one."""
        statlist, mounted = self.entry.statlist, self.entry.mounted
        if statlist is None or not statlist.chooses_weapons or not statlist.arsenal:
            return ""
        counts = Counter(str(statlist.arsenal[item - 1].name) for item in mounted)
        items = ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in counts.items())
        fit = next((fit for fit in statlist.fits[1:] if set(fit.items) == set(mounted)), None)
        return (f"{fit.name}: " if fit else "") + (items or _("Nothing mounted"))


def lines_of(
    edition: ListRules, entries: Sequence[Entry], vehicle_discount: int = 0
) -> tuple[Line, ...]:
    numbers = _numbers(entries)
    labels = {entry.id: numbered(entry.name, numbers[entry.id]) for entry in entries}
    candidates = {entry.id: edition.candidates(entry) for entry in entries}
    crew_need = {entry.id: edition.crew_need(entry) for entry in entries}
    seats = assign(
        entries, [candidate for squad in candidates.values() for candidate in squad], crew_need
    )

    duties: dict[str, dict[int, Duty]] = {entry.id: {} for entry in entries}
    for entry in entries:
        for candidate in (seat.occupant for seat in seats.get(entry.id, ()) if seat.occupant):
            duty = Duty(entry.id, labels[entry.id], pilots=entry.kind is Kind.VEHICLE)
            duties[candidate.entry].setdefault(candidate.trooper, duty)

    return tuple(
        Line(
            entry=entry,
            label=labels[entry.id],
            cost=price_of(edition, entry, vehicle_discount),
            number=numbers[entry.id],
            crew_need=crew_need[entry.id],
            candidates=candidates[entry.id],
            seats=_named_seats(entry, seats.get(entry.id, ()), labels),
            duties=duties[entry.id],
        )
        for entry in entries
    )


def lone_line(edition: ListRules, entry: Entry) -> Line:
    """An entry outside any army, as the catalogue shows it."""
    return Line(
        entry=entry,
        label=entry.name,
        cost=edition.cost(entry),
        crew_need=edition.crew_need(entry),
        candidates=edition.candidates(entry),
    )


def numbered(name: str, number: int | None) -> str:
    return _("%(name)s #%(number)d") % {"name": name, "number": number} if number else name


def _numbers(entries: Sequence[Entry]) -> dict[str, int | None]:
    """Units of one name are numbered in list order, so no two ever share a number."""
    names = [entry.statlist.name if entry.statlist else None for entry in entries]
    totals, seen = Counter(names), Counter(names[:0])
    numbers = {}
    for entry, name in zip(entries, names, strict=True):
        seen[name] += 1
        numbers[entry.id] = entry.number or (seen[name] if totals[name] > 1 else None)
    return numbers


def _role(kind: Kind | None, number: int | None) -> str:
    if kind is Kind.VEHICLE:
        return _("Pilot")
    return _("Gunner %d") % number if number else _("Gunner")


def _named_seats(
    entry: Entry, seats: Sequence[Seat], labels: Mapping[str, str]
) -> tuple[CrewSeat, ...]:
    return tuple(
        CrewSeat(
            _role(entry.kind, index if len(seats) > 1 else None),
            seat.occupant,
            seat.picked,
            labels[seat.occupant.entry] if seat.occupant else "",
        )
        for index, seat in enumerate(seats, 1)
    )


if not TYPE_CHECKING:
    __getattr__ = former_names(__name__, Post="rules.lines.CrewSeat")
