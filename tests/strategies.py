"""Any card that the limits allow, for property tests."""

from uuid import UUID

from hypothesis import strategies as st

from armybuilder.formats.bundled import bundle
from armybuilder.formats.results import CardSet
from rules.dice import Dice
from rules.edition2002 import statlists as old
from rules.edition2005 import statlists as new
from rules.edition2025 import statlists as star
from rules.statlist import PRICE_ONLY, Color, Faction, Fit, Statlist
from rules.text import Name

PACK = UUID("11111111-2222-3333-4444-555555555555")
figure, gauge = st.integers(0, 99), st.integers(1, 60)
maybe = st.none() | figure
dice = st.builds(Dice, st.integers(1, 20), st.integers(2, 100), st.integers(-99, 99))
text = st.text("Aя ё=+@'\",;<&/\t5", min_size=1, max_size=12).map(str.strip).filter(bool)
name = st.builds(Name, text, text) | text.map(lambda same: Name(same, same))
shot = st.just({}) | st.fixed_dictionaries({"range": dice, "power": dice})


def rows(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=3).map(tuple)


def armed(cls, **fields):
    return st.builds(lambda weapon, **rest: cls(**weapon, **rest), shot, **fields)


def figures_of(cls, *names, **fields):
    return st.builds(cls, **dict.fromkeys(names, figure), **fields)


def loadouts(draw, arsenal):
    if not arsenal:
        return {}
    items = st.lists(st.integers(1, len(arsenal)), min_size=1, unique=True).map(tuple)
    return {"fits": rows(st.builds(Fit, name, items)), "either_or": rows(items)}


WEAPON = {
    "name": name,
    "melee": figure,
    "repairs": figure,
    "tows": st.booleans(),
    "note": st.none() | name,
    "blast": st.none() | st.builds(new.Blast, radius=figure, power=dice),
}
weapons = rows(armed(new.Weapon, **WEAPON))
tracked_weapons = rows(armed(star.Weapon, **WEAPON, ammo=gauge, burst=figure))
MACHINE_2005 = {"cost": st.integers(0, 9999), "rank": figure, "fire_rate": figure, "ammo": gauge}
MACHINE_2002 = dict.fromkeys(["rank", "fire_rate", "shot_cost", "repair_cost"], figure) | {
    "ammo": gauge
}


@st.composite
def vehicles_2005(draw):
    hull, arsenal = draw(gauge), draw(weapons)
    cut = draw(st.integers(1, hull))
    spans = [(hull, cut), *([(cut - 1, 1)] if cut > 1 else [])]
    speed = tuple(new.SpeedBand(hull_from=a, hull_to=b, speed=draw(figure)) for a, b in spans)
    fixed = {"hull": st.just(hull), "speed": st.just(speed), "arsenal": st.just(arsenal)}
    kinds = {
        "weight": st.sampled_from([None, "light"]),
        "chassis": st.sampled_from([None, "flyer"]),
    }
    return draw(st.builds(new.Vehicle, **MACHINE_2005, **fixed, **kinds, **loadouts(draw, arsenal)))


@st.composite
def vehicles_2002(draw):
    end = draw(gauge)
    adds = figures_of(old.Bonus, "melee_armor", "ammo", "fire_rate", "rank")
    arsenal = draw(rows(st.builds(old.Gear, name=name, adds=adds)))
    return draw(
        st.builds(
            old.Vehicle,
            **MACHINE_2002,
            maneuver_cost=figure,
            armor=figures_of(old.Armor, "front", "side", "rear"),
            destroyed_at=st.just(end),
            speed=st.just((old.SpeedBand(damage_from=0, damage_to=end - 1, speed=3),)),
            arsenal=st.just(arsenal),
            **loadouts(draw, arsenal),
        )
    )


ability = st.just("") | text
trooper_2005 = armed(
    new.Trooper,
    **dict.fromkeys(["rank", "speed", "melee", "armor", "jump"], figure),
    repair=st.booleans(),
    ability=ability,
)
trooper_2002 = figures_of(
    old.Trooper,
    "speed",
    "armor",
    "melee",
    range=maybe,
    firepower=maybe,
    leadership=maybe,
    ability=ability,
)
MACHINE_2025 = dict.fromkeys(["cost", "rank", "fire_rate"], figure) | {"arsenal": tracked_weapons}
one_band = st.just((new.SpeedBand(hull_from=9, hull_to=1, speed=3),))
price_only = st.one_of(
    st.builds(shape, price_only=st.just(True), cost=figure, rank=maybe)
    for shape in PRICE_ONLY.values()
)
FIGURES = {
    "2025": figures_of(star.Squad, "cost", troopers=st.tuples(trooper_2005), hero=st.booleans())
    | st.builds(star.Vehicle, **MACHINE_2025, hull=st.just(9), speed=one_band)
    | st.builds(star.Gun, **MACHINE_2025, hull=gauge),
    "2005": figures_of(new.Squad, "cost", troopers=rows(trooper_2005, 1))
    | vehicles_2005()
    | st.builds(
        new.Gun, **MACHINE_2005, hull=gauge, arsenal=weapons, mobile=st.none() | st.booleans()
    ),
    "2002": figures_of(old.Squad, "rank", troopers=rows(trooper_2002, 1))
    | vehicles_2002()
    | st.builds(old.Gun, **MACHINE_2002, firing_crew=figure, movement_crew=maybe),
}


@st.composite
def packs(draw):
    own = Faction(
        f"{PACK}/own",
        draw(name),
        draw(st.sampled_from(list(Color))),
        draw(st.booleans()),
        draw(st.sampled_from([(), ("polaris", "ruthenia")])),
    )
    factions = st.sampled_from([None, own, *bundle().factions.values()])
    cards = tuple(
        Statlist(
            id=f"c{index}",
            pack=PACK,
            edition=edition,
            name=draw(name),
            faction=draw(factions),
            figures=draw(FIGURES[edition] | price_only),
        )
        for index, edition in enumerate(draw(rows(st.sampled_from(list(FIGURES)), 1)))
    )
    return CardSet(PACK, draw(text), (own,), cards)
