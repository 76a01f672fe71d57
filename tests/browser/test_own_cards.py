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
    page.wait_for_url("**/packs/*/2005/*/")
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


def test_a_club_list_is_pasted_added_to_printed_and_shared_in_russian(visit):
    page = visit("/import/", locale="ru")
    page.get_by_label("Вставьте список").fill(
        "Протекторат 700, скидка на технику 30%\n"
        "Спецназ Фелиции(Л), КП(Т), ополчение Велиана(Т), Стервятники, Варан"
    )
    page.locator("main .primary").click()
    page.locator("[name=confirm]").click()
    page.wait_for_url("**/armies/*/")
    expect_total(page, 620)
    expect(page.locator("#score .verdict")).not_to_have_class("verdict error")
    page.locator("#open-picker").click()
    press(page, "Добавить Ополчение планеты Гелион")
    expect_total(page, 660)
    page.locator("#close-picker").click()
    assert page.request.get(f"{page.url}print.pdf").body().startswith(b"%PDF")
    page.locator("#share").click()
    friend = visit(page.locator("#share-link").input_value(), locale="ru")
    expect_total(friend, 660)
    assert_usable(friend)


def test_an_unrecorded_unit_is_added_from_the_search_and_from_the_preview(visit):
    page = visit("/import/", width=360)
    page.get_by_label("Paste a list").fill("Наёмники, 2025\nМутанты 45, Громилы 85")
    press(page, "Preview")
    page.get_by_label("Squad").check()
    expect_total(page, 135)
    press(page, "Use mine")
    expect_total(page, 130)
    assert_usable(page)
    press(page, "Import")
    press(page, "Units", role="link")
    page.get_by_role("searchbox").fill("Скорпион")
    page.get_by_label("Vehicle", exact=True).check()
    page.get_by_label("Cost").fill("300")
    assert_usable(page)
    page.locator("#by-price").get_by_role("button").dblclick()
    expect_total(page, 430)
    page.reload()
    expect_total(page, 430)


def test_a_change_of_edition_keeps_what_is_typed(visit):
    page = visit("/packs/new-card/?edition=2005", width=360)
    page.get_by_label("Name", exact=True).fill("Watch")
    page.get_by_label("Cost").fill("30")
    for edition in ("2002", "2025"):
        page.get_by_role("button", name=edition).click()
        page.wait_for_url(f"**/?edition={edition}")
    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Watch")
    expect(page.get_by_label("Cost")).to_have_value("30")
    page.goto("/packs/new-card/?edition=2005")
    expect(page.get_by_label("Cost")).to_have_value("")
    page.get_by_role("button", name="2025").click()
    expect(page.get_by_label("Cost")).to_have_value("30")


def test_a_restored_draft_saves_the_cost_that_it_shows(visit):
    page = visit("/packs/new-card/?price_only=1&name=Watch")
    page.get_by_label("Cost").fill("30")
    press(page, "Save")
    page.wait_for_url("**/packs/*/20*/*/")
    editor = f"{page.url}edit/?price_only=1"
    page.goto(editor)
    page.get_by_label("Army rank").fill("2")
    other = page.context.new_page()
    other.goto(f"{editor}&elsewhere")
    other.get_by_label("Cost").fill("45")
    press(other, "Save")
    other.wait_for_url("**/packs/*/20*/*/")

    held = []
    page.route(
        editor,
        lambda r: held.append(r) if not held and r.request.method == "POST" else r.continue_(),
    )
    page.reload()
    expect(page.locator("#draft")).to_be_visible()
    page.get_by_label("Army rank").fill("3")  # before the server has answered
    page.get_by_label("Name", exact=True).focus()
    held[0].continue_()
    expect(page.get_by_label("Cost")).to_have_value("45")
    expect(page.get_by_label("Army rank")).to_have_value("3")
    press(page, "Save")
    page.wait_for_url("**/packs/*/20*/*/")
    expect(page.locator(".card-cost")).to_contain_text("45")
