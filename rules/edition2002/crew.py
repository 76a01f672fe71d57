"""Army rank is a price and gates nothing: any trooper fills any seat."""

from typing import TYPE_CHECKING

from rules._deprecation import former_names
from rules.army import Entry
from rules.crew import CrewCandidate, CrewNeed
from rules.edition2002.statlists import Gun, Squad, Vehicle, figures_of


def candidates(entry: Entry) -> list[CrewCandidate]:
    squad = figures_of(entry)
    if not isinstance(squad, Squad):
        return []
    return [
        CrewCandidate(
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


def crew_need(entry: Entry) -> CrewNeed:
    machine = figures_of(entry)
    if isinstance(machine, Gun):
        return CrewNeed(machine.firing_crew)
    return CrewNeed(1 if isinstance(machine, Vehicle) else 0)


if not TYPE_CHECKING:
    __getattr__ = former_names(
        __name__,
        berths="rules.edition2002.crew.crew_need",
        hands="rules.edition2002.crew.candidates",
    )
