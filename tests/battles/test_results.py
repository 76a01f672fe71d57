"""What the page says of an attack, and of the whole battle."""

import pytest

from tests.helpers import army

OURS = army("tribunators", "raptor", "mortar")
THEIRS = army("velian-militia", "salamander", faction="protectorate")


@pytest.fixture
def phones(two_phones, dice):
    """Two troopers have fired: one missed, and one killed."""
    one, two = two_phones(OURS, THEIRS)
    dice.extend([1, 6, 6, 1])
    one.press("volley-a1").press("go-roll", shooters=["a1.2", "a1.3"], first_b1="b1.4")
    return one, two


def test_dice_are_grouped_by_roller_and_marked_in_signs_and_words(phones):
    boxes = [" ".join(box.stripped_strings) for box in phones[0].html.select("#latest .boxes li")]
    assert boxes == ["trooper 2 1 ✗ miss", "trooper 3 6 ✓ hit 6 ✓ 1 ✗ pierces"]


def test_the_other_phone_sees_who_fell_after_the_attacker_is_ticked_off(phones, dice):
    one, two = phones
    one.press("acted-a1")
    assert "Killed: Velian Militia, trooper 4." in two.reload().text("#latest .outcome")
    dice.extend([1, 2])
    assert "Killed" not in two.press("next-round").text("#latest")


def test_an_undone_attack_is_not_shown_as_a_result(phones):
    one = phones[0].press("undo")
    assert not one.has("#latest .outcome")
    assert one.text("#latest").startswith("Undone: Tribunators → Velian Militia.")


def test_an_attack_with_no_report_shows_its_whole_working(phones):
    one = phones[0]
    one.battle.events.update(report={})
    assert "Velian Militia, trooper 4 is killed." in one.reload().text("#latest > p")
    assert one.text("#latest .die") == "1 6 6 1"


def test_tiles_show_an_empty_vehicle_and_an_unmanned_gun(phones):
    one = phones[0]
    assert not one.has(".flags")
    for unit in ("a2", "a3"):
        one.press(f"man-{one.board.crew(unit)[0]}")
    assert [one.text(f"#tile-{unit} .flags") for unit in ("a2", "a3")] == ["no pilot", "no crew"]


def test_the_result_counts_models_beside_points(phones):
    one = phones[0].press("man-b1.5").press("gauge-b2-0").press("end")
    assert "40 surviving, 40 lost. Models lost: 3." in one.text("#remarks")
    rows = [
        [cell.text for cell in row("td")]
        for row in one.press("go-on").html.select("#result tbody tr")
    ]
    assert rows == [["220", "0", "0"], ["40", "40", "3"]]
