"""The card editor, used before its script has arrived."""

import pytest
from playwright.sync_api import expect

from tests.steps import press

EDITOR = "Make a copy"


@pytest.fixture
def page(visit):
    return visit("/catalogue/2005/tribunators/", service_workers="block")


def open_without_the_script(page):
    """Returns the script's requests, which wait until they are let through."""
    held = []
    page.route("**/editor.js", lambda route: held.append(route), times=1)
    page.get_by_role("link", name=EDITOR).click()
    return held


def leave_a_draft(page):
    card = page.url
    press(page, EDITOR, role="link")
    page.get_by_label("Cost").fill("111")
    page.get_by_label("Armor").first.fill("9")
    page.goto(card)


def expect_draft(page, editor, cost, troopers):
    page.goto(editor)
    expect(page.locator("#draft")).to_be_visible()
    expect(page.get_by_label("Armor")).to_have_count(troopers)
    expect(page.get_by_label("Cost")).to_have_value(cost)


@pytest.mark.parametrize("has_draft", [False, True])
def test_a_row_removed_early_is_in_the_draft(page, has_draft):
    if has_draft:
        leave_a_draft(page)
    open_without_the_script(page)
    page.get_by_label("Cost").fill("125")
    page.get_by_role("button", name="Remove Trooper 6").click()
    expect(page.get_by_label("Armor")).to_have_count(5)
    page.wait_for_load_state()
    expect(page.get_by_label("Cost")).to_have_value("125")
    page.get_by_label("Cost").fill("130")
    editor = page.url
    page.go_back()
    page.go_forward()
    expect(page.get_by_label("Armor")).to_have_count(5)
    expect_draft(page, editor, cost="130", troopers=5)


@pytest.mark.parametrize("has_draft", [False, True])
def test_a_figure_typed_early_joins_the_draft(page, has_draft):
    if has_draft:
        leave_a_draft(page)
    held = open_without_the_script(page)
    page.get_by_label("Cost").fill("125")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    page.wait_for_load_state()
    expect(page.get_by_label("Cost")).to_have_value("125")
    expect_draft(page, page.url, cost="125", troopers=6)
    assert (page.get_by_label("Armor").first.input_value() == "9") == has_draft
