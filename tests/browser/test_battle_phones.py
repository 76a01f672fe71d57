"""Ten units a side on two small phones."""

import pytest
from playwright.sync_api import expect

from tests.steps import double_tap, reconnect, settle
from tests.tables import choose, face_off, mark, roll, show_card, tap, ten_a_side

# As Safari does, it grants a lock only during a tap.
WAKE_LOCK = """
  window.locks = 0;
  const request = async () => {
    if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
    const lock = new EventTarget();
    lock.release = () => (locks--, lock.dispatchEvent(new Event("release")));
    locks++;
    return lock;
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
HURRY = "async () => (await import(`${document.body.dataset.release}js/outbox.js`)).hurry()"


@pytest.fixture
def phones(visit):
    return face_off(visit, ten_a_side("2025"))


def test_a_shot_is_aimed_and_rolled_without_scrolling(phones):
    one, _two = phones
    show_card(one, "a3")
    tap(one, "volley-a3")
    for chip in one.locator("#ask-target, #ask-distance, #ask-cover").locator(".chip").all():
        expect(chip).to_be_in_viewport(ratio=1)
    tiles = one.locator("#ask-target").bounding_box()
    choose(one, "target", "b9")
    assert one.locator("#ask-target").bounding_box() == tiles


def test_a_vehicles_ticks_follow_its_target(visit):
    one, _two = face_off(visit, ten_a_side("2005"))
    tap(one, "volley-a8")
    offered = []
    for target in ("b5", "b6"):
        choose(one, "target", target)
        offered.append(one.locator("#ask-shooters .chip:has(:checked)").all_inner_texts())
    assert offered[0] != offered[1]


def test_a_sheet_closes_when_the_other_phone_drops_its_attack(phones):
    one, two = phones
    tap(one, "grenade-a3")
    tap(one, "go-real")
    roll(one, 3)
    one.reload()
    tap(one, "resume-1")
    expect(one.locator("#so-far .die")).to_have_text(["3"])
    expect(two.locator(".resume")).to_contain_text("Закончить атаку")
    tap(two, "undo")
    expect(one.locator("#order")).to_have_count(0)
    expect(one.locator("#latest")).to_contain_text("Незаконченная атака отменена")


def test_an_enemy_card_is_still_open_after_a_reload(phones):
    one, _two = phones
    show_card(one, "b2")
    one.reload()
    expect(one.locator("#unit-b2 .close-card")).to_be_in_viewport()


def test_the_screen_stays_on_from_the_first_tap_until_the_end(phones):
    one, two = phones
    one.add_init_script(WAKE_LOCK)
    one.reload()
    settle(one)
    assert one.evaluate("locks") == 0
    for side in "ba":
        one.locator(f"#show-{side}").click()
    assert one.evaluate("locks") == 1
    tap(two, "end")
    tap(two, "go-on")
    one.wait_for_function("() => locks === 0")
    one.locator("#undo").click()
    expect(one.locator("#result")).to_have_count(0)
    one.locator("#show-b").click()
    assert one.evaluate("locks") == 1


def throw_a_grenade(page):
    """With real dice, up to the sheet's Done."""
    tap(page, "grenade-a3")
    tap(page, "go-real")
    roll(page, 6, 6)


def test_a_slow_second_tap_on_done_changes_nothing(phones):
    one, _two = phones
    throw_a_grenade(one)
    double_tap(one.locator("#go-on"), gap=900)
    settle(one)
    expect(one.locator("#amend-last")).to_be_visible()
    expect(one.locator("#order")).to_have_count(0)


def tap_without_a_signal(page, *controls):
    """The signal returns only once the last tap has been tried in vain."""
    page.signal.is_on = False
    mark(page, *controls)
    assert not page.evaluate(HURRY)
    reconnect(page)


def expect_stored_unrefused(page, marks, count):
    expect(page.locator("#dropped")).to_be_hidden()
    page.reload()
    expect(page.locator(marks)).to_have_count(count)


def test_undo_without_a_signal_drops_an_attack_whose_last_die_is_unsent(phone):
    one, _two = face_off(phone, ten_a_side("2025"))
    tap(one, "volley-a3")
    tap(one, "go-real")
    roll(one, 1)
    tap_without_a_signal(one, "face-1", "cancel", "undo")
    expect(one.locator("#latest")).to_contain_text("Незаконченная атака отменена")
    expect(one.locator("#order, .resume")).to_have_count(0)


def test_an_order_undone_without_a_signal_asks_nothing_and_holds_nothing_back(phone):
    one, _two = face_off(phone, ten_a_side("2025"))
    tap(one, "man-a1.1")
    tap_without_a_signal(one, "volley-a3", "undo", "man-a1.2")
    expect(one.locator("#order")).to_have_count(0)
    expect_stored_unrefused(one, "#unit-a1 .men [aria-pressed=true]", 2)


def test_undo_after_an_unsent_correction_takes_back_the_attack(phone):
    one, _two = face_off(phone, ten_a_side("2025"))
    throw_a_grenade(one)
    tap(one, "go-on")
    tap_without_a_signal(one, "amend-last", "undo", "man-a1.1")
    expect(one.locator("#order, .resume")).to_have_count(0)
    expect(one.locator("#dropped")).to_be_hidden()
    expect(one.locator("#log")).to_contain_text("Незаконченная атака отменена")


def test_two_undos_after_an_unsent_correction_reach_the_mark_before(phone):
    one, _two = face_off(phone, ten_a_side("2025"))
    tap(one, "man-a1.1")
    throw_a_grenade(one)
    tap(one, "go-on")
    tap_without_a_signal(one, "amend-last", "undo", "undo")
    expect(one.locator("#order, .resume")).to_have_count(0)
    expect_stored_unrefused(one, ".men [aria-pressed=true]", 0)


def test_an_undone_mark_leaves_another_orders_question_open(phone):
    one, _two = face_off(phone, ten_a_side("2025"))
    tap_without_a_signal(one, "volley-a3", "man-a1.1", "undo")
    expect(one.locator("#ask-target")).to_be_visible()
    tap(one, "cancel")
    expect_stored_unrefused(one, ".men [aria-pressed=true]", 0)


def tap_during_a_poll(page, control, value=None):
    page.evaluate(
        """async ([id, value]) => {
          const outbox = await import(`${document.body.dataset.release}js/outbox.js`);
          const button = document.getElementById(id);
          button.value = value ?? button.value;
          outbox.refresh();
          button.click();
        }""",
        [control, value],
    )
    settle(page)


def test_a_refusal_that_meets_the_poll_is_told_once(phones):
    one, _two = phones
    tap_during_a_poll(one, "volley-a3", "volley:a99")
    expect(one.locator("#order [data-refusal]")).to_be_visible()
    expect(one.locator("#dropped")).to_be_hidden()


def test_an_attack_that_ends_during_a_poll_can_still_be_corrected(phones):
    one, _two = phones
    throw_a_grenade(one)
    tap_during_a_poll(one, "go-on")
    expect(one.locator("#amend-last")).to_be_visible()
