from playwright.sync_api import expect

from tests.steps import another_tab, assert_usable, build, expect_total, open_entry, press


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
    for _ in range(2):
        page.go_back()
        expect(page.get_by_label("Name", exact=True)).to_have_value("Watch")
    expect(page.get_by_label("Cost")).to_have_value("30")


def test_another_edition_opens_the_same_draft(visit):
    page = visit("/packs/new-card/?edition=2025&kind=vehicle", width=360)
    page.get_by_label("Name", exact=True).first.fill("Watch")
    page.locator("[name=speed-0-from]").fill("7")
    page.goto("/packs/new-card/?edition=2005")
    expect(page.locator("#draft")).to_be_visible()
    expect(page.locator("[name=speed-0-from]")).to_be_attached()
    expect(page.locator("[name=troopers-0-armor]")).to_be_visible()
    page.get_by_label("Cost").fill("30")
    press(page, "Vehicle")
    expect(page.locator("[name=speed-0-from]")).to_be_visible()
    for name, value in {"name": "Watch", "cost": "30", "speed-0-from": "7"}.items():
        expect(page.locator(f"[name={name}]")).to_have_value(value)


def test_two_tabs_that_share_a_draft_save_two_cards(visit):
    one = visit("/packs/new-card/?edition=2005&kind=gun&price_only=1")
    one.get_by_label("Name", exact=True).fill("First")
    press(one, "Save")
    expect(one.locator("[data-refusal]")).to_be_visible()
    two = another_tab(one)
    expect(two.get_by_label("Name", exact=True)).to_have_value("First")
    two.get_by_label("Name", exact=True).fill("Second")
    for page in (two, one):
        page.get_by_label("Cost").fill("30")
        press(page, "Save")
        page.wait_for_url("**/packs/*/2005/*/")
    two.reload()
    expect(two.locator(".card-name")).to_contain_text("Second")
    expect(one.locator(".card-name")).to_contain_text("First")


def test_what_is_typed_while_an_edition_loads_is_kept(phone):
    page = phone("/packs/new-card/?edition=2005")
    page.get_by_label("Name", exact=True).fill("Watch")
    page.signal.lag = 0.7
    # Playwright would wait for the next page before it typed.
    page.evaluate("""() => {
        document.querySelector("[formaction*='2025']").click();
        const { cost } = document.getElementById("editor").elements;
        setTimeout(() => {
            cost.value = "30";
            cost.dispatchEvent(new Event("input", { bubbles: true }));
        }, 200);
    }""")
    page.wait_for_url("**/?edition=2025")
    expect(page.get_by_label("Cost")).to_have_value("30")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Watch")


def test_import_on_the_heels_of_a_choice_removes_nothing(phone):
    page = phone("/import/")
    for name in ("First", "Second"):
        page.goto("/import/")
        page.get_by_label("Paste a list").fill(f"Row,Name,Cost,Price only\nGun,{name},10,yes")
        press(page, "Preview")
        if name == "First":
            press(page, "Import")
            page.wait_for_url("**/packs/*/")
    page.get_by_label("Replace a pack").click()
    expect(page.get_by_text("Will be removed")).to_be_visible()
    assert_usable(page)
    page.signal.lag = 0.7
    page.evaluate("""() => {
        document.querySelector("[value=add]").click();
        setTimeout(() => document.querySelector("[name=confirm]").click(), 200);
    }""")
    expect(page.get_by_text("Not imported")).to_be_visible()
    page.signal.lag = 0
    press(page, "Import")
    page.wait_for_url("**/packs/*/")
    expect(page.locator("main")).to_contain_text("First")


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
