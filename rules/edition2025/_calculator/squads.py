"""A squad's figures and price, from the choices made for each trooper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from rules.calculator import Quote, Step
from rules.edition2025._calculator import squad_tables as tables
from rules.edition2025._calculator.sums import last_step, up5
from rules.edition2025.statlists import Squad
from rules.rulebook.statlists import Trooper

LADEN_AT = 3  # heavy weapons


@dataclass(frozen=True, kw_only=True)
class Recruit:
    """One row of the spreadsheet. All but his weapon are keys of its tables."""

    race: str
    type: str
    kit: str
    weapon: tables.Firearm
    melee: str
    ability: str

    @property
    def melee_weapon(self) -> str:
        return tables.HEAVY_GUN if self.weapon.heavy else self.melee

    @property
    def options(self) -> tuple[tables.Option, ...]:
        return (
            tables.RACES[self.race],
            tables.TYPES[self.type],
            tables.KITS[self.kit],
            self.weapon,
            tables.MELEE_WEAPONS[self.melee_weapon],
            tables.ABILITIES[self.ability],
        )

    @property
    def points(self) -> int:
        return sum(option.points for option in self.options)

    @property
    def melee_value(self) -> int:
        traits = [self.race, self.kit, self.type]
        if self.kit == "exoskeleton" and self.melee_weapon == tables.HEAVY_GUN:
            traits = [self.kit]  # even for a mutant
        rows = (row for trait, row in tables.MELEE_VALUES.items() if trait in traits)
        column = list(tables.MELEE_WEAPONS).index(self.melee_weapon)
        return next(rows, tables.USUAL_MELEE_VALUES)[column]

    def trooper(self, *, laden: bool) -> Trooper:
        kit, squad_type = tables.KITS[self.kit], tables.TYPES[self.type]
        ability = tables.ABILITIES[self.ability]
        return Trooper(
            rank=squad_type.clones_rank if self.race == "clone" else squad_type.rank,
            speed=kit.laden_speed if laden else kit.speed,
            range=self.weapon.range,
            power=self.weapon.power,
            melee=self.melee_value,
            armor=kit.mutants_armor if self.race == "mutant" else kit.armor,
            repair=ability.repair,
            jump=ability.jump,
        )


def cost(points: Iterable[int]) -> int:
    return up5(Fraction(sum(points), 10))


def is_laden(recruits: Iterable[Recruit]) -> bool:
    return sum(recruit.weapon.heavy for recruit in recruits) >= LADEN_AT


def squad(recruits: Sequence[Recruit]) -> Squad:
    troopers = tuple(recruit.trooper(laden=is_laden(recruits)) for recruit in recruits)
    return Squad(cost=cost(recruit.points for recruit in recruits), troopers=troopers)


def quote(recruits: Sequence[Recruit]) -> Quote:
    alike: dict[tuple[tables.Option, ...], list[int]] = {}
    for number, recruit in enumerate(recruits, 1):
        alike.setdefault(recruit.options, []).append(number)
    points = [recruit.points for recruit in recruits]
    steps = [_step(options, numbers) for options, numbers in alike.items()]
    steps.append(last_step(f"{sum(points)} ÷ 10", Fraction(sum(points), 10)))
    return Quote(cost(points), steps, list(_caveats(recruits)))


def _step(options: Sequence[tables.Option], numbers: Sequence[int]) -> Step:
    working = " + ".join(f"{x.name}:\xa0{x.points}" for x in options if x.points)
    points = str(sum(option.points for option in options) * len(numbers))
    if len(numbers) == 1:
        return Step(_("Trooper %d") % numbers[0], working, points)
    label = _("Troopers %s") % ", ".join(map(str, numbers))
    return Step(label, f"({working})\xa0×\xa0{len(numbers)}", points)


def _caveats(recruits: Sequence[Recruit]) -> Iterable[str]:
    if is_laden(recruits):
        yield _("With three or more heavy weapons, the whole squad takes its kit's laden speed.")
    if any(x.melee_weapon != x.melee != "unarmed" for x in recruits):
        yield _("A trooper with a heavy weapon takes no melee weapon, and pays for none.")
