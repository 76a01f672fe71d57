"""The figures on 2002 cards."""

from dataclasses import dataclass, fields
from typing import Annotated, ClassVar

from annotated_types import Len, MaxLen

from rules import limits
from rules.army import Entry
from rules.limits import Figure, GaugeMark, GaugeSize, Remark
from rules.statlist import Alternatives, Figures, Fits, Item, Kind, check_bands, check_loadouts
from rules.text import Name, Passage


@dataclass(frozen=True, kw_only=True)
class Trooper:
    speed: Figure
    range: Figure | None = None  # None: he has no ranged weapon
    firepower: Figure | None = None
    leadership: Figure | None = None
    armor: Figure
    melee: Figure
    ability: Remark = ""

    @property
    def armed(self) -> bool:
        return bool(self.range) and self.firepower is not None


@dataclass(frozen=True, kw_only=True)
class Squad(Figures):
    kind: ClassVar[Kind] = Kind.SQUAD
    rank: Figure
    troopers: Annotated[tuple[Trooper, ...], Len(1, limits.ROWS)]
    note: Passage | None = None


@dataclass(frozen=True, kw_only=True)
class Bonus:
    """What equipment adds to a vehicle's card."""

    melee_armor: Figure = 0
    ammo: Figure = 0
    fire_rate: Figure = 0
    rank: Figure = 0


@dataclass(frozen=True, kw_only=True)
class Gear(Item):
    adds: Bonus = Bonus()


@dataclass(frozen=True, kw_only=True)
class Armor:
    front: Figure
    side: Figure
    rear: Figure


@dataclass(frozen=True, kw_only=True)
class SpeedBand:
    damage_from: GaugeMark
    damage_to: GaugeMark
    speed: Figure

    @property
    def marks(self) -> range:
        return range(self.damage_from, self.damage_to + 1)


@dataclass(frozen=True, kw_only=True)
class Machine(Figures):
    rank: Figure
    ammo: GaugeMark
    fire_rate: Figure
    shot_cost: Figure
    repair_cost: Figure
    note: Passage | None = None


@dataclass(frozen=True, kw_only=True)
class Vehicle(Machine):
    kind: ClassVar[Kind] = Kind.VEHICLE
    maneuver_cost: Figure
    armor: Armor
    destroyed_at: GaugeSize
    speed: Annotated[tuple[SpeedBand, ...], Len(1, limits.GAUGE)]
    arsenal: Annotated[tuple[Gear, ...], MaxLen(limits.ROWS)] = ()
    fits: Fits = ()
    either_or: Alternatives = ()

    def __post_init__(self) -> None:
        check_bands((band.marks for band in self.speed), range(self.destroyed_at))
        check_loadouts(len(self.arsenal), self.fits, self.either_or)

    def bonus(self, mounted: tuple[int, ...]) -> Bonus:
        items = [self.arsenal[item - 1].adds for item in mounted]
        return Bonus(**{f.name: sum(getattr(i, f.name) for i in items) for f in fields(Bonus)})

    def speed_at(self, damage: int) -> int:
        return next((band.speed for band in self.speed if damage in band.marks), 0)


@dataclass(frozen=True, kw_only=True)
class Gun(Machine):
    kind: ClassVar[Kind] = Kind.GUN
    firing_crew: Figure
    movement_crew: Figure | None = None  # None: stationary


BLANKS = (
    Squad(rank=0, troopers=(Trooper(speed=0, armor=0, melee=0),) * 6),
    Vehicle(
        rank=0,
        ammo=10,
        fire_rate=0,
        shot_cost=0,
        repair_cost=0,
        maneuver_cost=0,
        armor=Armor(front=0, side=0, rear=0),
        destroyed_at=16,
        speed=(SpeedBand(damage_from=0, damage_to=15, speed=0),),
        arsenal=(Gear(name=Name("?", "?")),) * 2,
    ),
    Gun(rank=0, ammo=10, fire_rate=0, shot_cost=0, repair_cost=0, firing_crew=1),
)


def figures_of(entry: Entry) -> Squad | Vehicle | Gun | None:
    """None for armorite plates."""
    figures = entry.statlist.figures if entry.statlist else None
    if figures is not None and not isinstance(figures, Squad | Vehicle | Gun):
        raise TypeError(f"{entry.name} is not a 2002 unit")
    return figures
