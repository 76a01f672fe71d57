"""The missions in `fixtures/missions/`, one to a file, and their forces as armies."""

from dataclasses import replace
from functools import cache

from armybuilder import paths
from armybuilder.formats.bundled import bundle, shipped
from armybuilder.formats.documents import checked, explained, parse_json
from rules.army import Army, Entry, Pick
from rules.battle.missions import Fielded, Force, Mission
from rules.evaluation import Evaluation, evaluate
from rules.statlist import Kind


@cache
def missions() -> dict[str, Mission]:
    found = []
    for file in (paths.ASSETS / "fixtures" / "missions").glob("*.json"):
        with explained(file.name):
            found.append(
                checked(Mission, parse_json(file.read_text("utf-8")) | {"slug": file.stem})
            )
    return {mission.slug: mission for mission in sorted(found, key=lambda each: each.number)}


def armies_of(mission: Mission) -> list[Evaluation]:
    """A fixed force knows no limit and no faction rule, so it has no problems."""
    return [replace(_crewed(_army(mission, force)), problems=()) for force in mission.forces]


def _army(mission: Mission, force: Force) -> Army:
    assert mission.edition
    entries = (_entry(mission.edition, each, f"e{n}") for n, each in enumerate(force.units, 1))
    return Army(
        edition=mission.edition, faction=bundle().factions[force.faction], entries=tuple(entries)
    )


def _entry(edition: str, fielded: Fielded, key: str) -> Entry:
    # A mission names the release's fit, which the site's card may lack.
    named, card = (each.revisions[edition, fielded.unit][-1] for each in (shipped(), bundle()))
    fits = {fit.name.en: tuple(named.carry_over(set(fit.items), card)) for fit in named.fits}
    return Entry(id=key, statlist=card, equipment=fits[fielded.fit] if fielded.fit else None)


def _crewed(army: Army) -> Evaluation:
    """Its troopers take the seats that their rank would have left empty."""
    result = evaluate(army)
    seated = {seat.occupant for line in result.lines for seat in line.seats}
    free = [each for line in result.lines for each in line.candidates if each not in seated]
    entries = []
    for line in result.lines:
        is_empty = line.entry.kind is not Kind.SQUAD and not line.seats[0].occupant
        man = free.pop() if is_empty and free else None
        entries.append(
            replace(line.entry, crew=(Pick(man.entry, man.trooper),)) if man else line.entry
        )
    return evaluate(replace(army, entries=tuple(entries)))
