"""The infantry spreadsheet's choices. The keys are in addresses, so they stay for good."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.text import Name


@dataclass(frozen=True)
class Option:
    name: Name
    points: int


@dataclass(frozen=True)
class SquadType(Option):
    rank: int
    clones_rank: int


@dataclass(frozen=True)
class Kit(Option):
    armor: int
    mutants_armor: int
    speed: int
    laden_speed: int


@dataclass(frozen=True)
class Firearm(Option):
    range: Dice | None = None
    power: Dice | None = None
    heavy: bool = False


@dataclass(frozen=True)
class Ability(Option):
    repair: bool = False
    jump: int = 0


RANGE_DIE = {6: 5, 12: 20, 20: 40}
POWER_DIE = {6: 10, 12: 40, 20: 80}


def covers(dice: Dice) -> bool:
    return dice.faces in RANGE_DIE and dice.count <= 3 and 0 <= dice.modifier <= 3


def dice_points(dice: Dice, die: dict[int, int]) -> int:
    return die[dice.faces] * dice.count + 10 * dice.modifier


def by_dice(name: Name, reach: Dice, power: Dice, *, heavy: bool = False) -> Firearm:
    points = dice_points(reach, RANGE_DIE) + dice_points(power, POWER_DIE)
    return Firearm(name, points, reach, power, heavy)


def _firearm(ru: str, en: str, shot: str, *, heavy: bool = False) -> Firearm:
    reach, power = map(Dice.parse, shot.split("/"))
    return by_dice(Name(ru, en), reach, power, heavy=heavy)


def _pair(ru: str, en: str, shot: str, single: str) -> Firearm:
    """A pair costs the same as one."""
    reach, power = map(Dice.parse, shot.split("/"))
    return Firearm(Name(ru, en), _SINGLES[single].points, reach, power)


RACES = {
    "human": Option(Name("человек", "human"), 20),
    "clone": Option(Name("клон", "clone"), 10),
    "cyborg": Option(Name("киборг", "cyborg"), 30),
    "mutant": Option(Name("мутант", "mutant"), 40),
}
TYPES = {
    "militia": SquadType(Name("ополчение/полиция", "militia or police"), 5, 1, 1),
    "line": SquadType(Name("основное подразделение", "line"), 15, 2, 2),
    "shock": SquadType(Name("ударное подразделение", "shock"), 20, 3, 2),
    "special": SquadType(Name("спецназ", "special forces"), 30, 4, 3),
    "elite": SquadType(Name("элитный тяжёлый отряд", "elite heavy"), 50, 5, 4),
}
KITS = {
    key: Kit(Name(ru, en), *figures)
    for key, ru, en, figures in (
        ("clothes", "одежда", "clothes", (0, 1, 3, 5, 4)),
        ("light-cuirass", "шлем, лёгкая кираса", "helmet and light cuirass", (20, 2, 4, 5, 4)),
        ("heavy-cuirass", "тяжёлая кираса, наплечники", "heavy cuirass", (60, 3, 5, 5, 4)),
        (
            "shield",
            "шлем, лёгкая кираса, щит",
            "helmet, light cuirass and shield",
            (40, 4, 6, 4, 3),
        ),
        ("heavy-armor", "тяжёлый пехотный доспех", "heavy infantry armor", (80, 4, 6, 4, 3)),
        ("felician", "фелицианский лёгкий бронекостюм", "Felician light suit", (100, 3, 3, 6, 5)),
        ("suit", "бронекостюм", "armored suit", (100, 5, 6, 4, 3)),
        ("exoskeleton", "экзоскелет", "exoskeleton", (140, 6, 6, 3, 3)),
        ("light-cyborg", "киборг в лёгкой броне", "light cyborg", (30, 3, 3, 5, 3)),
        ("cyborg", "киборг", "cyborg", (90, 4, 4, 4, 4)),
        ("heavy-cyborg", "киборг в тяжёлой броне", "heavy cyborg", (120, 5, 5, 4, 3)),
    )
}
# Rulings: the sniper rifle is not heavy, and gluon weapons cost what their dice give.
_SINGLES = {
    "none": Firearm(Name("нет", "none"), 0),
    "pistol": _firearm("пистолет", "pistol", "D6/D6"),
    "smg": _firearm("пистолет-пулемёт", "submachine gun", "D6/2D6"),
    "shotgun": _firearm("дробовик", "shotgun", "D6/3D6"),
    "rifle": _firearm("автомат", "assault rifle", "D12/2D6"),
    "carbine": _firearm("штурмовой карабин", "assault carbine", "D6/D12"),
    "sniper": _firearm("снайперская винтовка", "sniper rifle", "D12+2/D12"),
    "machine-gun": _firearm("пулемёт", "machine gun", "D12/2D12", heavy=True),
    "launcher": _firearm(
        "гранатомёт/ракетница", "grenade or rocket launcher", "D12/D20", heavy=True
    ),
    "anti-tank": _firearm("противотанковое ружьё", "anti-tank rifle", "D20/D12", heavy=True),
    "flamethrower": _firearm("огнемёт", "flamethrower", "D6/D20", heavy=True),
    "laser-pistol": _firearm("лазпистолет", "laser pistol", "2D6/D6+1"),
    "laser-rifle": _firearm("лазган", "laser rifle", "2D12/D6+1"),
    "laser-cannon": _firearm("лазпушка", "laser cannon", "2D12/D20", heavy=True),
    "plasma-pistol": _firearm("плазпистолет", "plasma pistol", "D6/D6+3"),
    "plasma-rifle": _firearm("плазган", "plasma rifle", "D12/D6+3"),
    "plasma-cannon": _firearm("плазпушка", "plasma cannon", "D12/D20+2", heavy=True),
    "gluon-pistol": _firearm("глюонный пистолет", "gluon pistol", "D6/2D6+3"),
    "gluon-rifle": _firearm("глюонная винтовка", "gluon rifle", "D12/3D6+3"),
    "gluon-cannon": _firearm("глюонная пушка", "gluon cannon", "D12/D12+2", heavy=True),
}
PAIRS = {
    f"{single}-pair": _pair(ru, en, shot, single)
    for single, ru, en, shot in (
        ("pistol", "два пистолета", "two pistols", "D6-1/2D6"),
        ("smg", "два пистолета-пулемёта", "two submachine guns", "D6-1/3D6"),
        ("laser-pistol", "два лазпистолета", "two laser pistols", "2D6-1/2D6+1"),
        ("plasma-pistol", "два плазпистолета", "two plasma pistols", "D6-1/2D6+3"),
        ("gluon-pistol", "два глюонных пистолета", "two gluon pistols", "D6-1/3D6+3"),
    )
}
FIREARMS = _SINGLES | PAIRS

HEAVY_GUN = "heavy-gun"
MELEE_WEAPONS = {
    "unarmed": Option(Name("без оружия", "unarmed"), 0),
    "knife": Option(Name("нож", "knife"), 10),
    "blade": Option(Name("холодное оружие", "blade"), 15),
    "saw": Option(Name("пило/электро", "saw or shock"), 20),
    "two-handed": Option(Name("двуручное", "two-handed"), 25),
    HEAVY_GUN: Option(Name("тяжёлое стрелковое", "heavy gun"), 0),
}
# A column for each melee weapon. The first row that fits a trooper's race, kit or type is his.
MELEE_VALUES = {
    "mutant": (4, 4, 6, 7, 7, 0),
    "exoskeleton": (3, 4, 5, 6, 7, 3),
    "elite": (3, 4, 5, 6, 7, 0),
    "special": (3, 4, 5, 7, 7, 0),
    "clone": (3, 3, 5, 6, 7, 0),
}
USUAL_MELEE_VALUES = (2, 3, 4, 5, 6, 0)

ABILITIES = {
    "none": Ability(Name("нет", "none"), 0),
    "repair": Ability(Name("ремонт, Рм", "repair"), 10, repair=True),
    "jump3": Ability(Name("прыжок, Пр3", "jump pack 3"), 20, jump=3),
    "jump4": Ability(Name("прыжок, Пр4", "jump pack 4"), 30, jump=4),
    "jump5": Ability(Name("прыжок, Пр5", "jump pack 5"), 40, jump=5),
}
