"""The card editor's Save, with two tabs, an impatient finger and a poor signal."""

import pytest
from playwright.sync_api import expect

from tests.steps import another_tab, press, reconnect, settle

NEW = "/packs/new-card/?edition=2005&kind=gun&price_only=1"
CARD = "**/packs/*/2005/*/"
TAP_AGAIN_ONCE_WARNED = """() => new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-refusal]")) return;
  observer.disconnect();
  document.getElementById("save").click();
}).observe(document.body, { childList: true, subtree: true })"""


def save(page, **fields):
    for name, value in fields.items():
        page.locator(f"#editor [name={name}]").fill(value)
    press(page, "Save")


@pytest.fixture
def one(phone):
    """The editor of a card that costs 30."""
    page = phone(NEW)
    save(page, name="Gun", cost="30")
    page.wait_for_url(CARD)
    page.goto(f"{page.url}edit/?price_only=1")
    return page


def expect_stored(page, cost):
    card = another_tab(page, page.url.split("edit/")[0])
    expect(card.locator(".card-cost")).to_contain_text(cost)


def test_typing_in_another_tab_leaves_a_waiting_save_alone(one):
    two = another_tab(one)
    one.signal.is_on = False
    save(one, cost="77")
    expect(two.locator("#saving")).to_contain_text("1")
    two.get_by_label("Name", exact=True).fill("Cannon")
    two.signal = one.signal
    reconnect(two)
    expect_stored(two, "77")
    expect(one.locator("#save[aria-busy]")).to_have_count(0)
    expect(two.get_by_label("Name", exact=True)).to_have_value("Cannon")


def test_two_new_cards_saved_without_a_signal_both_arrive(phone):
    one = phone(NEW)
    save(one, name="First", cost="10")
    one.wait_for_url(CARD)
    pack = one.url.split("2005/")[0]
    one.goto(NEW)
    two = another_tab(one)
    one.signal.is_on = False
    save(one, name="Second", cost="20")
    save(two, name="Third", cost="30")
    expect(two.locator("#saving")).to_have_text("offline, 2 waiting")
    one.signal.is_on = True
    listed = another_tab(one, pack)
    settle(listed)
    listed.reload()
    for name in ("First", "Second", "Third"):
        expect(listed.locator("main")).to_contain_text(name)


def test_a_double_tap_does_not_accept_a_warning(one):
    two = another_tab(one)
    save(two, cost="60")
    two.wait_for_url(CARD)
    one.get_by_label("Cost").fill("15")
    one.evaluate(TAP_AGAIN_ONCE_WARNED)
    press(one, "Save")
    expect(one.get_by_text("changed meanwhile")).to_be_visible()
    settle(one)
    expect_stored(one, "60")
    one.wait_for_timeout(800)
    press(one, "Save")
    one.wait_for_url(CARD)
    expect_stored(one, "15")


def test_a_figure_corrected_while_its_save_travels_is_saved(one):
    one.signal.lag = 2
    with one.expect_request(lambda request: "do=save" in (request.post_data or "")):
        save(one, cost="54")
    one.get_by_label("Cost").fill("45")
    one.signal.lag = 0
    one.wait_for_url(CARD)
    expect_stored(one, "45")
