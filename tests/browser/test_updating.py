"""The offer of corrected cards, under an impatient finger and a poor signal."""

import json

import pytest
from playwright.sync_api import expect

from armybuilder.formats import roster_json
from rules.evaluation import evaluate
from tests.helpers import army, first_revision
from tests.steps import expect_total, press, settle


@pytest.fixture
def page(visit):
    cards = map(first_revision, ("line-clone-infantry", "helix", "raptor", "hunter"))
    document = roster_json.write(evaluate(army(*cards, edition="2025")))
    page = visit("/import/", width=360)
    page.locator("[name=text]").fill(json.dumps(document))
    page.locator("main button.primary").click()
    press(page, "Import")
    expect_total(page, 660)
    return page


def test_a_late_second_tap_does_not_reach_the_list_that_moves_up(page):
    box = page.locator(".update button").bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate("document.body.addEventListener('click', () => (window.taps ??= []).push(1))")
    page.mouse.click(*spot)
    page.locator(".update").wait_for(state="detached")
    page.wait_for_timeout(350)
    page.mouse.click(*spot)
    assert page.evaluate("window.taps.length") == 1


def test_an_update_that_waited_and_no_longer_fits_says_so(page):
    page.context.set_offline(True)
    press(page, "Remove Hunter")
    press(page, "Update the cards")
    expect(page.locator("#saving")).to_contain_class("offline")
    page.context.set_offline(False)
    expect_total(page, 460)
    settle(page)
    expect(page.locator("#failure")).to_contain_text("See what the update does now")
