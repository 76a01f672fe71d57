from playwright.sync_api import expect

from tests.steps import assert_usable, build, expect_total, open_entry, press


def test_a_card_is_entered_on_a_phone_and_swapped_in(visit):
    page = visit(width=360)
    build(page, "Polaris Empire", "Tribunators")
    press(page, "Done", role="link")
    open_entry(page, "Tribunators")
    press(page, "Enter my card's figures", role="link")
    page.get_by_label("Cost").fill("125")
    page.get_by_label("Range").first.fill("2к6")
    expect(page.locator("#preview .card")).to_contain_text("2D6")
    expect(page.locator("#preview .card-cost")).to_contain_text("125")
    page.get_by_role("button", name="Copy down").first.click()
    expect(page.get_by_label("Range").last).to_have_value("2к6")
    assert_usable(page)
    press(page, "Save")
    assert_usable(page)
    press(page, "Swap in this card")
    expect_total(page, 125)


def test_a_list_from_a_chat_is_imported(visit):
    page = visit("/import/", width=360)
    assert_usable(page)
    page.get_by_label("Paste a list").fill("Пираты, Найтсталкеры, Раптор x2")
    press(page, "Preview")
    page.get_by_label("Пираты").select_option(value="tortuga-pirates")
    assert_usable(page)
    press(page, "Import")
    expect_total(page, 250)
