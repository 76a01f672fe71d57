"""What a player does in a browser."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=10_000)


def press(page, name, role="button"):
    """Waits for the scripts of this page and the next. Until they arrive, forms post plainly."""
    control = page.get_by_role(role, name=name, exact=True)
    control.wait_for()
    page.wait_for_load_state("domcontentloaded")
    control.click()
    page.wait_for_load_state("domcontentloaded")


def expect_total(page, value):
    expect(page.locator("#total")).to_have_attribute("value", str(value))


def build(page, faction, *units):
    press(page, f"Start {faction} army")
    for unit in units:
        press(page, f"Add {unit}")
    expect(page.locator("#entries .open-entry")).to_have_count(len(units))


def settle(page):
    """Waits until the outbox has nothing left to send."""
    page.evaluate(
        "async () => { while (!outbox.isIdle()) await new Promise((go) => setTimeout(go, 20)); }"
    )


def double_tap(button, gap=150):
    """Twice on one spot, whatever is there the second time."""
    button.scroll_into_view_if_needed()
    box, page = button.bounding_box(), button.page
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(gap)


def stored_army(page):
    settle(page)
    return page.request.get(f"{page.url.partition('?')[0]}roster.json").json()


def meet(open_page, edition, ours, theirs, width=1280):
    """Two phones in one battle, with the first to play."""
    phones = []
    for faction, units in (("Polaris Empire", ours), ("Trade Protectorate", theirs)):
        phones.append(open_page(f"/?edition={edition}", width=width))
        build(phones[-1], faction, *units)
    one, two = phones
    press(one, "Start battle")
    expect(one.locator("#round")).to_have_attribute("value", "1")
    one.get_by_text("Add the opponent").click()
    two.goto(urlsplit(one.get_by_label("Link to join").input_value()).path)
    press(two, "Trade Protectorate")
    expect(one.locator("#tab-b")).to_be_visible()
    one.get_by_text("Rules, turn and score").click()
    one.locator("#turn-a").click()
    expect(one.locator("#turn-a")).to_have_attribute("aria-pressed", "true")
    return one, two


def is_shown(element):
    """Waits for it first, since a row that a loading page has yet to reach is not a folded one."""
    element.wait_for(state="attached")
    return element.is_visible()


def open_unit(page, unit):
    """On a phone, by its side's tab and its tile."""
    card = page.locator(f'article[aria-label="{unit}"]')
    if is_shown(card):
        return
    close_card(page)
    key = card.get_attribute("id").removeprefix("unit-")
    for tab in page.locator(f"#show-{key[0]}").all():
        tab.check()
    page.locator(f"#tile-{key} a").click()


def close_card(page):
    for close in page.locator(".live:target .close-card").all():
        close.click()


def order(page, unit, name):
    open_unit(page, unit)
    page.get_by_role("article", name=unit, exact=True).get_by_role("button", name=name).click()


def open_entry(page, label):
    link = page.locator("#entries a", has_text=label).first
    if not is_shown(link):
        link.locator("xpath=ancestor::details/summary").click()
    link.click()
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


def fill_in_sign_up(page, name):
    page.get_by_label("Username").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill("correct horse 42")
