"""Lists and combat by the 2025 rules, with the book's worked examples."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.formats.bundled import bundle
from rules.army import Pick, may_field
from rules.completion import complete
from rules.dice import Dice
from rules.edition2025 import combat, odds
from rules.evaluation import evaluate
from rules.pricing import discounted
from rules.printing.cards import catalogue_card
from rules.rulebook.combat import grenade_catches, hits, melee_damage, vehicle_melee
from rules.rulebook.odds import Shot, Target
from rules.rulebook.statlists import Blast
from tests.helpers import army, card
from tests.rules.test_combat import faces

D = Dice.parse


def result_of(*units, faction="protectorate", **fields):
    return evaluate(army(*units, edition="2025", faction=faction, **fields))


def codes(result):
    return [(problem.code, problem.severity) for problem in result.problems]


def test_every_card_is_bundled():
    cards = bundle().cards("2025")
    assert Counter(each.kind for each in cards) == {"squad": 91, "vehicle": 39, "gun": 1}
    assert sum(each.is_hero for each in cards) == 14


@pytest.mark.parametrize(
    ("faction", "others"),
    [
        ("polaris", {"dead-fleet", "mercenaries"}),
        ("dead-fleet", {"polaris", "mercenaries"}),
        ("protectorate", {"ruthenia", "snow-wolves", "mercenaries"}),
        ("ruthenia", {"protectorate", "mercenaries"}),
        ("snow-wolves", {"protectorate", "mercenaries"}),
        ("mercenaries", set()),
    ],
)
def test_an_alliance_runs_both_ways_and_is_not_passed_on(faction, others):
    side = bundle().factions[faction]
    squads = [each for each in bundle().cards("2025") if each.size and may_field(side, each)]
    assert {each.faction.id for each in squads} == {faction, *others}


def test_mercenaries_take_any_machine():
    assert result_of("nightstalkers", "raptor", "viper", faction="mercenaries").legal


def test_a_second_copy_of_a_hero_is_a_warning():
    assert codes(result_of("ghost", "piriel", "ghost")) == [("duplicate-hero", "warning")]


def test_gryphon_takes_a_pilot_of_rank_three():
    def with_pilot_of(rank):
        squad = card("velian-militia", "2025")
        rows = (replace(squad.figures.troopers[0], rank=rank),)
        squad = replace(squad, figures=replace(squad.figures, troopers=rows))
        return codes(result_of(squad, ("gryphon", {"crew": (Pick("e1", 1),)})))

    assert with_pilot_of(2) == [("rank-too-low", "error")]
    assert with_pilot_of(3) == []


@pytest.mark.parametrize(
    ("price", "percent", "paid"),
    [
        *((a, 30, b) for a, b in [(160, 115), (190, 135), (200, 140), (240, 170), (305, 215)]),
        (320, 30, 225),
        (101, 1, 100),
        (103, 1, 103),
        (8, 30, 8),
        (0, 90, 0),
    ],
)
def test_a_discount_rounds_up_to_five_and_never_raises_a_price(price, percent, paid):
    assert discounted(Decimal(price), percent) == paid


def test_only_vehicles_are_discounted():
    result = result_of("cyber-infantry", "gryphon", "mortar", vehicle_discount=30)
    assert [line.cost.value for line in result.lines] == [105, 215, 20]
    assert [line.cost.listed for line in result.lines] == [None, 305, None]


def test_the_discount_comes_off_an_own_price():
    [line] = result_of(("gryphon", {"price": 200}), vehicle_discount=30).lines
    assert (line.cost.value, line.cost.listed) == (140, 200)


def test_finishing_uses_the_discount():
    start = result_of("cyber-infantry", budget=Decimal(105 + 115), vehicle_discount=30)
    [offer] = complete(start, [card("salamander", "2025")]).completions
    assert offer.result.left == 0


def test_finishing_adds_a_hero_once():
    start = result_of("ghost", budget=Decimal(1000))
    [offer] = complete(start, [card("ghost", "2025"), card("piriel", "2025")]).completions
    assert [option.ref for option in offer.added] == ["piriel"]


@pytest.mark.parametrize(
    ("slug", "zones", "tracks"),
    [("gryphon", [11, 7, 3, None], [3, 3, 4, 4, 6]), ("mortar", [4, 3, None], [12])],
)
def test_a_card_has_zones_of_armor_and_a_track_for_each_weapon(slug, zones, tracks):
    face = catalogue_card(card(slug, "2025")).face
    assert [band.armor for band in face.gauge.bands] == zones
    assert [box.ammo for box in face.boxes] == tracks


def test_armor_is_the_top_of_the_zone():
    assert [combat.zone_armor((9, 6, 3), hull) for hull in (7, 6, 4, 3)] == [9, 6, 6, 3]


def test_a_six_kills_any_pilot():
    assert [combat.survives(roll, 6) for roll in (5, 6)] == [True, False]


def test_a_distance_is_rounded_up():
    carried = [combat.reach([roll], D("D6+2")) for roll in (2, 3)]
    assert [hits(steps, Decimal("4.1")) for steps in carried] == [False, True]


@pytest.mark.parametrize(
    ("power", "rolls", "damage"),
    [("4D12", [3, 7, 8, 11], 4), ("3D12", [12] * 6, 12), ("2D20", [20] * 4, 12), ("D6+2", [6], 1)],
)
def test_damage_goes_by_the_die(power, rolls, damage):
    assert combat.damage(rolls, D(power), 7) == damage


def test_wild_bears_ammo_lasts_six_rounds():
    result = result_of("wild-bear")
    assert "lasts 6 rounds" in result.edition.advice(result.lines[0]).summary


def test_melee_is_unchanged():
    assert 4 + vehicle_melee(9, card("werewolf", "2025").figures.melee((1, 2, 3))) == 16
    assert melee_damage([5], 2, 2, 3) == 2


@pytest.mark.parametrize("rank", [1, 2, 3])
@pytest.mark.parametrize("distance", [1, 2, 5, 9])
def test_a_thrower_picks_a_die_that_catches_the_target_and_spares_himself(rank, distance):
    throws = list(product(range(1, 7), repeat=rank))
    near = [[n for n in rolls if abs(n - distance) <= 1] for rolls in throws]
    at_his_feet = sum(set(good or rolls) == {1} for good, rolls in zip(near, throws, strict=True))
    hit = odds.RESOLUTION.any_hit([Shot(None, D("D20"), throws=rank)], Decimal(distance))
    assert hit == Fraction(sum(map(bool, near)), len(throws))
    assert odds.thrower_risk(0, rank, Decimal(distance)) == Fraction(at_his_feet, len(throws))
    assert grenade_catches(1, Decimal(0))


def enumerated(shots, hull, zones, pilot, distance, cover, flyer):
    """Every roll of every die, with the rules written out again from the book."""

    def dealt(dice, left):
        armor = min(top for top in zones if top >= left)
        each = {4: 1, 8: 2}[dice.faces]
        return Counter(each * sum(n + dice.modifier > armor for n in roll) for roll in faces(dice))

    def split(chance, counts):
        return [(value, chance * n / counts.total()) for value, n in counts.items()]

    states = {(hull, True): Fraction(1)}
    for shot in shots:
        reaches = Counter(
            max(roll) + shot.range.modifier - cover >= distance for roll in faces(shot.range)
        )
        after = Counter()
        for (left, alive), chance in states.items():
            hit = chance * reaches[True] / reaches.total() * bool(left)
            after[left, alive] += chance - hit
            hulls = [(max(left - n, 0), p) for n, p in split(hit, dealt(shot.power, left))]
            if shot.blast:
                hulls = [
                    (max(rest - n, 0), q)
                    for rest, p in hulls
                    for n, q in split(p, dealt(shot.blast.power, rest))
                ]
            for rest, p in hulls:
                dies = p * Fraction(12 - rest, 12) * Fraction(6 - min(pilot, 5), 6)
                dies *= alive and rest < left
                after[rest, alive] += p - dies
                for crash, q in split(dies, Counter(range(1, 7) if flyer else [0])):
                    after[max(rest - crash, 0), False] += q
        states = +after
    return states


small = st.builds(Dice, st.integers(1, 2), st.sampled_from([4, 8]), st.integers(-1, 2))
blasts = st.none() | st.builds(Blast, radius=st.just(1), power=small)


@given(
    st.lists(st.builds(Shot, small, small, blast=blasts), min_size=1, max_size=3),
    st.sets(st.integers(1, 8), min_size=1, max_size=3),
    st.integers(0, 7),
    st.integers(1, 5),
    st.sampled_from(combat.COVERS),
    st.booleans(),
)
def test_a_volley_equals_independent_enumeration(shots, zones, pilot, distance, cover, flyer):
    hull = max(zones)
    target = Target("flyer" if flyer else "vehicle", (hull,), pilot, tuple(zones))
    harm = odds.RESOLUTION.volley(shots, target, Decimal(distance), cover)
    found = {
        (hull - h.damage, not h.pilot_dead): Fraction(w, harm.total)
        for h, w in harm.weights.items()
    }
    assert found == enumerated(shots, hull, zones, pilot, distance, cover, flyer)
