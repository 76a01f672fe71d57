from playwright.sync_api import expect

from tests.steps import assert_usable, press, settle


def answer_the_rest(page):
    settle(page)
    while page.locator("#order").count():
        page.locator("#go-on").click()
        settle(page)


def test_mission_4_is_finished_by_following_the_hints_in_russian(visit):
    page = visit(locale="ru")
    press(page, "Первая игра", role="link")
    assert_usable(page)
    page.locator("main .primary").click()
    hint = page.locator("#hint")
    expect(hint).to_contain_text("Расставьте")
    expect(page.locator("#show-b")).to_be_checked()  # the side that the hint names
    for _unit in range(4):
        page.locator(".tiles li:has([aria-checked=false]) a").locator("visible=true").first.click()
        card = page.locator(".live:target")
        card.get_by_role("button", name="Движение").click()
        answer_the_rest(page)  # a squad is asked who moves
        expect(hint).to_contain_text("«Выстрел»")
        card.get_by_role("button", name="Выстрел").click()
        press(page, "Бросить")
        answer_the_rest(page)  # a blast
        expect(hint).to_contain_text("Уберите")
        card.get_by_role("button", name="Закончить ход").click()
        settle(page)
        if "Следующий тур" in hint.inner_text():  # a unit may have fallen before its turn
            break
    for _round in range(8):
        page.wait_for_timeout(320)
        press(page, "Следующий тур")
        settle(page)
    page.get_by_label("В 30 см от склада").check()
    settle(page)
    press(page, "Готово")
    expect(page.locator("#result")).to_be_visible()
