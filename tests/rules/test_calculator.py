"""The community's price formulas. The numbered cases are its own worked examples."""

from dataclasses import replace

import pytest

from armybuilder.formats.bundled import bundle
from rules.calculator import Uncovered
from rules.dice import Dice
from rules.edition2025._calculator import squad_tables, squads, vehicle_tables, vehicles
from rules.editions import EDITIONS
from rules.provenance import Record
from rules.rulebook.statlists import Blast
from rules.statlist import Kind
from tests.helpers import card

CALCULATOR = EDITIONS["2025"].calculator
SHOCK = {"type": "shock", "kit": "heavy-armor", "ability": "jump5"}


def form(kind, **choices):
    return CALCULATOR.designers[kind]({name: str(value) for name, value in choices.items()})


def design(kind, **choices):
    designer = form(kind, **choices)
    assert designer.errors == {}
    return designer.design()


def squad(**choices):
    return design(Kind.SQUAD, **choices)


def vehicle(*weapons, **choices):
    return design(Kind.VEHICLE, **numbered("weapon", weapons), **choices)


def numbered(name, values):
    return {f"{name}{number}": value for number, value in enumerate(values, 1)}


def lone(**choices):
    """A trooper's points and figures."""
    found = squad(size=1, **choices)
    return int(found.quote.steps[0].points), found.figures.troopers[0]


SIX = [
    ("sniper", "unarmed", 240, 2),
    ("plasma-pistol", "saw", 225, 5),
    ("anti-tank", "unarmed", 240, 0),
    ("machine-gun", "unarmed", 260, 0),
    ("rifle", "unarmed", 200, 2),
    ("smg", "unarmed", 185, 2),
]


@pytest.mark.parametrize(("weapon", "melee", "points", "value"), SIX)
def test_cases_1_to_6_shock_troopers(weapon, melee, points, value):
    found, trooper = lone(**SHOCK, weapon=weapon, melee=melee)
    assert (found, trooper.melee) == (points, value)
    assert (trooper.rank, trooper.speed, trooper.armor, trooper.jump) == (3, 4, 4, 5)


def test_case_7_those_six_as_a_squad():
    weapons, melee, *_rest = zip(*SIX, strict=True)
    found = squad(**SHOCK, **numbered("weapon", weapons), **numbered("melee", melee))
    assert (found.quote.price, found.figures.cost) == (135, 135)
    assert found.quote.steps[-1].working == "1350 ÷ 10 = 135"


@pytest.mark.parametrize(("points", "cost"), [(100, 10), (103, 15), (400, 40)])
def test_case_8_rounding_up(points, cost):
    assert squads.cost([points]) == cost


@pytest.mark.parametrize(
    ("weapons", "speed"),
    [
        (["machine-gun"] * 3, 3),
        (["machine-gun"] * 2, 4),
        (["machine-gun", "launcher", "sniper"], 4),
    ],
)
def test_case_9_three_heavy_weapons_slow_everyone(weapons, speed):
    found = squad(**SHOCK, **numbered("weapon", weapons))
    assert {trooper.speed for trooper in found.figures.troopers} == {speed}
    assert any("laden" in caveat for caveat in found.quote.caveats) == (speed == 3)


def test_case_10_a_clone_and_a_mutant():
    assert lone(**SHOCK, race="clone")[1].rank == 2
    assert lone(**SHOCK, race="mutant")[1].armor == 6


def test_case_11_the_sheet_with_only_a_repairman():
    points = squad_tables.ABILITIES["repair"].points
    assert (points, squads.cost([points])) == (10, 5)


@pytest.mark.parametrize(
    ("key", "reach", "power"),
    [("sniper", 40, 40), ("laser-cannon", 40, 80), ("gluon-pistol", 5, 50)],
)
def test_case_12_points_come_from_the_dice(key, reach, power):
    weapon = squad_tables.FIREARMS[key]
    assert squad_tables.dice_points(weapon.range, squad_tables.RANGE_DIE) == reach
    assert squad_tables.dice_points(weapon.power, squad_tables.POWER_DIE) == power


