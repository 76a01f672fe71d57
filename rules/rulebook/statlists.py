"""The shapes of cards. An edition adds its own figures to them."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal

from annotated_types import Len, MaxLen
from django.utils.translation import gettext as _

from rules import limits
from rules.army import Entry
from rules.dice import Dice
from rules.limits import Figure, GaugeSize, Price, Remark
from rules.statlist import (
    FigureError,
    Figures,
    Item,
    Kind,
    check_bands,
)
from rules.text import Name, Passage

Chassis = Literal["wheeled", "tracked", "walker", "flyer"]


def _check_weapon(reach: Dice | None, power: Dice | None) -> None:
    if (reach is None) != (power is None):
        field = "range" if reach is None else "power"
        raise FigureError(field, _("A weapon needs both range and power, or neither."))


@dataclass(frozen=True, kw_only=True)
class Trooper:
    rank: Figure
    speed: Figure
    range: Dice | None = None
    power: Dice | None = None
    melee: Figure
    armor: Figure
    repair: bool = False
    jump: Figure = 0  # his jump pack's power
    ability: Remark = ""  # anything else in the abilities column

    def __post_init__(self) -> None:
        _check_weapon(self.range, self.power)


@dataclass(frozen=True, kw_only=True)
class HandWeapon(Item):
    """One of those that a trooper chooses between."""

    range: Dice | None = None
    power: Dice | None = None
    melee: Figure = 0

    def __post_init__(self) -> None:
        _check_weapon(self.range, self.power)

    def held_by(self, trooper: Trooper) -> Trooper:
        return replace(trooper, range=self.range, power=self.power, melee=self.melee)


@dataclass(frozen=True, kw_only=True)
class Squad(Figures):
    kind: ClassVar[Kind] = Kind.SQUAD
    cost: Price
    troopers: Annotated[tuple[Trooper, ...], Len(1, limits.ROWS)]
    note: Passage | None = None

    @property
    def hand_weapons(self) -> dict[int, HandWeapon]:
        """By number, if its lone trooper has a choice. The one he holds outranks his row."""
        return {}

    @property
    def fighters(self) -> tuple[Trooper, ...]:
        """Its troopers; or its lone one, once with each weapon that he may hold."""
        holding = (weapon.held_by(self.troopers[0]) for weapon in self.hand_weapons.values())
        return tuple(holding) or self.troopers


@dataclass(frozen=True, kw_only=True)
class Blast:
    radius: Figure
    power: Dice


@dataclass(frozen=True, kw_only=True)
class Weapon(Item):
    range: Dice | None = None
    power: Dice | None = None
    blast: Blast | None = None
    melee: Figure = 0
    repairs: Figure = 0
    tows: bool = False
    note: Name | None = None
    launches: Literal["shell", "mine", "rocket"] | None = None  # as a spring gun

    def __post_init__(self) -> None:
        _check_weapon(self.range, self.power)


@dataclass(frozen=True, kw_only=True)
class SpeedBand:
    hull_from: GaugeSize
    hull_to: GaugeSize
    speed: Figure

    @property
    def marks(self) -> range:
        return range(self.hull_from, self.hull_to - 1, -1)


@dataclass(frozen=True, kw_only=True)
class Machine(Figures):
    cost: Price
    rank: Figure
    fire_rate: Figure
    hull: GaugeSize
    arsenal: Annotated[tuple[Weapon, ...], MaxLen(limits.ROWS)] = ()
    note: Passage | None = None

    @property
    def zones(self) -> tuple[int, ...]:
        """The top of each armor zone. With none, its armor is the hull that it has left."""
        return ()

    @property
    def ammo_pool(self) -> int | None:
        """The one track that its weapons draw on, if it has one."""
        return None

    def melee(self, mounted: tuple[int, ...]) -> int:
        return sum(self.arsenal[item - 1].melee for item in mounted)


@dataclass(frozen=True, kw_only=True)
class Vehicle(Machine):
    kind: ClassVar[Kind] = Kind.VEHICLE
    speed: Annotated[tuple[SpeedBand, ...], Len(1, limits.GAUGE)]
    weight: Literal["light", "heavy"] | None = None
    chassis: Chassis | None = None

    def __post_init__(self) -> None:
        check_bands((band.marks for band in self.speed), range(1, self.hull + 1))

    def speed_at(self, hull: int) -> int:
        return next((band.speed for band in self.speed if hull in band.marks), 0)


@dataclass(frozen=True, kw_only=True)
class Gun(Machine):
    kind: ClassVar[Kind] = Kind.GUN
    mobile: bool | None = None  # None: not recorded


BLANK_SQUAD_ROWS = (Trooper(rank=0, speed=0, melee=0, armor=0),) * 6
BLANK_BANDS = (SpeedBand(hull_from=16, hull_to=1, speed=0),)


def figures_of(entry: Entry) -> Squad | Vehicle | Gun:
    figures = entry.statlist.figures if entry.statlist else None
    if not isinstance(figures, Squad | Vehicle | Gun):
        raise TypeError(f"{entry.name} has no rulebook figures")
    return figures
