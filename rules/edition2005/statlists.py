"""The figures on 2005 cards: a machine has one pool of ammo, and a vehicle a choice of weapons."""

from dataclasses import dataclass

from rules.army import Entry
from rules.dice import Dice
from rules.limits import GaugeMark
from rules.rulebook import statlists as shared
from rules.rulebook.statlists import Blast, Chassis, SpeedBand, Squad, Trooper, Weapon
from rules.statlist import Alternatives, Fits, check_loadouts
from rules.text import Name

__all__ = [
    "BLANKS",
    "Blast",
    "Chassis",
    "Gun",
    "Machine",
    "SpeedBand",
    "Squad",
    "Trooper",
    "Vehicle",
    "Weapon",
    "figures_of",
]


@dataclass(frozen=True, kw_only=True)
class Machine(shared.Machine):
    ammo: GaugeMark

    @property
    def ammo_pool(self) -> int:
        return self.ammo


@dataclass(frozen=True, kw_only=True)
class Vehicle(shared.Vehicle, Machine):
    fits: Fits = ()
    either_or: Alternatives = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        check_loadouts(len(self.arsenal), self.fits, self.either_or)


@dataclass(frozen=True, kw_only=True)
class Gun(shared.Gun, Machine):
    pass


_WEAPONS = (Weapon(name=Name("?", "?"), range=Dice(1, 6), power=Dice(1, 6)),) * 5
BLANKS = (
    Squad(cost=0, troopers=shared.BLANK_SQUAD_ROWS),
    Vehicle(
        cost=0, rank=0, fire_rate=0, ammo=20, hull=16, speed=shared.BLANK_BANDS, arsenal=_WEAPONS
    ),
    Gun(cost=0, rank=0, fire_rate=0, ammo=20, hull=16, arsenal=_WEAPONS[:3]),
)


def figures_of(entry: Entry) -> Squad | Vehicle | Gun:
    figures = entry.statlist.figures if entry.statlist else None
    if not isinstance(figures, Squad | Vehicle | Gun):
        raise TypeError(f"{entry.name} is not a 2005 unit")
    return figures
