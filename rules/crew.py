"""Who sits where: the player's picks first, then the best automatic crew."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules._deprecation import FormerAttribute, FormerKeywords, former_names, warn
from rules.army import Entry
from rules.statlist import Kind


@dataclass(frozen=True)
class CrewCandidate:
    """A fielded trooper, as far as crewing cares."""

    entry: str
    trooper: int
    rank: int
    armor: int
    melee: int
    armed: bool
    firepower: int = 0
    recorded: bool = True  # false if his card has only a price: then all but his rank is unknown


@dataclass(frozen=True)
class CrewNeed:
    """How many seats a machine has, and the army rank they take."""

    count: int = 0
    rank: int = 0


@dataclass(frozen=True)
class _SeatFields:
    occupant: CrewCandidate | None = None
    picked: bool = False


class Seat(FormerKeywords, _SeatFields):
    _former_keywords = {"hand": "occupant"}
    hand = FormerAttribute("occupant")


class _Pool:
    """Free troopers, handed out lowest rank first, then the unarmed, then in list order."""

    def __init__(self, candidates: Iterable[CrewCandidate]) -> None:
        self.by_rank: dict[int, deque[CrewCandidate]] = {}
        for candidate in sorted(
            candidates, key=lambda candidate: (candidate.rank, candidate.armed)
        ):
            self.by_rank.setdefault(candidate.rank, deque()).append(candidate)

    def take(self, count: int, rank: int) -> list[CrewCandidate]:
        """All `count` troopers or none: half a crew fires nothing."""
        queues = [queue for level, queue in self.by_rank.items() if level >= rank]
        if sum(map(len, queues)) < count:
            return []
        return [next(queue for queue in queues if queue).popleft() for _ in range(count)]


def assign(
    entries: Sequence[Entry],
    candidates: Sequence[CrewCandidate] | None = None,
    crew_need: Mapping[str, CrewNeed] | None = None,
    *,
    hands: Sequence[CrewCandidate] | None = None,
    berths: Mapping[str, CrewNeed] | None = None,
) -> dict[str, tuple[Seat, ...]]:
    """Pilot as many vehicles as possible, then fully crew as many guns as possible.

    Greedy is optimal here. Ranks are nested, so taking the lowest that will do never costs a
    later seat its trooper; and among guns, the smallest crews go furthest.
    """
    if hands is not None or berths is not None:
        warn("rules.crew.assign(hands=, berths=)", "use candidates and crew_need")
        candidates = candidates if hands is None else hands
        crew_need = crew_need if berths is None else berths
    if candidates is None or crew_need is None:
        raise TypeError("assign() needs candidates and crew_need")
    fielded = {(candidate.entry, candidate.trooper): candidate for candidate in candidates}
    machines = [entry for entry in entries if crew_need[entry.id].count]
    seats = {entry.id: [Seat()] * crew_need[entry.id].count for entry in machines}
    for entry in machines:
        for index, pick in enumerate(entry.crew[: crew_need[entry.id].count]):
            # A pick lapses while its trooper is not in the army.
            if pick and (candidate := fielded.get((pick.entry, pick.trooper))):
                seats[entry.id][index] = Seat(candidate, picked=not pick.auto)

    def empty(entry: Entry) -> list[int]:
        return [index for index, seat in enumerate(seats[entry.id]) if not seat.occupant]

    taken = {seat.occupant for row in seats.values() for seat in row}
    pool = _Pool(candidate for candidate in candidates if candidate not in taken)
    for entry in sorted(machines, key=lambda e: (e.kind is not Kind.VEHICLE, len(empty(e)))):
        indexes = empty(entry)
        crew = pool.take(len(indexes), crew_need[entry.id].rank)
        for index, candidate in zip(indexes, crew, strict=False):
            seats[entry.id][index] = Seat(candidate)
    return {key: tuple(row) for key, row in seats.items()}


if not TYPE_CHECKING:
    __getattr__ = former_names(
        __name__, Berths="rules.crew.CrewNeed", Hand="rules.crew.CrewCandidate"
    )