@pytest.mark.parametrize(
    ("body", "chassis", "weapons", "working", "cost"),
    [
        ("um-1", "tracked", "harpoon dragonflame fist fist mg-546x2", "+ 160 + 20 = 305", 305),
        ("um-2", "walker", "atc-76 atc-76", "41 + 41 + 120 + 50 = 252,", 255),
        ("rm-1", "flyer", "mg-546x2", "(18 + 100 + 140) × 7/5 = 361.2,", 365),
    ],
)
def test_cases_13_to_15_designed_vehicles(body, chassis, weapons, working, cost):
    found = vehicle(*weapons.split(), body=body, chassis=chassis)
    assert (found.quote.price, found.figures.cost) == (cost, cost)
    assert working in found.quote.steps[-1].working
    assert any("own invention" in x for x in found.quote.caveats) == (chassis == "flyer")


@pytest.mark.parametrize(
    ("slug", "working", "cost"),
    [
        ("gryphon", "23 + 23 + 30 + 36 + 20 + 110 + 60 = 302,", 305),
        ("wild-bear", "79 + 79 + 57 + 57 + 150 + 30 = 452,", 455),
    ],
)
def test_cases_16_and_17_the_rulebooks_cards(slug, working, cost):
    quote = CALCULATOR.quote(card(slug, "2025").figures)
    assert quote.price == card(slug, "2025").figures.cost == cost
    assert quote.steps[-1].working.startswith(working)


def test_the_ural_records_vehicles():
    gaps = {
        each.id: abs(CALCULATOR.quote(each.figures).price - each.figures.cost)
        for each in bundle().cards("2025")
        if each.kind is Kind.VEHICLE
        and Record.URAL in each.records
        and not each.figures.shared_ammo
    }
    assert len(gaps) == 31
    assert sum(gap == 0 for gap in gaps.values()) == 21
    assert {slug: gap for slug, gap in gaps.items() if gap > 10} == {"t-600": 20, "hunter": 25}


def test_listed_weapons_cost_what_the_spreadsheets_list():
    assert [weapon.points for weapon in squad_tables.FIREARMS.values()] == [
        *(0, 15, 25, 35, 40, 45, 80, 100, 100, 80, 85, 30, 60, 120, 45, 60, 120, 55, 80, 80),
        *(15, 25, 30, 45, 55),
    ]
    assert [vehicles.priced(weapon)[0] for weapon in vehicle_tables.ARSENAL.values()] == [
        *(18, 20, 23, 24, 24, 24, 27, 29, 30, 36, 36, 41, 41, 41, 57, 57, 57, 73, 76, 79),
        *(1, 2, 2, 3),
    ]


def test_it_gives_line_clone_infantrys_card():
    found = squad(race="clone", weapon1="smg").figures
    assert found == card("line-clone-infantry", "2025").figures


@pytest.mark.parametrize(
    ("choices", "value"),
    [
        ({"race": "mutant", "kit": "exoskeleton"}, 4),
        ({"race": "mutant", "weapon": "launcher"}, 0),
        ({"race": "mutant", "kit": "exoskeleton", "weapon": "launcher"}, 3),
        ({"type": "special", "melee": "saw"}, 7),
        ({"type": "special", "melee": "saw", "kit": "exoskeleton"}, 6),
        ({"race": "clone", "melee": "knife"}, 3),
        ({"race": "clone", "melee": "knife", "type": "elite"}, 4),
        ({"race": "cyborg", "melee": "two-handed"}, 6),
    ],
)
def test_the_first_row_that_fits_gives_the_melee_value(choices, value):
    assert lone(**choices)[1].melee == value


