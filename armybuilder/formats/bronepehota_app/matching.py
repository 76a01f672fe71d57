"""Finds the bundled card that a file's unit is, if it is one."""

from functools import lru_cache

from armybuilder.formats.bronepehota_app.shapes import MachineDoc, SquadDoc
from armybuilder.formats.bronepehota_app.sources import (
    ALLIED_FACTIONS,
    STAR_SYSTEM,
    star_system_ids,
)
from armybuilder.formats.bundled import Bundle, bundle
from rules.rulebook.statlists import Machine, Squad, Trooper, Vehicle, Weapon
from rules.statlist import Figures, Statlist
from rules.text import fold


def bundled_twin(unit: SquadDoc | MachineDoc, edition: str, figures: Figures) -> Statlist | None:
    known, side = _index(bundle(), edition), ALLIED_FACTIONS.get(unit.faction, unit.faction)
    for card in known.get(fold(unit.name), []) + known.get(unit.id, []):
        # Under another flag the bundled card could be one that the army may not field.
        same_side = not (card.faction and side) or card.faction.id == side
        if same_side and _agree(unit, figures, card.figures):
            return card
    return None


@lru_cache(maxsize=8)
def _index(cards: Bundle, edition: str) -> dict[str, list[Statlist]]:
    """By name, and by the app's id where we know it. The one that stands comes first."""
    ids = star_system_ids() if edition == STAR_SYSTEM else {}
    index: dict[str, list[Statlist]] = {}
    for (key, slug), revisions in cards.revisions.items():
        for card in reversed(revisions) if key == edition else ():
            names = {fold(text) for text in (card.name.ru, card.name.en, *card.aliases)}
            for name in names | ({ids[slug]} if slug in ids else set()):
                index.setdefault(name, []).append(card)
    return index


def _agree(unit: SquadDoc | MachineDoc, own: Figures, known: Figures) -> bool:
    if isinstance(unit, SquadDoc) and isinstance(own, Squad) and isinstance(known, Squad):
        # Old files have no place for repairers and jump packs, so their silence says nothing.
        skills = any(soldier.modifiers is not None for soldier in unit.soldiers)
        return (
            own.cost == known.cost
            and len(own.troopers) == len(known.troopers)
            and all(
                _troopers_agree(one, other, skills=skills)
                for one, other in zip(own.troopers, known.troopers, strict=True)
            )
        )
    if isinstance(unit, MachineDoc) and isinstance(own, Machine) and isinstance(known, Machine):
        flies = isinstance(known, Vehicle) and known.chassis == "flyer"
        return (
            unit.flying in (None, flies)
            and _outline(own) == _outline(known)
            and all(map(_weapons_agree, own.arsenal, known.arsenal))
        )
    return False


def _troopers_agree(own: Trooper, known: Trooper, *, skills: bool) -> bool:
    always = ("rank", "speed", "range", "power", "melee", "armor")
    return (
        _equal_in(own, known, *always)
        and _equal_if_stated(own, known, "repair", "jump", "ability")
        and (not skills or _equal_in(own, known, "repair", "jump"))
    )


def _outline(machine: Machine) -> tuple[object, ...]:
    marks = range(1, machine.hull + 1)
    speeds = [machine.speed_at(mark) for mark in marks] if isinstance(machine, Vehicle) else None
    ammo = [getattr(part, "ammo", None) for part in (machine, *machine.arsenal)]
    gauges = (ammo, machine.hull, sorted(machine.zones))
    return machine.cost, machine.rank, machine.fire_rate, gauges, speeds, len(machine.arsenal)


def _weapons_agree(own: Weapon, known: Weapon) -> bool:
    # Wordings differ, so a special rule in words only needs some special rule to answer it.
    has_special = bool(known.note or known.blast or known.repairs or known.tows)
    has_special |= bool(getattr(known, "burst", 0))
    return (
        _equal_in(own, known, "range", "power", "melee")
        and _equal_if_stated(own, known, "blast", "repairs", "burst")
        and (own.note is None or has_special)
    )


def _equal_in(own: object, known: object, *fields: str) -> bool:
    return all(getattr(own, field) == getattr(known, field) for field in fields)


def _equal_if_stated(own: object, known: object, *fields: str) -> bool:
    return _equal_in(own, known, *(field for field in fields if getattr(own, field, None)))
