"""What a player does in a browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=10_000)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def expect_total(page, value):
    expect(page.locator("#total")).to_have_attribute("value", str(value))


def build(page, faction, *units):
    press(page, f"Start {faction} army")
    for unit in units:
        press(page, f"Add {unit}")
    expect(page.locator("#entries > li")).to_have_count(len(units))


def open_entry(page, label):
    page.locator("#entries a", has_text=label).first.click()
    expect(page.locator("#entry .card-name")).to_contain_text(label)


def share(page):
    press(page, "Share")
    return page.get_by_role("textbox", name="Share link").input_value()


def assert_usable(page):
    """Nothing spills sideways, and axe-core finds nothing serious."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    serious = [
        (found["id"], [node["html"][:200] for node in found["nodes"][:3]])
        for found in Axe().run(page).response["violations"]
        if found["impact"] in ("serious", "critical")
    ]
    assert serious == [], page.url
