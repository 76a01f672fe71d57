"""Star System's worked examples and our rulings, played on chosen dice."""

from dataclasses import replace

import pytest

from armybuilder.formats.bundled import bundle
from rules.dice import Dice
from rules.edition2025.statlists import Weapon
from rules.rulebook.statlists import Blast, SpeedBand
from rules.text import Name
from tests.games import Game
from tests.helpers import army, card


def squad(**figures):
    base = card("heavy-clone-infantry", "2025")
    man = {"rank": 3, "armor": 3, "melee": 2, "range": Dice(1, 6, 2), "power": Dice(1, 6)} | figures
    troopers = (replace(base.figures.troopers[0], **man),) * 6
    return replace(base, figures=replace(base.figures, troopers=troopers))


def weapon(power, **figures):
    return Weapon(name=Name("Gun", "Gun"), range=Dice(1, 12), power=power, **{"ammo": 5} | figures)


def vehicle(*arsenal, zones=((9, 7), (6, 4), (3, 1)), **figures):
    base = card("gryphon", "2025")
    speed = tuple(SpeedBand(hull_from=top, hull_to=low, speed=3) for top, low in zones)
    figures = {"hull": zones[0][0], "speed": speed, "arsenal": arsenal, "fire_rate": 2} | figures
    return replace(base, figures=replace(base.figures, rank=3, **figures))


def game(ours, theirs):
    return Game(army(*ours, edition="2025"), army(*theirs, edition="2025"))


def one_shot(battle, *dice, **answers):
    return battle.do("volley:a1", *dice, **{"shooters": "a1.1", "target": "b1"} | answers)


@pytest.mark.parametrize(("die", "cover", "hits"), [(2, 0, False), (3, 0, True), (4, 2, False)])
def test_range_less_cover_must_reach(die, cover, hits):
    working = one_shot(game([squad()], [squad()]), die, *[4] * hits, distance=5, cover=cover)
    assert ("is killed" in working) is hits


def test_the_best_range_die_counts():
    working = one_shot(game([squad(range=Dice(2, 6))], [squad()]), 3, 4, distance=5)
    assert "carries 4 of 5" in working


@pytest.mark.parametrize(("hull", "armor"), [(7, 9), (6, 6), (4, 6)])
def test_armor_is_the_top_of_the_zone(hull, armor):
    battle = game([squad()], [squad(), vehicle()])
    battle.send(f"gauge:b2:{hull}")
    assert f"against armor {armor}," in one_shot(battle, 6, 1, target="b2")


def test_damage_goes_by_the_die_and_the_pilot_tests_once():
    battle = game([squad(), vehicle(weapon(Dice(4, 12)))], [squad(), vehicle(zones=((7, 1),))])
    working = battle.do("volley:a2", 12, 3, 7, 8, 11, 3, target="b2")
    assert "Armor test: 3 against hull 3" in working
    assert (battle["b2:hull"], battle["a2:spent"]) == (3, [1])


@pytest.mark.parametrize(("roll", "dies"), [(5, None), (6, True)])
def test_a_six_always_kills_the_pilot(roll, dies):
    battle = game([squad(power=Dice(1, 20))], [squad(armor=6), vehicle()])
    one_shot(battle, 6, 20, 7, roll, target="b2")
    assert battle["b1.1:dead"] is dies


@pytest.mark.parametrize("power", [Dice(3, 12), Dice(2, 20)])
def test_two_guns_whose_every_die_penetrates_deal_twelve(power):
    target = vehicle(zones=((30, 12), (11, 1)))
    battle = game([squad(), vehicle(*[weapon(replace(power, modifier=40))] * 2)], [squad(), target])
    shot = [12, *[1] * power.count, 1]
    battle.do("volley:a2", *shot, *shot, target="b2")
    assert battle["b2:hull"] == 18


def test_an_empty_track_is_not_offered_and_is_objected_to():
    battle = game([squad(), vehicle(weapon(Dice(1, 20), ammo=1), weapon(Dice(1, 6)))], [squad()])
    battle.send("track:a2:1=0")
    assert "takes 1 ammo, and 0 is left" in battle.objections("volley:a2", shooters="1")
    assert "Hits: 0 of 1" in battle.do("volley:a2", 1)


