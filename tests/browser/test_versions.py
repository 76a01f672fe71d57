"""A club's version, from the editor to a co-editor's change, on a small phone."""

from playwright.sync_api import expect

from rules import limits
from tests.steps import build, open_entry, press

WIDEST = "Ш" * limits.NAME


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_co_editors_change_reaches_the_owners_army(visit):
    page = visit(width=360)
    build(page, "Polaris Empire", "Tribunators")
    press(page, "Done", role="link")
    army = page.url.partition("?")[0]
    open_entry(page, "Tribunators")
    press(page, "Enter my card's figures", role="link")
    page.get_by_label("Cost").fill("125")
    press(page, "Save")
    page.wait_for_url("**/packs/*/2005/*/")
    card = page.url
    page.locator("a.back").click()
    page.get_by_label("Pack name").fill(WIDEST)
    press(page, "Rename")
    press(page, "Invite co-editors")

    friend = visit(page.get_by_label("Co-editors' link").input_value(), width=360)
    press(friend, "Become a co-editor")
    expect(friend.get_by_role("button", name="Stop co-editing")).to_be_visible()
    friend.goto(f"{card}edit/")
    friend.get_by_label("Cost").fill("130")
    press(friend, "Save")
    friend.wait_for_url(card)

    page.goto(army)
    press(page, "Update the cards")
    expect(page.locator("data#total")).to_have_attribute("value", "130")
    expect(page.locator("#entries .badge")).to_contain_text("Version: ШШШ")
    for address in (army, f"{army}print/", card, "/catalogue/2005/"):
        page.goto(address)
        assert fits(page), address