def test_a_heavy_weapon_displaces_a_melee_weapon_and_says_so():
    armed = squad(weapon1="flamethrower", melee="saw", size=1)
    assert armed.figures == squad(weapon1="flamethrower", size=1).figures
    assert "takes no melee weapon" in armed.quote.caveats[0]


def test_an_unlisted_weapon_is_priced_by_its_dice():
    dice = {"weapon": "dice", "range": "д12", "power": "2D12", "heavy": 1}
    assert squad(**dice).figures == squad(weapon="machine-gun").figures
    own = squad(**dice, weapon2="dice", range2="3D20 3", power2="D6")
    assert own.outlines["trooper2"].value == str(55 + 150 + 10)
    found = vehicle("dice", range1="D12", power1="2D20", ammo1=1, property1="blast2", title1="Гром")
    assert (found.quote.steps[0].label, found.quote.steps[0].points) == ("Гром", "79")


@pytest.mark.parametrize("dice", ["4D6", "D8", "D6+4", "D6-1", "six", ""])
def test_dice_that_the_sheet_lacks_are_refused_only_where_they_are_used(dice):
    choices = {"range5": dice, "power5": "D6"}
    assert list(form(Kind.SQUAD, weapon5="dice", **choices).errors) == ["range5"]
    assert form(Kind.SQUAD, weapon5="dice", size=4, **choices).is_valid()
    assert form(Kind.SQUAD, weapon5="pistol", **choices).is_valid()


@pytest.mark.parametrize(
    ("choices", "bands"),
    [
        ({"body": "rm-1p"}, [(11, 8, 6), (7, 4, 5), (3, 1, 4)]),
        ({"body": "um-1", "chassis": "tracked"}, [(16, 7, 2), (6, 1, 1)]),
        ({"body": "um-1", "chassis": "tracked", "zone3": 2}, [(16, 7, 2), (6, 3, 1), (2, 1, 1)]),
        ({"body": "um-2", "chassis": "tracked"}, [(13, 10, 4), (9, 5, 3), (4, 1, 2)]),
        ({"body": "rm-1p", "chassis": "flyer"}, [(7, 3, 8), (2, 1, 7)]),
        ({"zone2": 12, "zone3": 0}, [(14, 13, 5), (12, 1, 4)]),
        ({"zone2": 0}, [(14, 1, 5)]),
    ],
)
def test_zones_start_from_printed_ones(choices, bands):
    found = vehicle(**choices).figures.speed
    assert [(band.hull_from, band.hull_to, band.speed) for band in found] == bands


@pytest.mark.parametrize(
    ("choices", "field"),
    [({"zone2": 14}, "zone2"), ({"zone2": 4}, "zone3"), ({"zone2": 0, "zone3": 2}, "zone3")],
)
def test_zones_must_descend(choices, field):
    assert list(form(Kind.VEHICLE, **choices).errors) == [field]


@pytest.mark.parametrize(
    ("slug", "why"),
    [
        ("anqui", "share their ammo"),
        ("repair-helix", "no price for “Repair and transport platform”"),
        ("mortar", "guns"),
        ("mark-ballard", "heroes"),
        ("line-clone-infantry", "race and kit"),
    ],
)
def test_it_says_why_a_card_is_not_covered(slug, why):
    with pytest.raises(Uncovered, match=why):
        CALCULATOR.quote(card(slug, "2025").figures)


@pytest.mark.parametrize(
    "change",
    [
        {"power": Dice(4, 6)},
        {"range": Dice(1, 10)},
        {"range": Dice(1, 6, -1)},
        {"burst": 2},
        {"blast": Blast(radius=3, power=Dice(1, 20))},
        {"melee": 1},
        {"range": None, "power": None, "melee": 4},
    ],
)
def test_it_guesses_no_price_for_a_weapon_outside_its_tables(change):
    raptor = card("raptor", "2025").figures
    with pytest.raises(Uncovered, match="no price for"):
        CALCULATOR.quote(replace(raptor, arsenal=(replace(raptor.arsenal[0], **change),)))
