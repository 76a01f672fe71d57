"""A battle in a basement."""

import pytest
from playwright.sync_api import expect

from tests.steps import (
    build,
    button,
    close_card,
    double_tap,
    kept,
    meet,
    open_unit,
    order,
    press,
    reconnect,
    settle,
)
from tests.tables import mark


def underground(page):
    settle(page)
    kept(page, page.url, "tab-b")
    kept(page, "/armies/")
    page.signal.is_on = False


@pytest.fixture
def phones(phone):
    one, two = meet(phone, "2005", ["Tribunators", "Locust"], ["Velian Militia"])
    underground(one)
    return one, two


@pytest.fixture
def with_own_initiative(phone):
    page, _two = meet(phone, "2025", ["Heavy Clone Infantry", "Raptor"], ["Velian Militia"])
    page.locator("#settings").get_by_role("checkbox", name="We roll initiative").click()
    underground(page)
    return page


def test_marks_made_offline_outlast_a_reload_and_merge(phones):
    one, two = phones
    marked = ['[id="man-a1.5"][aria-pressed=true]', "#gauge-a2-3[aria-current]"]
    marked += ["#ammo-a2-2[aria-current]", "#acted-a1[aria-checked=true]"]
    one.locator("#ammo-a2 summary").click()
    for control in marked:
        one.locator(control.rpartition("[")[0]).click()
    two.locator('[id="man-b1.1"]').click()
    one.reload()
    expect(one.locator("#saving")).to_have_text("offline, 4 waiting")
    expect(one.locator(", ".join(marked))).to_have_count(4)
    order(one, "Locust", "Shoot")
    expect(one.get_by_role("alert")).to_contain_text("This needs the server")

    reconnect(one)
    expect(one.get_by_role("dialog")).to_be_visible()
    for page in (one, two):
        everything = ", ".join([*marked, '[id="man-b1.1"][aria-pressed=true]'])
        expect(page.locator(everything)).to_have_count(5)


TILES = """() => [...document.querySelectorAll(".tiles li")].map((tile) => [
  tile.querySelector(".cost").textContent.trim(),
  tile.querySelector(".speed:not([hidden])")?.textContent,
  tile.matches(".gone"),
  tile.matches(":not(.gone):has([aria-checked=true])"),
])"""


@pytest.mark.parametrize(
    ("edition", "ours", "taps"),
    [
        ("2005", ["Tribunators", "Locust", "Raptor"], "man-a1.5 gauge-a2-3 gauge-a3-0 acted-a1"),
        ("2025", ["Heavy Clone Infantry", "Mark Ballard"], "man-a1.1 man-a1.2 gauge-a2-1"),
        (
            "2002",
            ["Light Assault Clone Infantry", "ROBOTECH-1", *["Armorite plates"] * 3],
            "gauge-a2-2 fewer-a3 fewer-a3 " + " ".join(f"man-a1.{n}" for n in range(1, 7)),
        ),
    ],
)
def test_tiles_follow_the_marks(phone, edition, ours, taps):
    page = phone(f"/?edition={edition}", width=360)
    press(page, "Start Polaris Empire army")
    for unit in ours:
        button(page, f"Add {unit}").press("Enter")
    press(page, "Done", role="link")
    press(page, "Start battle")
    page.wait_for_url("**/battles/*/")
    kept(page, page.url)
    before, page.signal.is_on = page.evaluate(TILES), False
    mark(page, *taps.split())
    shown = page.evaluate(TILES)
    assert all(was != now for was, now in zip(before, shown, strict=True))
    page.reload()
    assert page.evaluate(TILES) == shown
    reconnect(page)
    assert page.evaluate(TILES) == shown
    expect(page.locator(".doubtful")).to_have_count(0)


def test_a_card_does_not_state_what_a_waiting_mark_may_have_changed(phone):
    page = phone("/?edition=2025", width=1280)
    build(page, "Polaris Empire", "Line Clone Infantry", "Hunter", "Raptor")
    press(page, "Start battle")
    hunter, raptor = page.locator("#unit-a2"), page.locator("#unit-a3")
    expect(hunter.get_by_text("Armor 9")).to_be_visible()
    kept(page, page.url)
    page.signal.is_on = False
    mark(page, "gauge-a2-3", "man-a1.2")
    for old in ("Armor 9", "Speed 6"):
        expect(hunter.get_by_text(old)).to_be_hidden()
    expect(raptor.get_by_text("Armor 9")).to_be_visible()
    expect(raptor.get_by_text("trooper 2")).to_contain_class("doubtful")
    reconnect(page)
    for new in ("Armor 3", "Speed 4"):
        expect(hunter.get_by_text(new)).to_be_visible()
    expect(page.locator(".doubtful")).to_have_count(0)


