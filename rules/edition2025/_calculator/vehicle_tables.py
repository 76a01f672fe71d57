"""The machine spreadsheet's choices. The keys are in addresses, so they stay for good."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.edition2025.statlists import Weapon
from rules.rulebook.statlists import Blast, Chassis
from rules.text import Name


@dataclass(frozen=True)
class Body:
    name: Name
    hull: int
    speeds: tuple[int, int, int]  # by zone


@dataclass(frozen=True)
class Drive:
    name: Name
    hull: int
    speed: int


@dataclass(frozen=True)
class Property:
    name: Name
    points: int
    burst: int = 0
    blast: Blast | None = None


RANK, FIRE_RATE, SLOTS = 3, 2, 5
RANGE_DIE = {6: 10, 12: 40, 20: 80}
POWER_DIE = {6: 20, 12: 80, 20: 160}
FACTORS = {1: 1, 2: 4, 3: 6}  # by the number of dice
BEST_MELEE = 3

BODIES = {
    "rm-1p": Body(Name("РМ-1П, лёгкий", "RM-1P, light"), 11, (6, 5, 4)),
    "rm-1": Body(Name("РМ-1, средний", "RM-1, medium"), 14, (5, 4, 3)),
    "um-2": Body(Name("УМ-2, средний", "UM-2, medium"), 12, (5, 4, 3)),
    "rm-2": Body(Name("РМ-2, тяжёлый", "RM-2, heavy"), 15, (4, 3, 2)),
    "um-1": Body(Name("УМ-1, сверхтяжёлый", "UM-1, superheavy"), 15, (3, 2, 1)),
}
DRIVES: dict[Chassis, Drive] = {
    "walker": Drive(Name("шагатель", "walker"), 0, 0),
    "tracked": Drive(Name("траккер", "tracked"), 1, -1),
    "flyer": Drive(Name("гравилёт", "flyer"), -4, 2),
}
# The tops of the lower zones on printed cards, by hull.
PRINTED_ZONES = {
    7: (2, 0),
    9: (6, 3),
    10: (6, 3),
    11: (7, 3),
    12: (8, 4),
    14: (9, 4),
    15: (9, 4),
    16: (6, 0),
}
PROPERTIES = {
    "": Property(Name("нет", "none"), 0),
    "burst": Property(
        Name("3 выстрела в 3 направлениях", "three shots in three directions"), 20, burst=3
    ),
    "blast1": Property(
        Name("взрыв 1, 1Д12", "blast 1 at 1D12"), 50, blast=Blast(radius=1, power=Dice(1, 12))
    ),
    "blast2": Property(
        Name("взрыв 2, 1Д20", "blast 2 at 1D20"), 100, blast=Blast(radius=2, power=Dice(1, 20))
    ),
}


def firing(name: Name, reach: Dice, power: Dice, ammo: int, special: str) -> Weapon:
    extra = PROPERTIES[special]
    return Weapon(
        name=name, range=reach, power=power, ammo=ammo, burst=extra.burst, blast=extra.blast
    )


def _stock(ru: str, en: str, shot: str, ammo: int, special: str = "") -> Weapon:
    reach, power = map(Dice.parse, shot.split("/"))
    return firing(Name(ru, en), reach, power, ammo, special)


ARSENAL = {
    "mg-546x2": _stock("Лёгкий пулемёт MG-546X2", "MG-546X2 light machine gun", "D12/2D6", 6),
    "triplet": _stock("Триплет", "Triplet", "D12/2D6", 6, "burst"),
    "hammer": _stock("Молот", "Hammer", "D12/D20", 3),
    "bamboo": _stock("Бамбук", "Bamboo", "D12/D20", 4),
    "atc-56x2": _stock("АТС-56X2", "ATC-56X2", "D12/D20", 4),
    "atcm-56d": _stock("АТСМ-56д", "ATCM-56d", "D12/D20", 4),
    "longbow": _stock("Длинный лук", "Longbow", "D12/D20", 2, "blast1"),
    "apc-20s": _stock("Лёгкая пушка AрC-20S", "ApC-20S light cannon", "D20/D20", 5),
    "dragonflame": _stock("Драконье пламя", "Dragonflame", "D12/D20+3", 4),
    "lightsaber": _stock("Световой меч", "Lightsaber", "2D12/D20", 4),
    "power-dart": _stock("Power Dart", "Power Dart", "2D12/D20", 4),
    "mk95": _stock("S&W Mk95", "S&W Mk95", "D12/2D12", 5),
    "typhoon": _stock("Тайфун", "Typhoon", "D12/2D12", 5),
    "atc-76": _stock("АТС-76", "ATC-76", "D12/2D12", 5),
    "vulcan": _stock("Вулкан", "Vulcan", "D12/3D12", 5),
    "mg-442x4": _stock("MG-442X4", "MG-442X4", "D12/3D12", 5),
    "gatling": _stock("Гатлинг", "Gatling", "D12/3D12", 5),
    "harpoon": _stock("Гарпун Power Bolt", "Power Bolt harpoon", "D6+2/2D20", 4),
    "atc-35x2": _stock("АТС-35Х2", "ATC-35X2", "D20/2D20", 4),
    "storm": _stock("Шторм", "Storm", "D12/2D20", 1, "blast2"),
    "claw": Weapon(name=Name("Клешня", "Claw"), melee=1),
    "fist": Weapon(name=Name("Кулак", "Fist"), melee=2),
    "saw": Weapon(name=Name("Пила", "Saw"), melee=2),
    "dozer": Weapon(name=Name("Отвал", "Dozer blade"), melee=3),
}
