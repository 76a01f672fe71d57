"""The calculator on a phone: the price shown is for the choices shown, or the page says not."""

import re

import pytest
from playwright.sync_api import expect

from tests.reach import assert_within_reach


@pytest.fixture
def page(visit):
    page = visit("/calculator/", service_workers="block")
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator("#calculator")).to_have_attribute("data-state", "current")
    return page


def expect_price(page, price):
    expect(page.locator("#cost")).to_have_text(str(price))
    expect(page.locator("#cost")).to_be_in_viewport()
    expect(page.locator(".card-cost b")).to_have_text(str(price))
    expect(page.locator(".outdated")).to_be_hidden()


def expect_no_price(page):
    expect(page.locator("#cost")).to_be_hidden()
    expect(page.locator(".outdated")).to_be_visible()


def test_design_save_go_back_and_save_again(page):
    page.get_by_label("Name", exact=True).fill("Wolves")
    page.locator("#group-trooper3 summary").click()
    page.select_option("[name=weapon3]", "machine-gun")
    expect_price(page, 65)
    expect(page.locator("#outline-trooper3")).to_contain_text("machine gun")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_role("heading", name="Wolves")).to_be_visible()
    saved_at = page.url
    page.go_back()
    expect_price(page, 65)
    page.get_by_role("button", name="Save").click()
    expect(page).to_have_url(saved_at)


def test_a_slow_answer_leaves_no_old_price_in_sight(page):
    held = []
    page.route(re.compile(r"race=mutant.*kit=light"), lambda route: held.append(route))
    with page.expect_request(re.compile("race=mutant")):
        page.select_option("[name=race]", "mutant")
    expect_no_price(page)
    expect(page).to_have_url(re.compile("race=mutant"))
    page.select_option("[name=kit]", "suit")
    expect_price(page, 120)


@pytest.mark.parametrize(
    "trouble",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=503, body="Busy"),
        lambda route: route.fulfill(content_type="text/html", body="<p>Join our Wi-Fi</p>"),
    ],
)
def test_with_no_answer_it_says_so_and_then_catches_up_by_itself(page, trouble):
    page.route(re.compile("race=mutant"), trouble)
    page.select_option("[name=race]", "mutant")
    expect(page.get_by_text("the price is not known")).to_be_in_viewport()
    expect_no_price(page)
    page.unroute_all()
    expect(page.locator("#cost")).to_be_visible(timeout=20_000)
    expect_price(page, 70)


def test_a_choice_made_before_the_script_came_is_worked_in(visit):
    page, held = visit("/", service_workers="block"), []
    page.route("**/calculator.js", lambda route: held.append(route))
    with page.expect_request("**/calculator.js"):
        page.goto("/calculator/", wait_until="commit")
    page.select_option("[name=race]", "mutant")
    expect(page.locator(".outdated")).to_be_visible()
    expect(page.locator("#cost")).to_be_hidden()
    held[0].continue_()
    expect_price(page, 70)


def test_an_unlisted_weapon_asks_for_its_dice(page):
    page.select_option("[name=weapon]", "dice")
    expect(page.locator("#price")).to_contain_text("No price yet: range")
    page.fill("[name=range]", "D12")
    page.fill("[name=power]", "5D12")
    expect(page.locator("#errors-squad")).to_contain_text("one to three")
    assert_within_reach(page)
    page.fill("[name=power]", "2D12")
    expect_price(page, 95)
    expect(page.locator("[aria-invalid]")).to_have_count(0)


def test_without_javascript(visit):
    page = visit("/calculator/?kind=vehicle", java_script_enabled=False)
    page.select_option("[name=weapon1]", "storm")
    expect_no_price(page)
    page.get_by_role("button", name="Calculate").click()
    expect_price(page, 270)
    assert "csrf" not in page.url
    page.select_option("[name=weapon2]", "storm")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#formula-price")).to_have_text("350")


def test_back_from_the_card_keeps_the_design_in_the_address(page):
    page.locator("#calculator a[href^='#']").last.click()
    page.select_option("[name=race]", "mutant")
    expect(page).to_have_url(re.compile("race=mutant.*#"))
    page.go_back()
    expect(page).to_have_url(re.compile("race=mutant[^#]*$"))


def test_an_unusual_price_is_remarked_beside_save_and_on_the_saved_card(page):
    page.goto("/packs/new-card/?edition=2005&name=Titans")
    trooper = {"rank": 5, "speed": 4, "range": "D20", "power": "3D20", "melee": 5, "armor": 8}
    for n in range(6):
        for column, figure in trooper.items():
            page.locator(f"[name=troopers-{n}-{column}]").fill(str(figure))
    expect(page.locator(".price-doubt")).to_be_hidden()
    page.locator("[name=cost]").fill("5")
    expect(page.locator(".price-doubt")).to_be_in_viewport()
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/2005/*/")
    expect(page.get_by_text("far cheaper than any of these")).to_be_visible()
