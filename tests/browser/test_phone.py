"""The builder as a club player uses it on a phone."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.steps import assert_usable, build, expect_total, open_entry, press, share

TEN = ["Tribunators", "Heavy Clone Infantry", "Line Clone Infantry", "Locust", "Raptor", "Spider"]
TEN += ["Helix", "Thunder", "Mortar", "Twin Cannon"]


def test_the_list_starts_high_and_ten_units_fit_the_screen(visit):
    page = visit()
    build(page, "Polaris Empire", *TEN)
    press(page, "Done", role="link")
    box = page.locator("#entries").bounding_box()
    assert box["y"] <= 220
    assert box["y"] + box["height"] <= page.locator("#status").bounding_box()["y"]


def test_a_variant_takes_four_taps_and_sending_it_two(visit):
    page = visit()
    page.add_init_script("navigator.share = async (what) => { window.sent = what; }")
    build(page, "Polaris Empire", "Tribunators", "Raptor")
    original = page.url
    page.reload()

    press(page, "Save as a variant")
    expect(page.get_by_label("Army name")).to_have_value("Polaris Empire, variant 2")
    open_entry(page, "Raptor")
    page.get_by_label("Replace with…").select_option(label="Locust · +30")  # two taps
    expect_total(page, 230)

    page.keyboard.press("Escape")
    press(page, "Share")
    press(page, "Send")
    sent = page.evaluate("sent")
    assert sent["text"] == "Polaris Empire 500, 2005: Tribunators, Locust — 230"
    expect_total(visit(sent["url"]), 230)
    page.goto(original)
    expect_total(page, 200)


def test_a_photo_is_added_in_the_builder_and_seen_by_a_friend(visit):
    page = visit()
    build(page, "Polaris Empire", "Tribunators")
    press(page, "Done", role="link")
    open_entry(page, "Tribunators")
    Image.new("RGB", (800, 600), "red").save(photo := io.BytesIO(), "PNG")
    file = {"name": "a.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    page.get_by_label("Add a photo").set_input_files(file)
    expect(page.locator("#entry .card-photo")).to_be_visible()
    assert_usable(page)
    page.keyboard.press("Escape")
    picture = visit(share(page)).locator(".card-photo")
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 600)


def test_large_text_fits_a_small_phone(visit):
    page = visit(width=360)
    build(page, "Polaris Empire", "Tribunators", "Raptor", "Raptor")
    army = page.url
    page.context.add_cookies([{"name": "django_language", "value": "ru", "url": army}])
    pages = ["/", "/armies/", "/catalogue/2005/", "/catalogue/2005/raptor/", "/odds/2005/shot/"]
    for url in [*pages, "/packs/new-card/", "/import/", f"{army}share/", f"{army}print/", army]:
        page.goto(url)
        page.evaluate("document.documentElement.style.fontSize = '150%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url
    expect(page.locator("#open-picker")).to_be_in_viewport(ratio=1)
