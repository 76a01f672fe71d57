import pytest
from django.utils import translation

from rules.card import Band, Gauge
from rules.evaluation import evaluate
from rules.printing.cards import card_of, catalogue_card
from tests.helpers import army, card


def cards_of(*units, **fields):
    result = evaluate(army(*units, **fields))
    return [card_of(result.edition, line) for line in result.lines]


def stats(printed):
    return {stat.label: stat.value for stat in printed.face.stats}


@pytest.mark.parametrize(
    ("language", "cells"),
    [("en", "2 4 D6+2 1D12 0 Rp 2"), ("ru", "2 4 Д6+2 1Д12 0 Рм 2")],
)
def test_a_trooper_row_reads_as_printed(language, cells):
    with translation.override(language):
        assert " ".join(catalogue_card(card("heavy-clone-infantry")).face.rows[0].cells) == cells


def test_a_vehicle_card_is_that_very_model():
    squad, werewolf = cards_of("cyber-infantry", ("werewolf", {"nickname": "Fang"}))
    assert [box.name for box in werewolf.face.boxes] == [
        "Manipulator fist",
        "Combat claw",
        "Gatling cannon",
    ]
    assert stats(werewolf) == {"Army rank": "2", "Fire rate": "2", "Melee": "3"}
    assert [(band.marks[0], band.speed) for band in werewolf.face.gauge.bands] == [
        (14, 5),
        (9, 4),
        (4, 3),
        (0, None),
    ]
    assert werewolf.crew[0].value == "Robotic Cyber Infantry, trooper 1, armor 3"
    assert squad.face.rows[0].duty == "Pilots Werewolf"


def test_2002_equipment_changes_the_card():
    [robotech] = cards_of(("robotech-1", {"equipment": (1, 2, 4, 5, 6, 7)}), edition="2002")
    changed = {"Army rank": "9", "Fire rate": "2", "Ammo": "4", "Melee armor": "+3"}
    assert stats(robotech).items() >= changed.items()


def test_a_long_gauge_wraps_without_losing_a_mark():
    gauge = Gauge("Hull", (Band(tuple(range(60, 25, -1)), "sound", 3), Band((25, 24), "worn", 1)))
    rows = [[mark for band in row for mark in band.marks] for row in gauge.rows()]
    assert rows == [list(range(60, 41, -1)), list(range(41, 23, -1))]
