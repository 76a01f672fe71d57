"""Comparing two armies on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.fullest import wide
from tests.fullest_site import Visitor
from tests.helpers import roster_document
from tests.reach import PHONES

PLACES = """() => [...document.querySelectorAll("#comparison :is(input, select)")]
  .map((field) => field.getBoundingClientRect().top)"""
IS_WHOLE = "(box) => box.scrollHeight <= box.clientHeight"


@pytest.fixture(scope="module")
def armies(site):
    """The owner's cookies, and the key and share link of each army."""
    owner, keys, links = Visitor(site), {}, {}
    documents = {
        "small": roster_document(name="Small"),
        "large": roster_document(name=wide("large"), entries=[{"unit": "tribunators"}] * 12),
        "older": roster_document(edition="2002", entries=[]),
    }
    for name, document in documents.items():
        army = owner.import_file(document)
        owner.submit(f"{army}share/")
        keys[name], links[name] = army.split("/")[2], owner.link(f"{army}share/", "#share-link")
    return owner.cookies_for(site.url), keys, links


def on_a_phone(visit, cookies, query="", locale="en"):
    page = visit(locale=locale, service_workers="block")
    page.context.add_cookies(cookies)
    page.set_viewport_size(dict(zip(("width", "height"), PHONES[0], strict=True)))
    page.goto(f"/compare/?{query}")
    page.evaluate("document.fonts.ready")
    return page


@pytest.mark.parametrize(
    ("other", "words", "total"),
    [("small", "A fair match. The gap: 0", "140"), ("large", "Not a fair match.", "1680")],
)
def test_the_verdict_comes_first_with_both_totals(visit, armies, other, words, total):
    cookies, keys, links = armies
    page = on_a_phone(visit, cookies, f"my-a={keys['small']}&b={links[other]}")
    verdict = page.locator("h1 + #verdict")
    expect(verdict).to_contain_text(words)
    expect(verdict.locator("dd")).to_have_text(["140 points", f"{total} points"])
    expect(verdict).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_no_field_moves_or_loses_focus(visit, armies, locale):
    cookies, keys, links = armies
    page = on_a_phone(visit, cookies, locale=locale)
    steps = [
        ("my-a", keys["large"], False),
        ("b", "mistyped", False),
        ("b", links["small"], True),
        ("id_distance", "", False),
        ("id_distance", "8", True),
        ("my-b", keys["older"], False),
        ("my-b", keys["large"], True),
        ("a", "00000000-0000-0000-0000-000000000000", False),
    ]
    for name, value, has_tables in steps:
        field = page.locator(f"#{name}")
        field.evaluate("(field) => (field.scrollIntoView({ block: 'start' }), field.focus())")
        before = page.evaluate(PLACES)
        page.locator("h1").evaluate("(heading) => (heading.title = 'until the answer')")
        (field.select_option if name.startswith("my-") else field.fill)(value)
        expect(page.locator("h1[title]")).to_have_count(0)
        assert page.locator(".threats").first.is_visible() == has_tables, value
        assert page.evaluate(PLACES) == before, value
        assert page.locator("#verdict").evaluate(IS_WHOLE), value
        expect(field).to_be_focused()
        expect(field).to_have_value(value)


def test_a_late_answer_does_not_undo_a_choice(visit, armies):
    cookies, keys, links = armies
    page = on_a_phone(visit, cookies)
    page.evaluate(
        """(key) => addEventListener("htmx:beforeSwap", () => {
          const select = document.getElementById("my-a");
          select.value = key;
          select.dispatchEvent(new Event("input", { bubbles: true }));
        }, { once: true })""",
        keys["small"],
    )
    page.locator("#a").fill(links["large"])
    expect(page.locator("#side-a h2")).to_have_text("Small")
    expect(page.locator("#a")).to_have_value("")
