"""Every machine has one seat, for a trooper of at least its army rank."""

from rules.army import Entry
from rules.crew import Berths, Hand
from rules.rulebook.statlists import Squad, figures_of


def hands(entry: Entry) -> list[Hand]:
    squad = figures_of(entry)
    if not isinstance(squad, Squad):
        return []
    return [
        Hand(entry.id, row, trooper.rank, trooper.armor, trooper.melee, trooper.range is not None)
        for row, trooper in enumerate(squad.troopers, 1)
    ]


def berths(entry: Entry) -> Berths:
    machine = figures_of(entry)
    return Berths() if isinstance(machine, Squad) else Berths(1, machine.rank)
