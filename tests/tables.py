"""Battles of ten units a side, on small phones in Russian."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from armybuilder.formats import roster_json
from rules.evaluation import evaluate
from tests.helpers import army
from tests.steps import close_card, press, settle

_PLATES = (None, {"plates": 6})
_MACHINES_2002 = [*["robotech-1"] * 3, "mortar", "sample-fixed-gun", _PLATES]
_UNITS = {
    "2002": (
        [*["light-assault-clone-infantry", "sample-polaris-heavy-squad"] * 2, *_MACHINES_2002],
        [
            *["sample-protectorate-light-squad", "sample-protectorate-heavy-squad"] * 2,
            *_MACHINES_2002,
        ],
    ),
    "2005": (
        [
            *["light-assault-clone-infantry"] * 2,
            *("heavy-assault-troopers", "tribunators", "security-clone-infantry"),
            *("demolisher", "locust", "thunder", "helix", "mortar"),
        ],
        [
            *["velian-heavy-assault-infantry"] * 2,
            *("assault-special-forces", "light-cyber-infantry", "velian-militia"),
            *("werewolf", "t-rex", "gryphon", "salamander", "mortar"),
        ],
    ),
    "2025": (  # 698 points each
        [
            *["line-clone-infantry"] * 2,
            *("heavy-clone-infantry", "shidu-special-forces", "light-assault-clone-infantry"),
            *("lady-agatha", "raptor", "anqui", "mortar", "mortar"),
        ],
        [
            *["helion-militia"] * 3,
            *("felician-guard", "velian-militia", "young-shoots-natives"),
            *("elveret", "salamander", "bronekhod", "mortar"),
        ],
    ),
}


def ten_a_side(edition):
    ours, theirs = _UNITS[edition]
    return (
        army(*ours, edition=edition, name="Третий легион Поляриса"),
        army(*theirs, edition=edition, faction="protectorate", name="Ополчение Гелиона"),
    )


def file_of(listed):
    return roster_json.write(evaluate(listed))


def phone_with(open_page, listed):
    page = open_page("/import/", locale="ru")
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator("[name=text]").fill(json.dumps(file_of(listed)))
    page.locator("main button.primary").click()
    press(page, "Импортировать")
    page.locator("#total").wait_for()
    return page


def face_off(open_page, armies):
    """Two phones in one battle, with the first to play."""
    one, two = (phone_with(open_page, listed) for listed in armies)
    press(one, "В бой")
    two.goto(urlsplit(one.locator("#invite-link").input_value()).path)
    with two.expect_navigation():
        two.locator("button[name=army]").click()
    expect(one.locator("#tab-b")).to_be_visible()
    tap(one, "turn-a")
    expect(two.locator("#tab-a")).to_contain_class("turn")
    return one, two


def mark(page, *controls):
    """Taps each by its id, wherever it is, and waits for nothing."""
    for control in controls:
        page.locator(f'[id="{control}"]').dispatch_event("click")


def tap(page, control):
    """And waits for the answer."""
    mark(page, control)
    settle(page)


def show_card(page, unit):
    close_card(page)
    page.locator(f"#show-{unit[0]}").check()
    page.locator(f"#tile-{unit} a").click()


def choose(page, name, value):
    page.locator(f'#order [name="{name}"][value="{value}"]').check()
    settle(page)


def roll(page, *faces):
    """Enters real dice, one by one."""
    for face in faces:
        tap(page, f"face-{face}")
