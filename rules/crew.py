"""Who sits where: the player's picks first, then the best automatic crew."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.army import Entry
from rules.statlist import Kind


@dataclass(frozen=True)
class Hand:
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
class Berths:
    """How many seats a machine has, and the army rank they take."""

    count: int = 0
    rank: int = 0


@dataclass(frozen=True)
class Seat:
    hand: Hand | None = None
    picked: bool = False


class _Pool:
    """Free troopers, handed out lowest rank first, then the unarmed, then in list order."""

    def __init__(self, hands: Iterable[Hand]) -> None:
        self.by_rank: dict[int, deque[Hand]] = {}
        for hand in sorted(hands, key=lambda hand: (hand.rank, hand.armed)):
            self.by_rank.setdefault(hand.rank, deque()).append(hand)

    def take(self, count: int, rank: int) -> list[Hand]:
        """All `count` troopers or none: half a crew fires nothing."""
        queues = [queue for level, queue in self.by_rank.items() if level >= rank]
        if sum(map(len, queues)) < count:
            return []
        return [next(queue for queue in queues if queue).popleft() for _ in range(count)]


def assign(
    entries: Sequence[Entry], hands: Sequence[Hand], berths: Mapping[str, Berths]
) -> dict[str, tuple[Seat, ...]]:
    """Pilot as many vehicles as possible, then fully crew as many guns as possible.

    Greedy is optimal here. Ranks are nested, so taking the lowest that will do never costs a
    later seat its trooper; and among guns, the smallest crews go furthest.
    """
    fielded = {(hand.entry, hand.trooper): hand for hand in hands}
    machines = [entry for entry in entries if berths[entry.id].count]
    seats = {entry.id: [Seat()] * berths[entry.id].count for entry in machines}
    for entry in machines:
        for index, pick in enumerate(entry.crew[: berths[entry.id].count]):
            # A pick lapses while its trooper is not in the army.
            if pick and (hand := fielded.get((pick.entry, pick.trooper))):
                seats[entry.id][index] = Seat(hand, picked=not pick.auto)

    def empty(entry: Entry) -> list[int]:
        return [index for index, seat in enumerate(seats[entry.id]) if not seat.hand]

    taken = {seat.hand for row in seats.values() for seat in row}
    pool = _Pool(hand for hand in hands if hand not in taken)
    for entry in sorted(machines, key=lambda e: (e.kind is not Kind.VEHICLE, len(empty(e)))):
        indexes = empty(entry)
        crew = pool.take(len(indexes), berths[entry.id].rank)
        for index, hand in zip(indexes, crew, strict=False):
            seats[entry.id][index] = Seat(hand)
    return {key: tuple(row) for key, row in seats.items()}
