"""What a sheet opens on."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.battle.table import NeedsInput
from rules.dice import Dice
from rules.edition2002.play.turns import rating
from tests.games import Game
from tests.helpers import army, card

D = Dice.parse


def sheet(game, command, **answers):
    given = {name.replace("_", "-"): str(value).split(",") for name, value in answers.items()}
    with pytest.raises(NeedsInput) as paused:
        game.send(command, given)
    paused.value.offers = {ask.name: ask for ask in paused.value.asks}
    return paused.value


def armed(edition, *weapons, **figures):
    """A Raptor of fire rate 1 with these ranges and powers."""
    base = card("raptor", edition)
    gun = next(weapon for weapon in base.arsenal if weapon.power)
    arsenal = tuple(replace(gun, range=D(x), power=D(y), blast=None) for x, y in weapons)
    figures |= {"fits": ()} if edition == "2005" else {}
    changed = replace(base.figures, arsenal=arsenal, **{"fire_rate": 1, **figures})
    if edition == "2005":
        return replace(base, figures=changed), {"equipment": tuple(range(1, len(arsenal) + 1))}
    return replace(base, figures=changed)


def duel(edition, vehicle):
    squad = "tribunators" if edition == "2005" else "tribunators-old"
    theirs = army("velian-militia", "gryphon", edition=edition, faction="protectorate")
    return Game(army(squad, vehicle, edition=edition), theirs)


@pytest.mark.parametrize(("edition", "steps"), [("2005", 24), ("2025", 12)])
def test_the_ruler_is_as_long_as_the_weapons_reach(edition, steps):
    game = duel(edition, armed(edition, ("2D12", "D6")))
    assert len(sheet(game, "volley:a2").offers["distance"].options) == steps


def test_a_distance_remembered_from_a_longer_weapon_is_not_offered():
    game = duel("2025", armed("2025", ("D20", "D6")))
    game.do("volley:a2", 1, distance=19)
    opened = sheet(game, "volley:a1")
    assert opened.offers["distance"].value == opened.offers["distance"].options[-1][0] != "19"


@pytest.mark.parametrize("edition", ["2005", "2025"])
@pytest.mark.parametrize(
    ("target", "distance", "best"), [("b1", 1, "1"), ("b2", 1, "2"), ("b1", 9, "3")]
)
def test_a_vehicle_offers_its_best_weapon_for_that_target(edition, target, distance, best):
    game = duel(edition, armed(edition, ("D6", "6D6"), ("D6", "D20"), ("D20", "D6")))
    opened = sheet(game, "volley:a2", target=target, distance=distance)
    assert opened.offers["shooters"].value == [best]


@pytest.mark.parametrize(("ticked", "then"), [("1", "2"), ("3", "3")])
def test_a_new_target_changes_only_ticks_that_the_player_left_alone(ticked, then):
    game = duel("2025", armed("2025", ("D6", "6D6"), ("D6", "D20"), ("D20", "D6")))
    opened = sheet(game, "volley:a2", target="b2", shooters=ticked, shooters_offered="1")
    assert opened.offers["shooters"].value == [then]


def test_roll_fires_what_was_ticked_even_if_the_sheet_had_yet_to_follow():
    game = duel("2025", armed("2025", ("D6", "6D6"), ("D6", "D20")))
    game.do("volley:a2", 1, target="b2", shooters=["1"], shooters_offered="1")
    assert game["now:a2:fired"] == [1]


def test_no_weapon_is_offered_that_would_waste_ammo_or_lacks_it():
    game = duel("2005", armed("2005", ("D6", "6D6"), ("D6", "3D20"), ("D6", "2D20"), fire_rate=3))
    assert sheet(game, "volley:a2", target="b2").offers["shooters"].value == ["2", "3"]
    game.send("ammo:a2:4")
    assert sheet(game, "volley:a2", target="b2").offers["shooters"].value == ["2"]


@pytest.mark.parametrize(
    ("aim", "why"),
    [
        ({"target": "b2"}, "the power is too low for its armor"),
        ({"distance": 6, "cover": 1}, "it is too far for that cover"),
        ({"distance": 7}, "it is out of reach"),
    ],
)
def test_no_chance_says_why(aim, why):
    game = duel("2025", armed("2025", ("D6", "D6")))
    assert sheet(game, "volley:a2", **aim).forecasts == [(f"No chance: {why}", 0)]


def test_a_volley_opens_on_a_target_that_it_can_harm():
    ours = army("tribunators", armed("2005", ("D6", "D6")))
    game = Game(ours, army("gryphon", "velian-militia", faction="protectorate"))
    assert sheet(game, "volley:a2").offers["target"].value == "b2"


@pytest.mark.parametrize("edition", ["2005", "2025"])
@pytest.mark.parametrize("order", ["fight", "grenade", "board", "move", "volley"])
def test_no_sheet_opens_on_a_trooper_in_panic(edition, order):
    game = Game(*(army("heavy-clone-infantry", "mortar", edition=edition) for _side in "ab"))
    game.do("leave:a2")
    game.state |= {f"now:a1.{row}:panic": True for row in range(1, 6)}
    assert sheet(game, f"{order}:a1").objections == []


def test_no_grenade_opens_on_one_who_has_fired_or_is_in_melee():
    game = Game(*(army("line-clone-infantry", edition="2025") for _side in "ab"))
    game.do("fight:a1", 1, 6, who="a1.1")
    game.do("volley:a1", 1, shooters=["a1.2"], distance=6)
    assert sheet(game, "grenade:a1").objections == []


def test_boarding_opens_on_a_trooper_of_enough_rank():
    squad = card("heavy-clone-infantry")
    ranked = tuple(replace(man, rank=row) for row, man in enumerate(squad.figures.troopers))
    game = Game(army(replace(squad, figures=replace(squad.figures, troopers=ranked)), "locust"))
    game.do("leave:a2")
    assert sheet(game, "board:a1").objections == []


def test_a_2002_shot_opens_on_one_whom_the_points_allow():
    game = Game(*(army("sample-polaris-heavy-squad", edition="2002") for _side in "ab"))
    powers = [man.firepower for man in card("sample-polaris-heavy-squad", "2002").figures.troopers]
    game.do("points:a", points=min(filter(None, powers)))
    game.send("turn:a")
    assert sheet(game, "shoot:a1").objections == []


@pytest.mark.parametrize(("price", "after_two"), [(20, 18), (3, 1), (2, 1), (0, 0)])
def test_a_2002_squad_is_worth_its_own_price_less_its_dead(price, after_two):
    game = Game(army(("light-assault-clone-infantry", {"price": price}), edition="2002"))
    assert (game.score("a").lost, rating(game.board, "a")) == (0, price)
    assert game["a:points"] == game.events[0].dice[0] + price
    game.send("dead:a1.1:1")
    game.send("dead:a1.2:1")
    assert game.score("a").surviving == after_two


def test_2002_plates_are_worth_their_own_price_less_those_lost():
    game = Game(army((None, {"plates": 4, "price": 5}), edition="2002"))
    assert game.score("a").lost == 0
    game.send("gauge:a1:3")
    assert game.score("a").surviving == Decimal("4.5")


def test_bursts_too_long_for_one_sheet_are_refused_by_their_limit():
    vehicle = armed("2025", ("D6", "D6"), ("D6", "D6"), fire_rate=2)
    arsenal = tuple(replace(weapon, burst=99) for weapon in vehicle.figures.arsenal)
    game = duel("2025", replace(vehicle, figures=replace(vehicle.figures, arsenal=arsenal)))
    assert "up to 100 shots" in sheet(game, "volley:a2").offers["shooters"].error
    assert sheet(game, "volley:a2", shooters=1).offers["shooters"].error == ""
