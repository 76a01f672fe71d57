"""Every machine has one seat, for a trooper of at least its army rank."""

from rules.army import Entry
from rules.crew import CrewCandidate, CrewNeed
from rules.rulebook.statlists import Squad, figures_of


def candidates(entry: Entry) -> list[CrewCandidate]:
    squad = figures_of(entry)
    if not isinstance(squad, Squad):
        return []
    has_gun = any(weapon.power for weapon in squad.hand_weapons.values())
    return [
        CrewCandidate(entry.id, row, man.rank, man.armor, man.melee, has_gun or bool(man.range))
        for row, man in enumerate(squad.troopers, 1)
    ]


def crew_need(entry: Entry) -> CrewNeed:
    machine = figures_of(entry)
    return CrewNeed() if isinstance(machine, Squad) else CrewNeed(1, machine.rank)
