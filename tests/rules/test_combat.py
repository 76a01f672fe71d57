"""The rulebook's worked examples, and the odds against plain enumeration."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import comparison
from rules.chances import Spread
from rules.dice import Dice
from rules.edition2002 import odds as odds2002
from rules.edition2002.combat import Fight
from rules.edition2005 import combat, matchups, odds
from rules.edition2005.odds import Shot, Target
from rules.evaluation import evaluate
from rules.rulebook.odds import penetrations
from tests.helpers import army, card

D = Dice.parse


def test_the_rulebooks_worked_examples():
    assert card("bronekhod").figures.speed_at(5) == 3
    assert [combat.pilot_is_shaken(roll, 7) for roll in (5, 11)] == [False, True]
    assert [combat.hits(combat.reach(n, D("D6+2")), Decimal("4.1")) for n in (2, 3)] == [
        False,
        True,
    ]
    assert combat.damage([3, 7, 8, 11], D("4D12"), 7) == 2
    assert combat.ammo_cost(D("3D20")) + combat.ammo_cost(D("2D12")) == 5
    assert combat.vehicle_melee(9, card("werewolf").figures.melee((5, 6))) == 12
    assert combat.melee_damage([5], 2, 2, 3) == 2
    assert combat.reach(5, D("D6+1"), aimed=True) == 12


def faces(dice):
    return list(product(range(1, dice.faces + 1), repeat=dice.count))


def enumerated(shots, hull, pilot, distance, cover, flyer):
    """Every roll of every die, with the rules written out again from the rulebook."""
    states = {(hull, True): Fraction(1)}
    for shot in shots:
        after = Counter()
        rolls = list(product(faces(shot.range), faces(shot.power), range(1, 7), range(1, 7)))
        for (left, alive), chance in states.items():
            outcomes = Counter()
            for reach, power, test, crash in rolls:
                dealt = 0
                if left and sum(reach) + shot.range.modifier >= distance:
                    dealt = sum(die + shot.power.modifier > left + cover for die in power)
                dies = alive and dealt > 0 and test > pilot
                outcomes[
                    max(left - dealt - (crash if dies and flyer else 0), 0), alive and not dies
                ] += 1
            for outcome, count in outcomes.items():
                after[outcome] += chance * count / len(rolls)
        states = after
    return states


small = st.builds(Dice, st.integers(1, 2), st.integers(2, 4), st.integers(-1, 2))


@given(
    st.lists(st.builds(Shot, small, small), min_size=1, max_size=3),
    st.integers(1, 4),
    st.integers(0, 6),
    st.integers(1, 5),
    st.sampled_from([0, 1]),
    st.booleans(),
)
def test_a_volley_equals_independent_enumeration(shots, hull, pilot, distance, cover, flyer):
    target = Target("flyer" if flyer else "vehicle", (hull,), pilot)
    harm = odds.volley(shots, target, Decimal(distance), cover)
    found = {
        (hull - h.damage, not h.pilot_dead): Fraction(w, harm.total)
        for h, w in harm.weights.items()
    }
    assert found == enumerated(shots, hull, pilot, distance, cover, flyer)


def test_one_shot_kills_one_trooper_of_a_squad_at_most():
    sure = Shot(D("D6"), D("4D6"))
    harm = odds.volley([sure, sure], Target("squad", (0, 0, 0)), Decimal(1))
    assert harm.seen_as(lambda h: h.damage).table() == [(2, 1)]


def test_a_grenade_lands_near_and_may_kill_the_thrower():
    assert odds.hit(None, Decimal(3)).chance() == Fraction(1, 2)
    assert odds.hit(None, Decimal("3.5")).chance() == Fraction(1, 3)
    assert odds.thrower_risk(2) == Fraction(1, 6) * Fraction(18, 20)


def test_machines_fire_their_best_up_to_the_fire_rate():
    demolisher, cannon = evaluate(army("demolisher", "twin-cannon")).lines
    target = Target("vehicle", (10,))
    assert [str(s.power) for s in matchups.volley_of(demolisher, target, Decimal(5))] == [
        "4D20"
    ] * 2
    assert [str(s.power) for s in matchups.volley_of(cannon, target, Decimal(5))] == ["3D20"] * 2


@pytest.mark.parametrize(
    ("fight", "attacker", "defender"),
    [
        # Two troopers of armor 0, one in contact, fail a save half the time; sides are even.
        (Fight.INFANTRY, 1, 1),
        (Fight.ON_VEHICLE, Fraction(3, 4), 1),
        (Fight.IN_THE_OPEN, 0, 1),
        (Fight.IN_COVER, Fraction(1, 2), Fraction(1, 2)),
        (Fight.VEHICLES, Fraction(13, 6), Fraction(13, 6)),
    ],
)
def test_expected_losses_in_each_2002_fight(fight, attacker, defender):
    foot, vehicle = odds2002.Side(5, (0, 0), 1), odds2002.Side(5, (0,), strength=60)
    ours = foot if fight in (Fight.INFANTRY, Fight.ON_VEHICLE) else vehicle
    theirs = vehicle if fight in (Fight.ON_VEHICLE, Fight.VEHICLES) else foot
    fates = odds2002.fight(fight, ours, theirs)
    assert fates.then(lambda f: odds2002.losses(ours, f[0])).mean() == attacker
    assert fates.then(lambda f: odds2002.losses(theirs, f[1])).mean() == defender


def test_a_fair_match_is_within_a_fifth_of_the_larger():
    assert [comparison.is_fair(Decimal(500), Decimal(n)) for n in (399, 400, 625, 626)] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("power", ["1D6", "3D12+2", "20D100"])
@pytest.mark.parametrize("armor", [0, 4, 13, 100])
def test_penetrations_are_what_summing_the_dice_gives(power, armor):
    dice = Dice.parse(power)
    wounds = icepool.d(dice.faces) + dice.modifier > armor + 1
    assert penetrations(dice, armor, 1) == Spread.of(dice.count @ wounds.if_else(1, 0))
