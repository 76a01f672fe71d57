"""Two phones in one battle, on a poor signal."""

import random

import pytest
from playwright.sync_api import expect

from tests.steps import double_tap, meet, order, press, settle

CLONES, LIGHT = "Light Assault Clone Infantry", "Protectorate Light Squad (sample)"


def lagging(phones):
    for each in phones:
        settle(each)
        each.signal.lag = 0.4
    return phones


@pytest.fixture
def phones(phone):
    return lagging(meet(phone, "2005", ["Tribunators", "Locust"], ["Velian Militia", "Salamander"]))


def reloaded(phones):
    for each in phones:
        settle(each)
    for each in phones:
        each.signal.lag = 0
        each.reload()
    return phones[0]


def dead(page):
    return page.locator(".men [aria-pressed=true]").evaluate_all("all => all.map(x => x.id).sort()")


def test_the_same_tap_on_both_phones_counts_once(phones):
    one = phones[0]
    for control in ("#next-round", "#man-a1\\.1", "#man-a1\\.2", "#undo"):
        reloaded(phones)
        for each in lagging(phones):
            each.locator(control).dispatch_event("click")
    reloaded(phones)
    expect(one.locator("#round")).to_have_attribute("value", "2")
    assert dead(one) == ["man-a1.1"]


def test_a_double_tap_kills_once_and_does_not_undo_a_shot(phones):
    one = phones[0]
    double_tap(one.locator("#man-a1\\.6"))
    order(one, "Locust", "Shoot")
    expect(one.locator("#go-roll")).to_be_visible()
    one.signal.lag = 0
    double_tap(one.locator("#go-roll"), gap=700)
    reloaded(phones)
    expect(one.locator("#latest")).to_contain_text("Hits:")
    expect(one.locator("#round")).to_have_attribute("value", "1")
    assert "man-a1.6" in dead(one)


@pytest.fixture
def phones_2002(phone):
    return lagging(meet(phone, "2002", [CLONES], [LIGHT]))


def test_answers_never_put_ticks_back(phones_2002):
    one = phones_2002[0]
    order(one, CLONES, "Melee")
    boxes = one.locator("[type=checkbox][name=contact-fb1]")
    expect(boxes.first).to_be_visible()
    for box in boxes.all()[1:]:
        box.click()
        one.wait_for_timeout(500)
    settle(one)
    assert [box.is_checked() for box in boxes.all()] == [True] + [False] * (boxes.count() - 1)


def test_an_objection_is_shown_before_it_is_overruled(phones_2002):
    one = phones_2002[0]
    order(one, CLONES, "Shoot")
    one.get_by_label("Distance").fill("20")
    one.wait_for_timeout(300)
    one.locator("#go-roll").click()
    settle(one)
    expect(one.locator("#objections")).to_contain_text("His range is")
    expect(one.locator("#log")).not_to_contain_text("Overruled")
    press(one, "Overrule and roll")
    expect(one.locator("#latest")).to_contain_text("Overruled")


@pytest.mark.parametrize("seed", [1])
def test_what_is_stored_is_what_was_tapped(phones, seed):
    """Each phone marks its own army at random, through lag, lost answers and spells offline."""
    chance, fallen, marks = random.Random(seed), set(), {}
    for each in phones:
        each.signal.lag, losing = 0.2, random.Random(seed)
        each.signal.loses_answer = lambda losing=losing: losing.random() < 0.3
    for _ in range(80):
        side, page = chance.choice(list(zip("ab", phones, strict=True)))
        action = chance.choice(["man"] * 4 + ["gauge", "gauge", "ammo", "signal"])
        if action == "signal":
            page.signal.is_on = not page.signal.is_on
            continue
        if action == "man":
            fallen ^= {control := f"man-{side}1.{chance.randint(1, 6)}"}
        else:
            control = marks[action, side] = f"{action}-{side}2-{chance.randint(1, 6)}"
        page.locator(f'[id="{control}"]').dispatch_event("click")
        page.wait_for_timeout(chance.choice([0, 30, 150]))
    for each in phones:
        each.signal.is_on, each.signal.loses_answer = True, lambda: False
        each.evaluate("dispatchEvent(new Event('online'))")
    reloaded(phones)
    for each in phones:
        assert dead(each) == sorted(fallen)
        assert (
            each.locator(", ".join(f"#{mark}[aria-current]" for mark in marks.values())).count()
            == 4
        )
