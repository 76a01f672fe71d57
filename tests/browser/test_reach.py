"""On a small phone, in Russian and with the fullest data, a finger reaches every control."""

import json
import re
from urllib.parse import urlsplit
from uuid import UUID

import pytest
from django.urls import URLResolver, get_resolver, resolve
from playwright.sync_api import expect

from rules.editions import EDITIONS
from tests.every_page import VISITS
from tests.fullest import wide
from tests.fullest_editions import army_file, fullest_cards, pack_file
from tests.fullest_site import FullestSite
from tests.reach import assert_within_reach

CHECKED_IN_BATTLE_TESTS = {"battle", "battle-log"}
PARTS_FOR_SCRIPTS = {"army-cards", "edition-cards"}
# The admin is Django's own. The rest are files, pictures of a PDF, redirects and an error.
NOT_PAGES = re.compile(
    r"^admin/|\.[^/]+$|^healthz$|/print/preview/$|^(catalogue|rules|language|too-large)/$"
)


@pytest.fixture(scope="module")
def site(own_site):
    return own_site


@pytest.fixture(scope="module")
def fullest(site):
    return FullestSite(site)


@pytest.fixture(scope="module")
def phones(browser, site, fullest):
    """A page for each person."""
    pages = {}
    for who, person in fullest.people.items():
        context = browser.new_context(base_url=site.url, locale="ru", service_workers="block")
        context.add_cookies(person.cookies_for(site.url))
        pages[who] = context.new_page()
        # A PDF's preview is slow to make, and fills a box of a fixed size that has no controls.
        network = context.new_cdp_session(pages[who])
        network.send("Network.enable")
        network.send("Network.setBlockedURLs", {"urls": ["*/print/preview/*"]})
    yield pages
    for page in pages.values():
        page.context.close()


def open_page(page, path, status=200):
    answer = page.goto(path)
    assert (answer.status, urlsplit(page.url).path) == (status, urlsplit(path).path)


def assert_all_within_reach(page, selector="body"):
    """As it is first shown, and then unfolded. The menu is meant to cover the page."""
    assert_within_reach(page, selector)
    folded = page.locator(f"{selector} details:not([open], .menu)")
    if folded.evaluate_all("found => found.map((details) => (details.open = true)).length"):
        assert_within_reach(page, selector)


def assert_sheet_within_reach(page, sheet):
    assert_all_within_reach(page, sheet)
    assert_within_reach(page, "#status")


@pytest.mark.parametrize(("who", "address", "edition"), VISITS)
def test_a_page(phones, fullest, who, address, edition):
    open_page(phones[who], fullest.path(address, edition))
    assert_all_within_reach(phones[who])


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_builders_sheets(phones, fullest, edition):
    page, army = phones["owner"], fullest.path("{army}", edition)
    entries = [card.id for card in fullest_cards(edition)]
    entries += ["plates"] * EDITIONS[edition].has_plates
    for entry in entries:
        open_page(page, f"{army}?sheet=entry&select={entry}")
        expect(page.locator(f"#card-{entry}")).to_be_visible()
        assert_sheet_within_reach(page, "#entry")
    for query in ("&q=" + wide("nothing"), ""):
        open_page(page, f"{army}?sheet=picker{query}")
        assert_sheet_within_reach(page, "#picker")
    page.locator("#offers .open-entry", has_text=wide("vehicle")).click()
    expect(page.locator("#take")).to_be_visible()
    assert_sheet_within_reach(page, "#entry")


def test_my_armies_with_a_notice(phones):
    open_page(page := phones["owner"], "/armies/")
    page.locator("[id^=copy-]").first.click()
    expect(page.locator(".notices")).to_be_visible()
    assert_within_reach(page)


