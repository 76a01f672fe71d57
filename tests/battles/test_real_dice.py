"""Players who roll their own dice."""

import pytest

from tests.helpers import army

OURS = army("heavy-clone-infantry", "raptor", edition="2025", name="Legion")
THEIRS = army("helion-militia", "salamander", edition="2025", faction="protectorate", name="Guard")


@pytest.fixture
def phones(two_phones, dice):
    return two_phones(OURS, THEIRS)


@pytest.fixture
def volley(phones):
    """Of the third trooper alone: a D12 for range, and 2D12 for power."""
    return phones[0].press("volley-a1").press("go-real", shooters="a1.3", distance=4)


def asked(page):
    return page.text(".asked")


def test_each_initiative_die_names_its_army_and_outlasts_a_reload(phones):
    one, _two = phones
    one.send("option::+own_dice").press("next-round")
    assert asked(one) == "Legion Initiative: 1D12"
    one.roll(3).reload()
    assert one.text(".resume") == "Finish the roll for initiative"
    assert asked(one.press("resume-1")) == "Guard Initiative: 1D12"
    assert one.roll(9).board.turn == "b"


def test_a_wrong_face_is_stepped_back(volley):
    assert asked(volley) == "Heavy Clone Infantry, trooper 3 Range: 1D12"
    assert asked(volley.roll(9, 12)).endswith("Power: 2D12, die 2 of 2")
    assert asked(volley.press("go-back")).endswith("Power: 2D12, die 1 of 2")
    assert asked(volley.press("go-back")).endswith("Range: 1D12")
    assert "No losses." in volley.roll(8, 1, 1).text("#latest")
    assert volley.battle.events.last().dice == [8, 1, 1]


def test_before_any_die_a_step_back_is_to_the_aim(volley):
    assert volley.press("go-back").ticked("distance") == ["4"]
    assert (volley.ticked("shooters"), volley.battle.unfinished) == (["a1.3"], {})


def test_a_reload_keeps_the_dice_typed_so_far(volley):
    volley.roll(9, 12).reload().press("resume-1")
    assert volley.text("#so-far .die") == "9 12"
    assert volley.roll(1).battle.events.last().dice == [9, 12, 1]


def test_the_last_die_can_be_corrected(volley):
    before = volley.state
    assert "Killed:" in volley.roll(9, 1, 12).text("#latest")
    assert asked(volley.press("amend-last")).endswith("die 2 of 2")
    assert asked(volley.retry()).endswith("die 2 of 2")
    assert "No losses." in volley.roll(2).text("#latest")
    assert volley.press("undo").state == before


def test_the_apps_own_dice_are_never_stepped_back(phones, dice):
    one = phones[0].press("grenade-a1").press("go-roll")
    kept = one.battle.unfinished["grenade:a1"]["dice"]
    assert not one.has("#go-back")
    assert one.change(go="back:die").battle.unfinished["grenade:a1"]["dice"] == kept


def test_a_wrong_answer_between_dice_is_stepped_back(phones):
    one = phones[0].press("grenade-a1").press("go-real").roll(3, 3)
    assert "blast → Salamander" in asked(one.press("go-on", victims="b2"))
    assert one.press("go-back").ticked("victims") == ["b2"]
    assert "trooper 4" in asked(one.press("go-on", victims="b1.4"))


def test_a_die_tapped_on_a_stale_sheet_is_not_taken(phones, volley):
    _one, two = phones
    volley.roll(9)
    two.reload().press("resume-1").roll(12)
    volley.roll(5)
    assert (volley.has("#late"), volley.text("#so-far .die")) == (True, "9 12")


def test_a_program_may_still_send_a_whole_throw(volley):
    volley.roll(9).change(go="on:roll-1", roll_1="12, 1")
    assert volley.battle.events.last().dice == [9, 12, 1]


def test_a_due_test_is_asked_for_by_name_and_not_in_another_fight(phones):
    one, two = phones
    for row in (4, 5, 6):
        two.press(f"man-b1.{row}")
    assert "panic test" in two.text("#tile-b1 .flags")
    one.reload().press("fight-a2").press("go-real", target="b2").roll(1)
    assert not one.has("#order")
    assert one.text(".resume") == "Panic test: Helion Militia"

    one.press("resume-1").press("go-real")
    assert asked(one) == "Helion Militia, trooper 1 Panic: 1D6"
    one.roll(6, 1, 6)
    assert "Panic: Helion Militia, troopers 1, 3. Steps toward the nearest edge: 5." in one.text(
        "#latest"
    )
    assert (one.text("#tile-b1 .flags"), one.has(".resume")) == ("in panic: 1, 3", False)


def test_a_correction_after_marks_is_of_the_same_attack(phones, volley):
    volley.roll(9, 12)
    phones[1].send("dead:b1.1:1").send("turn:b")
    finished = volley.roll(1).state
    assert volley.press("amend-last").text("#so-far .die") == "9 12"
    assert (volley.roll(2).state, volley.has("#latest .to-do")) == (finished, False)


def test_an_order_of_one_die_can_be_corrected(volley):
    assert asked(volley.roll(1).press("amend-last")).endswith("Range: 1D12")
    assert "Killed:" in volley.roll(9, 12, 12).text("#latest")


def test_undo_tapped_while_a_die_waited_for_a_signal_drops_the_attack(volley):
    volley.roll(9, 12).send("undo::", undoes=volley.sent[1])
    assert ("is dropped" in volley.text("#latest"), volley.battle.unfinished) == (True, {})
