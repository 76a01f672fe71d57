from playwright.sync_api import expect

from tests.steps import assert_usable, build, press, settle


def test_seven_players_with_a_drop_and_a_corrected_result(visit):
    host = visit("/tournaments/")
    host.get_by_label("Tournament name").fill("Winter Cup")
    press(host, "Create tournament")
    link = host.get_by_label("Link for players").input_value()
    player, screen = visit(), visit(link, width=1280)
    build(player, "Polaris Empire", "Tribunators")
    player.goto(link)
    player.get_by_label("Your nickname").fill("G")
    press(player, "Enter the tournament")
    press(player, "Hand in")
    expect(host.locator(".entrants")).to_contain_text("Legal")
    for name in "ABCDEF":
        host.get_by_label("Player name").fill(name)
        host.keyboard.press("Enter")

    for number, tables in enumerate([4, 3, 3], 1):
        press(host, "Pair next round")
        expect(host.get_by_role("heading", name=f"Round {number} / 3")).to_be_visible()
        expect(host.locator("#pairings tr")).to_have_count(tables)
        for game in host.locator("#pairings .winners").all():
            game.get_by_role("button").first.click()
        if number == 1:
            assert_usable(host)
            host.locator("#pairings .winners").first.get_by_role("button").nth(1).click()
            press(host, "Drop A")
        settle(host)

    places = host.locator("#standings tbody").inner_text()
    expect(screen.locator("#standings tbody")).to_have_text(places, use_inner_text=True)
    assert sum(map(int, host.locator("#standings td:nth-child(3)").all_inner_texts())) == 10
    expect(player.locator("#mine")).to_contain_text("Table")
    assert_usable(player)
