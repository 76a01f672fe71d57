"""Army rank is a price and gates nothing: any trooper fills any seat."""

from rules.army import Entry
from rules.crew import Berths, Hand
from rules.edition2002.statlists import Gun, Squad, Vehicle, figures_of


def hands(entry: Entry) -> list[Hand]:
    squad = figures_of(entry)
    if not isinstance(squad, Squad):
        return []
    return [
        Hand(
            entry.id,
            row,
            squad.rank,
            trooper.armor,
            trooper.melee,
            trooper.armed,
            trooper.firepower or 0,
        )
        for row, trooper in enumerate(squad.troopers, 1)
        if row in entry.fielded
    ]


def berths(entry: Entry) -> Berths:
    machine = figures_of(entry)
    if isinstance(machine, Gun):
        return Berths(machine.firing_crew)
    return Berths(1 if isinstance(machine, Vehicle) else 0)
