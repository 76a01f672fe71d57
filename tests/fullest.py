"""The fullest cards that the limits allow. Each text is unique, so a test can look for it."""

from dataclasses import replace

from rules.dice import Dice
from rules.edition2005.statlists import Blast, SpeedBand, Squad, Trooper, Vehicle, Weapon
from rules.statlist import Faction, Source
from rules.text import Name
from tests.helpers import army, card

BIG = Dice(20, 100, 99)


def wide(tag, length=120):
    return tag.rjust(length, "Ш")


def name(tag):
    return Name(wide(tag), wide(tag))


def fullest_army():
    faction = Faction("polaris", name("faction"))
    figures = {"rank": 99, "speed": 99, "melee": 99, "armor": 99, "range": BIG, "power": BIG}
    troopers = tuple(
        Trooper(**figures, repair=True, jump=99, ability=wide(f"skill{n}z")) for n in range(24)
    )
    arms = {"range": BIG, "power": BIG, "blast": Blast(radius=99, power=BIG), "melee": 99}
    vehicle = Vehicle(
        cost=9999,
        rank=99,
        fire_rate=99,
        ammo=60,
        hull=60,
        speed=tuple(SpeedBand(hull_from=n, hull_to=n, speed=99) for n in range(60, 0, -1)),
        arsenal=tuple(
            Weapon(name=name(f"gun{n}z"), note=name(f"hint{n}z"), **arms) for n in range(24)
        ),
    )
    base = replace(card("raptor"), faction=faction, source=Source.CUSTOM)
    texts = {"nickname": wide("nick"), "note": wide("note", 2000)}
    return army(
        (replace(base, name=name("squad"), figures=Squad(cost=9999, troopers=troopers)), texts),
        (replace(base, name=name("vehicle"), figures=vehicle), texts | {"note": "x\n" * 999 + "y"}),
        name=wide("army"),
    )