@pytest.mark.parametrize(
    "address", ["/account/sign-in/", "/account/sign-up/", "/import/", "/packs/new-card/"]
)
def test_a_form_with_errors(phones, address):
    open_page(page := phones["stranger"], address)
    with page.expect_navigation():
        page.locator("main form[method=post]").first.evaluate("(form) => form.submit()")
    expect(
        page.locator(".error, .field-error, .errorlist").filter(visible=True).first
    ).to_be_visible()
    assert_all_within_reach(page)


def test_the_menu(phones):
    open_page(page := phones["owner"], "/")
    page.locator(".menu summary").click()
    assert_within_reach(page, ".masthead")


@pytest.mark.parametrize(
    ("address", "status"), [("/nowhere/", 404), ("/odds/2005/shot/?attacker={vehicle}", 422)]
)
def test_an_error_page(phones, fullest, address, status):
    open_page(page := phones["owner"], fullest.path(address), status)
    assert_all_within_reach(page)


TYPED_LIST = f"{wide('title')}\nТрибунаторы x2 999\n2 клоны\n{wide('unknown')} 85\n3 Раптор"
TWO_LISTS = f"Название: {wide('one')}\nПолярис 500\nРаптор\n\nПротекторат 500\nВаран\nИтого 99"
FILES = {
    "typed": TYPED_LIST,
    "two lists": TWO_LISTS,
    "two lists in doubt": f"{TWO_LISTS}\nСписок 3: Раптор х40, без локуста",
    "pack": json.dumps(pack_file()),
    **{edition: json.dumps(army_file(edition)) for edition in EDITIONS},
}


def preview(page, path, content):
    open_page(page, path)
    file = {"name": wide("file"), "mimeType": "text/plain", "buffer": content}
    page.locator("[name=file]").set_input_files(file)
    with page.expect_navigation():
        page.locator("main .primary").click()
    expect(page.locator("[name=confirm]")).to_be_visible()


@pytest.mark.parametrize("file", FILES)
def test_an_imports_preview(phones, file):
    preview(phones["owner"], "/import/", FILES[file].encode())
    assert_all_within_reach(phones["owner"])


def test_the_preview_of_everything(phones, fullest):
    preview(phones["member"], "/import/", fullest.owner.get("/everything.json").content)
    assert_all_within_reach(phones["member"])


def test_the_preview_of_a_pasted_list(phones, fullest):
    preview(phones["owner"], fullest.path("{entrant}paste/1/"), TYPED_LIST.encode())
    assert_all_within_reach(phones["owner"])


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<button>A</button><p style="position: fixed; inset: 0"></p>', "is under <p"),
        ('<p style="overflow: hidden; height: 2em"><br><br><br><button>A</button></p>', "is under"),
        ('<button style="width: 400px">A</button>', "too wide: <button"),
        (f'<button>A</button><p style="overflow: auto">{wide("word")}</p>', "too wide: <p"),
        (f"<button>A</button>{wide('word')}", "the page scrolls sideways"),
    ],
    ids=["covered", "cut off", "wide", "wide in a sheet", "long word"],
)
def test_the_check_can_fail(browser, html, fault):
    with browser.new_page() as page:
        page.set_content(f"<!DOCTYPE html>{html}")
        with pytest.raises(AssertionError, match=fault):
            assert_within_reach(page)


def routes_of(patterns, above=""):
    for each in patterns:
        route = above + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes_of(each.url_patterns, route)
        elif each.name not in CHECKED_IN_BATTLE_TESTS | PARTS_FOR_SCRIPTS and not NOT_PAGES.search(
            route
        ):
            yield route


def test_every_page_is_visited(fullest):
    def only_takes_posts(route):
        path = re.sub(r"<.*?>", "1", re.sub(r"<uuid:\w+>", str(UUID(int=1)), route))
        return fullest.owner.get(f"/{path}").status == 405

    paths = (urlsplit(fullest.path(address, edition)).path for _who, address, edition in VISITS)
    others = set(routes_of(get_resolver().url_patterns)) - {resolve(x).route for x in paths}
    assert [route for route in sorted(others) if not only_takes_posts(route)] == []
