"""From units on cards to the sides that the odds take."""

from decimal import Decimal

from rules.chances import Spread, Threat, certain
from rules.edition2002 import combat, odds
from rules.edition2002.odds import Side
from rules.edition2002.statlists import Squad, Trooper, Vehicle, figures_of
from rules.lines import Line


def troopers_of(line: Line) -> dict[int, Trooper]:
    squad = figures_of(line.entry)
    return {n: squad.troopers[n - 1] for n in line.on_foot} if isinstance(squad, Squad) else {}


def side_of(
    line: Line,
    pilot: Trooper | None,
    *,
    facing: str = "front",
    damage: int = 0,
    early: bool = False,
) -> Side | None:
    """With every trooper in contact. Guns and plates do not fight."""
    figures = figures_of(line.entry)
    if isinstance(figures, Vehicle):
        crew = [pilot] if pilot else []
        score = combat.vehicle_score(
            combat.infantry_score(crew, early=early),
            getattr(figures.armor, facing),
            figures.bonus(line.entry.mounted).melee_armor,
            damage,
        )
        return Side(
            score, tuple(t.armor for t in crew), strength=max(figures.destroyed_at - damage, 1)
        )
    troopers = list(troopers_of(line).values())
    score = combat.infantry_score(troopers, early=early)
    return Side(score, tuple(t.armor for t in troopers), len(troopers)) if troopers else None


def fire_threat(attacker: Line, defender: Line, distance: Decimal) -> Threat | None:
    """One shot from each trooper in range. Machines fire only plastic, which has no odds."""
    figures = figures_of(defender.entry)
    armors = [trooper.armor for trooper in troopers_of(defender).values()]
    if isinstance(figures, Vehicle):
        armors = [figures.armor.front] * figures.destroyed_at
    shooters = [t for n, t in troopers_of(attacker).items() if t.armed and n not in attacker.duties]
    if not armors or not shooters:
        return None

    def fire(before: Spread[int], firepower: int) -> Spread[int]:
        return before.then(
            lambda n: (
                odds.shot(firepower, armors[n]).seen_as(lambda hit: n + hit)
                if n < len(armors)
                else certain(n)
            )
        )

    harm = certain(0)
    for trooper in shooters:
        if combat.in_range(trooper.range or 0, distance):
            harm = fire(harm, trooper.firepower or 0)
    return Threat(harm.mean(), harm.mean() / len(armors))


def melee_threat(attacker: Line, defender: Line, distance: Decimal) -> Threat | None:
    ours, theirs = (side_of(line, _pilot(line)) for line in (attacker, defender))
    if not ours or not theirs or not ours.armors:
        return None
    kind = combat.fight_between(ours.strength is not None, theirs.strength is not None)
    harm = odds.fight(kind, ours, theirs).then(lambda fates: odds.losses(theirs, fates[1])).mean()
    return Threat(harm, harm / (theirs.strength or len(theirs.armors)))


def _pilot(line: Line) -> Trooper | None:
    candidate = line.seats[0].occupant if line.seats else None
    return (
        Trooper(speed=0, armor=candidate.armor, melee=candidate.melee)
        if candidate and candidate.recorded
        else None
    )
