"""The figures on Star System cards: heroes, ammo for each weapon, and zones of armor."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from annotated_types import MaxLen
from django.utils.translation import gettext as _

from rules import limits
from rules.army import Entry
from rules.dice import Dice
from rules.limits import Figure, GaugeMark, Lives
from rules.rulebook import statlists as shared
from rules.statlist import FigureError
from rules.text import Name


@dataclass(frozen=True, kw_only=True)
class Squad(shared.Squad):
    hero: bool = False
    lives: Lives = 1
    weapons: Annotated[tuple[shared.HandWeapon, ...], MaxLen(limits.ROWS)] = ()
    swaps: Figure = 0  # of one weapon for another, in a game

    def __post_init__(self) -> None:
        if self.hero and len(self.troopers) > 1:
            raise FigureError("hero", _("A hero's card has one trooper."))
        if not self.hero and (self.lives > 1 or self.weapons or self.swaps):
            raise FigureError("hero", _("Only a hero has lives, or weapons to choose between."))
        row = self.troopers[0]
        if (row.power or row.melee) and row not in self.fighters:
            message = _("His weapons give his range, power and melee. Leave these empty here.")
            raise FigureError(f"troopers.0.{'range' if row.power else 'melee'}", message)

    @property
    def hand_weapons(self) -> dict[int, shared.HandWeapon]:
        return dict(enumerate(self.weapons, 1))


@dataclass(frozen=True, kw_only=True)
class Weapon(shared.Weapon):
    ammo: GaugeMark = 0
    burst: Figure = 0  # shots for one ammo, each at another target


@dataclass(frozen=True, kw_only=True)
class Machine(shared.Machine):
    arsenal: Annotated[tuple[Weapon, ...], MaxLen(limits.ROWS)] = ()
    shared_ammo: GaugeMark = 0  # one track for weapons that have none; no rule says what they spend

    @property
    def ammo_pool(self) -> int | None:
        return self.shared_ammo or None

    def __post_init__(self) -> None:
        for index, weapon in enumerate(self.arsenal):
            if weapon.power and not (weapon.ammo or self.shared_ammo):
                message = _("A weapon that shoots needs its own ammo.")
                raise FigureError(f"arsenal.{index}.ammo", message)


@dataclass(frozen=True, kw_only=True)
class Vehicle(Machine, shared.Vehicle):
    fixed_arsenal: ClassVar[bool] = True

    def __post_init__(self) -> None:
        Machine.__post_init__(self)
        shared.Vehicle.__post_init__(self)

    @property
    def zones(self) -> tuple[int, ...]:
        return tuple(band.hull_from for band in self.speed)


@dataclass(frozen=True, kw_only=True)
class Gun(Machine, shared.Gun):
    @property
    def zones(self) -> tuple[int, ...]:
        """Ruling: the full hull while it is undamaged, and one less after that."""
        return (self.hull, self.hull - 1) if self.hull > 1 else (self.hull,)


_WEAPONS = (Weapon(name=Name("?", "?"), range=Dice(1, 6), power=Dice(1, 6), ammo=6),) * 5
BLANKS = (
    Squad(cost=0, troopers=shared.BLANK_SQUAD_ROWS),
    Vehicle(cost=0, rank=0, fire_rate=0, hull=16, speed=shared.BLANK_BANDS, arsenal=_WEAPONS),
    Gun(cost=0, rank=0, fire_rate=0, hull=16, arsenal=_WEAPONS[:3]),
)


def figures_of(entry: Entry) -> Squad | Vehicle | Gun:
    figures = entry.statlist.figures if entry.statlist else None
    if not isinstance(figures, Squad | Vehicle | Gun):
        raise TypeError(f"{entry.name} is not a 2025 unit")
    return figures