def test_a_blast_strikes_the_target_too_in_its_new_zone_and_the_pilot_tests_after_both():
    rocket = weapon(Dice(1, 20), blast=Blast(radius=1, power=Dice(1, 20)))
    battle = game([squad(), vehicle(rocket)], [squad(), vehicle()])
    working = battle.do("volley:a2", 12, 10, 7, 4, 1, target="b2", victims="b1.6")
    assert "7 against armor 6, damage 3" in working
    assert working.count("Armor test") == 1
    assert (battle["b2:hull"], battle["b1.6:dead"]) == (3, True)


def test_a_burst_is_three_shots_at_different_targets_for_one_ammo():
    battle = game([squad(), vehicle(weapon(Dice(1, 6), burst=3))], [squad()])
    working = battle.do("volley:a2", 1, 1, 1)
    assert [f"trooper {n}" in working for n in (1, 2, 3, 4)] == [True, True, True, False]
    assert (battle["a2:spent"], battle["now:a2:fired"]) == ([1], [1])


def test_a_squad_has_one_grenade_and_the_thrower_may_be_caught():
    battle = game([squad()], [squad()])
    battle.do("grenade:a1", 1, 5, 6, 20, target="b1.1", distance=4, lands=1)
    assert (battle["a1.1:dead"], battle["b1.1:dead"]) == (True, None)
    assert "one grenade" in battle.objections("grenade:a1")


def test_no_grenade_reaches_a_flyer_in_the_air():
    battle = game([squad()], [squad(), vehicle(chassis="flyer")])
    assert "Gryphon" not in battle.do("grenade:a1", 6, 6, 6, victims="b2")


def test_melee_of_a_trooper_and_of_a_vehicle():
    claws = [Weapon(name=Name("Claw", "Claw"), melee=n) for n in (2, 1)]
    battle = game([squad(), vehicle(*claws)], [squad()])
    assert "(5) + 2 against (2) + 3, damage 2" in battle.do("fight:a1", 5, 2, target="b1.1")
    assert "(4) + 12 against" in battle.do("fight:a2", 4, 1, target="b1.2", overrule=9)


def test_support_adds_up_on_both_sides_and_spends_every_attackers_fight():
    battle = game([squad(), vehicle()], [squad()])
    answers = {"who": "a1.2", "target": "b1.1", "support": ["a1.3", "a2"], "defenders": "b1.2"}
    assert "(1) + 13 against (1) + 6" in battle.do("fight:a1", 1, 1, **answers)
    assert "has done that already" in battle.objections("fight:a1", who="a1.3")


@pytest.mark.parametrize(("roll", "is_engaged"), [(8, True), (9, False)])
def test_withdrawal(roll, is_engaged):
    battle = game([squad()], [squad()])
    battle.do("fight:a1", 1, 6, target="b1.1")
    battle.next_round()
    battle.do("move:a1", roll)
    assert ("is in melee" in battle.objections("volley:a1", shooters="a1.1")) is is_engaged


def test_ramming_kills_on_four_or_less_and_uses_up_the_fight():
    battle = game([squad(), vehicle(), vehicle(chassis="flyer")], [squad(armor=9)])
    assert "Only a ground vehicle" in battle.objections("ram:a3")
    battle.do("ram:a2", 4, 5, victims=["b1.1", "b1.2"])
    assert (battle["b1.1:dead"], battle["b1.2:dead"]) == (True, None)
    assert "has done that already" in battle.objections("fight:a2")


def test_panic_comes_once_at_half_of_those_who_are_not_pilots():
    battle = game([squad()], [squad(), *[vehicle()] * 3])
    assert "panic" not in one_shot(battle, 6, 6)
    working = one_shot(battle, 6, 6, 5, shooters="a1.2")
    assert "5 against rank 3. He panics" in working
    assert battle["now:b1.6:panic"]
    assert "panic" not in one_shot(battle, 1, shooters="a1.3")


def test_a_squad_with_a_hero_holds_until_he_dies():
    hero = next(each for each in bundle().cards("2025") if each.is_hero)
    battle = game([squad(power=Dice(1, 20))], [squad(), hero])
    for row in (1, 2):
        battle.send(f"dead:b1.{row}:1")
    assert "a hero is with it" in one_shot(battle, 6, 6, hero_b1=1)
    working = one_shot(battle, 6, 20, 3, 3, 3, target="b2", shooters="a1.2")
    assert (working.count("3 against rank 3"), "He panics" in working) == (3, False)