def test_undo_puts_a_tile_back_and_counts_each_tap(phones):
    page = phones[0]
    page.set_viewport_size({"width": 360, "height": 640})
    open_unit(page, "Tribunators")
    mark(page, "man-a1.4", "man-a1.5", "man-a1.6")
    close_card(page)
    expect(page.locator("#tile-a1 .cost")).to_have_text("3/6")
    double_tap(button(page, "Undo"), gap=120, times=3)
    expect(page.locator("#tile-a1 .cost")).to_have_text("6/6")


def test_undo_takes_back_one_of_several_marks_on_a_gauge(phones):
    one, _two = phones
    mark(one, "gauge-a2-7", "gauge-a2-5", "gauge-a2-3", "undo")
    expect(one.locator("#tile-a2 output")).to_have_text("5")
    reconnect(one)
    expect(one.locator("#tile-a2 output")).to_have_text("5")


def test_next_round_raises_no_alarm(phones):
    one, _two = phones
    mark(one, "next-round")
    expect(one.locator("#saving")).to_have_text("offline, 1 waiting")
    expect(one.locator("#failure")).to_be_hidden()


def test_a_mistyped_address_leaves_the_battles_below_it(phones):
    one, _two = phones
    battle, one.signal.is_on = one.url, True
    assert one.goto("/battles/").status == 404
    one.signal.is_on = False
    assert one.goto(battle).status == 200


def test_marks_sent_from_my_armies_reach_the_battles_copy(phones):
    page = phones[0]
    battle = page.url
    mark(page, "man-a1.6")
    page.goto("/armies/")
    reconnect(page)
    page.signal.is_on = False
    page.goto(battle)
    expect(page.locator('[id="man-a1.6"]')).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#saving")).to_have_text("offline")


def test_ticks_after_an_offline_next_round_are_of_that_round(phones):
    one, two = phones
    mark(one, "acted-a1", "next-round")
    expect(one.locator("#round")).to_have_text("2")
    expect(one.locator(".acted-mark[aria-checked=true]")).to_have_count(0)
    mark(one, "acted-a2")
    one.reload()
    expect(one.locator("#next-round")).to_contain_text("2 yet to act")
    reconnect(one)
    for page in (one, two):
        expect(page.locator("#round")).to_have_text("2")
        expect(page.locator(".live .acted-mark[aria-checked=true]")).to_have_id("acted-a2")


@pytest.mark.parametrize("meanwhile", ["leaves", "is shot"])
def test_an_undone_order_is_never_reported(phones, meanwhile):
    one, two = phones
    battle = one.url
    mark(one, "volley-a1", "undo")
    if meanwhile == "leaves":
        one.goto("/armies/")
    else:
        mark(two, *(f"man-a1.{n}" for n in range(1, 7)))
        settle(two)
        one.reload()
    reconnect(one)
    expect(one.locator("#order")).to_have_count(0)
    expect(one.locator("#dropped")).to_be_hidden()
    one.goto(battle)
    expect(one.locator("#dropped")).to_be_hidden()


def test_an_undone_next_round_asks_no_question(with_own_initiative):
    page = with_own_initiative
    mark(page, "next-round", "undo")
    page.reload()
    reconnect(page)
    expect(page.locator("#order, .resume")).to_have_count(0)
    expect(page.locator("#round")).to_have_text("1")
    expect(page.locator("#dropped")).to_be_hidden()


def test_ticks_wait_for_a_next_round_that_asks_a_question(with_own_initiative):
    page = with_own_initiative
    mark(page, "next-round", "acted-a2")
    reconnect(page)
    for face in ("12", "1"):
        page.get_by_role("dialog").get_by_role("button", name=face, exact=True).press("Enter")
        settle(page)
    expect(page.locator("#round")).to_have_text("2")
    expect(page.locator("#acted-a2")).to_have_attribute("aria-checked", "true")
    expect(page.locator("#dropped")).to_be_hidden()


@pytest.mark.parametrize("is_open", [True, False])
def test_marks_in_a_battle_that_has_ended_are_listed_until_dismissed(phones, is_open):
    one, two = phones
    mark(one, "man-a1.5", "gauge-a2-3")
    press(two, "End the battle")
    two.locator("#go-on").click()
    expect(two.locator("#result")).to_be_visible()
    if not is_open:
        one.goto("/armies/")
    reconnect(one)
    one.reload()
    expect(one.locator("#dropped")).to_contain_text("The battle is over")
    names = ["Tribunators · Casualty: trooper 5 ✓", "Locust · Hull · 3"]
    expect(one.locator("#dropped li")).to_have_text(names)
    press(one, "Dismiss")
    one.reload()
    expect(one.locator("#dropped")).to_be_hidden()


def test_an_order_whose_question_nobody_saw_is_listed(phones):
    page = phones[0]
    order(page, "Locust", "Shoot")
    page.goto("/armies/")
    reconnect(page)
    expect(page.locator("#dropped li")).to_have_text("Locust · Shoot")
