"""Quick fingers, slow answers and the Back button."""

import json

import pytest
from playwright.sync_api import expect

from tests.steps import build, expect_total, press


def hold(page, pattern, containing=""):
    """Keeps requests back until the function that it returns is called."""
    held, released = [], []

    def intercept(route):
        if released or containing not in (route.request.post_data or ""):
            route.continue_()
        else:
            held.append(route)

    def release():
        released.append(True)
        for route in held:
            route.continue_()

    page.route(pattern, intercept)
    return release


def test_row_buttons_take_turns_and_spare_what_is_typed(visit):
    page = visit("/packs/new-card/")
    armor = page.get_by_label("Armor")
    for row in range(6):
        armor.nth(row).fill(str(row + 1))
    release = hold(page, "**/new-card/", "do=remove")
    page.get_by_role("button", name="Remove Trooper 1").dblclick()
    press(page, "Remove Trooper 3")
    for _ in range(5):
        press(page, "Trooper")
    page.get_by_label("Name", exact=True).fill("Patrol")
    armor.nth(3).fill("9")
    release()
    expect(armor).to_have_count(9)
    assert [field.input_value() for field in armor.all()] == list("295666666")
    expect(armor.nth(1)).to_be_focused()
    expect(page.locator("#preview .card")).to_contain_text("Patrol")


@pytest.mark.parametrize("leave", ["reload", "go_back"])
def test_text_typed_just_before_leaving_is_kept(visit, leave):
    page = visit(width=1280)
    build(page, "Polaris Empire", "Tribunators")
    url = page.url
    page.get_by_label("Army name").fill("Night watch")
    getattr(page, leave)()
    if leave == "reload":
        expect(page).to_have_title("Night watch · Bronepekhota")
    for _ in range(50):
        if name := page.request.get(f"{url}roster.json").json()["name"]:
            break
        page.wait_for_timeout(100)
    assert name == "Night watch"


def test_the_verdict_leads_from_the_catalogue_to_the_problems(visit):
    page = visit()
    build(page, "Polaris Empire", *["Raptor"] * 12)
    press(page, "Done", role="link")
    page.evaluate("scrollTo(0, 0)")
    press(page, "Units", role="link")
    page.locator(".to-problems").click()
    page.wait_for_timeout(300)
    expect(page.locator("#problems")).to_be_in_viewport()
    expect(page.locator("#picker")).to_be_hidden()


def test_a_double_tap_takes_a_unit_once(visit):
    page = visit()
    build(page, "Polaris Empire", "Tribunators")
    page.locator("#offers .open-entry", has_text="Raptor").click()
    release = hold(page, "**/add/*")
    page.get_by_role("button", name="Take into the army").dblclick()
    release()
    expect_total(page, 200)
    page.wait_for_timeout(500)
    expect_total(page, 200)


def test_the_verdict_waits_for_answers_and_back_works(visit):
    page = visit("/import/")
    page.get_by_label("Paste a list").fill("Пираты, Найтсталкеры, Раптор x2")
    press(page, "Preview")
    expect(page.get_by_label("Пираты")).to_be_visible()
    expect(page.locator("#total")).to_have_count(0)
    page.get_by_label("Пираты").select_option(value="tortuga-pirates")
    expect_total(page, 250)
    press(page, "Import")
    page.wait_for_url("**/armies/*/")
    page.go_back()
    expect(page.get_by_label("Paste a list")).to_be_visible()


def test_one_long_word_fits_a_phone(visit):
    def assert_fits():
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    page, word = visit("/import/", width=360), "Ж" * 120
    gun = {"rank": 1, "ammo": 1, "fire_rate": 1, "shot_cost": 1, "repair_cost": 1, "firing_crew": 1}
    card = {"id": "c", "edition": "2002", "kind": "gun", "faction": "f", "figures": gun}
    pack = {"format": "bronepekhota-pack", "version": 1, "name": word}
    pack["factions"] = [{"id": "f", "name": {"ru": word}}]
    pack["cards"] = [card | {"name": {"ru": "Пушка"}}]
    for text, link in [(json.dumps(pack), "Пушка"), ("2002\nПушка", "Print")]:
        page.goto("/import/")
        page.get_by_label("Paste a list").fill(text)
        for name, role in [("Preview", "button"), ("Import", "button"), (link, "link")]:
            with page.expect_navigation():
                page.get_by_role(role, name=name).first.click()
            assert_fits()
