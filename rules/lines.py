"""An entry with the rules applied: its number, cost and crew."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rules.army import Entry
from rules.crew import Berths, Hand, Seat, assign
from rules.edition import Cost, Edition
from rules.pricing import price_of
from rules.statlist import Kind


@dataclass(frozen=True)
class Post:
    """A seat, and what to call whoever is in it."""

    role: str
    hand: Hand | None
    picked: bool
    squad: str

    @property
    def who(self) -> str:
        if not self.hand:
            return ""
        return _("%(squad)s, trooper %(n)d") % {"squad": self.squad, "n": self.hand.trooper}


@dataclass(frozen=True)
class Duty:
    """Where a trooper serves, away from his squad."""

    machine: str
    label: str
    pilots: bool


@dataclass(frozen=True, kw_only=True)
class Line:
    entry: Entry
    label: str  # tells this model from every other: "Raptor #2"
    cost: Cost
    number: int | None = None
    berths: Berths = field(default_factory=Berths)
    hands: Sequence[Hand] = ()
    posts: Sequence[Post] = ()
    duties: Mapping[int, Duty] = field(default_factory=dict)  # by trooper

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
    edition: Edition, entries: Sequence[Entry], vehicle_discount: int = 0
) -> tuple[Line, ...]:
    numbers = _numbers(entries)
    labels = {entry.id: numbered(entry.name, numbers[entry.id]) for entry in entries}
    hands = {entry.id: edition.hands(entry) for entry in entries}
    berths = {entry.id: edition.berths(entry) for entry in entries}
    seats = assign(entries, [hand for squad in hands.values() for hand in squad], berths)

    duties: dict[str, dict[int, Duty]] = {entry.id: {} for entry in entries}
    for entry in entries:
        for hand in (seat.hand for seat in seats.get(entry.id, ()) if seat.hand):
            duty = Duty(entry.id, labels[entry.id], pilots=entry.kind is Kind.VEHICLE)
            duties[hand.entry].setdefault(hand.trooper, duty)

    return tuple(
        Line(
            entry=entry,
            label=labels[entry.id],
            cost=price_of(edition, entry, vehicle_discount),
            number=numbers[entry.id],
            berths=berths[entry.id],
            hands=hands[entry.id],
            posts=_posts(entry, seats.get(entry.id, ()), labels),
            duties=duties[entry.id],
        )
        for entry in entries
    )


def lone_line(edition: Edition, entry: Entry) -> Line:
    """An entry outside any army, as the catalogue shows it."""
    return Line(
        entry=entry,
        label=entry.name,
        cost=edition.cost(entry),
        berths=edition.berths(entry),
        hands=edition.hands(entry),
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


def _posts(entry: Entry, seats: Sequence[Seat], labels: Mapping[str, str]) -> tuple[Post, ...]:
    def role(index: int) -> str:
        if entry.kind is Kind.VEHICLE:
            return _("Pilot")
        return _("Gunner %d") % index if len(seats) > 1 else _("Gunner")

    return tuple(
        Post(role(index), seat.hand, seat.picked, labels[seat.hand.entry] if seat.hand else "")
        for index, seat in enumerate(seats, 1)
    )
