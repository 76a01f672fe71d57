"""The combat rules, each stated once, from dice results to an outcome.

The odds enumerate these functions and battles call them, so the two cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.edition2002.statlists import Trooper

DIE = 12
SAVE, LEANING_SAVE = 7, 10
EARLY_PRINTING = gettext_lazy("Early printing: add firepower")
FACINGS = ("front", "side", "rear")


class Fight(StrEnum):
    INFANTRY = "infantry"
    ON_VEHICLE = "on-vehicle"
    IN_THE_OPEN = "open"
    IN_COVER = "cover"
    VEHICLES = "vehicles"

    @property
    def label(self) -> str:
        return {
            "infantry": _("Infantry against infantry"),
            "on-vehicle": _("Infantry attacks a vehicle"),
            "open": _("A vehicle attacks infantry in the open"),
            "cover": _("A vehicle attacks infantry in cover"),
            "vehicles": _("Vehicle against vehicle"),
        }[self]


@dataclass(frozen=True)
class Fate:
    """What a fight does to one side."""

    contact_dies: bool = False
    contact_saves: bool = False
    others_save: bool = False
    damage: int = 0
    pilot_saves: bool = False
    retreats: bool = False
    cover_falls: bool = False


_ROUTED = Fate(contact_dies=True, others_save=True)


def fight_between(attacker_rides: bool, defender_rides: bool, *, plates: int = 0) -> Fight:
    if not attacker_rides:
        return Fight.ON_VEHICLE if defender_rides else Fight.INFANTRY
    if defender_rides:
        return Fight.VEHICLES
    return Fight.IN_COVER if plates else Fight.IN_THE_OPEN


def in_range(reach: int, distance: Decimal) -> bool:
    return distance <= reach


def shot_hits(roll: int, firepower: int, defence_roll: int, armor: int) -> bool:
    return roll + firepower > defence_roll + armor


def saves(roll: int, armor: int, needed: int = SAVE) -> bool:
    return roll + armor >= needed


def shell_damage(*, large: bool, down: bool) -> int:
    return (2 if large else 1) * (2 if down else 1)


def infantry_score(troopers: Iterable[Trooper], *, early: bool = False) -> int:
    """The early printing adds firepower."""
    return sum(t.melee + t.armor + ((t.firepower or 0) if early else 0) for t in troopers)


def vehicle_score(pilot: int, armor: int, equipment: int, damage: int) -> int:
    """`pilot` is his score as infantry; `armor` is that of the facing."""
    return pilot + armor + equipment - damage


def margin(attack_roll: int, attack: int, defence_roll: int, defence: int) -> int:
    """Above 0 the attacker wins; 0 is rolled again."""
    return attack_roll + attack - defence_roll - defence


def fates(fight: Fight, won_by: int, attackers: int) -> tuple[Fate, Fate]:
    """The attacker's and the defender's. `attackers` counts attacking troopers."""
    won = won_by > 0
    match fight:
        case Fight.IN_THE_OPEN:
            return Fate(), Fate(contact_saves=True, others_save=True)
        case Fight.ON_VEHICLE:
            return (Fate(), Fate(damage=attackers)) if won else (_ROUTED, Fate())
        case Fight.IN_COVER if won:
            return Fate(), Fate(contact_saves=True, others_save=True, cover_falls=True)
        case Fight.IN_COVER:
            return Fate(damage=1, pilot_saves=True, retreats=True), Fate()
        case Fight.VEHICLES:
            winner, loser = Fate(), Fate(damage=abs(won_by), pilot_saves=True, retreats=True)
        case Fight.INFANTRY:
            winner = Fate(contact_saves=True)
            loser = Fate(contact_dies=True, others_save=True, retreats=True)
    return (winner, loser) if won else (loser, winner)
