"""A scripted battle of each edition, on two phones."""

from playwright.sync_api import expect

from tests.steps import assert_usable, build, meet, order, press, settle


def both_read(phones, text):
    for phone in phones:
        expect(phone.locator("#latest")).to_contain_text(text)


def test_a_2005_battle(visit):
    one, two = phones = meet(
        visit, "2005", ["Tribunators", "Locust"], ["Velian Militia", "Salamander"]
    )
    order(one, "Locust", "Shoot")
    one.get_by_role("radio", name="Salamander").check()
    one.get_by_role("radio", name="7 35 cm", exact=True).check()
    expect(one.locator("#forecasts")).to_contain_text("%")
    one.get_by_label("One at a time").check()
    assert_usable(one)
    press(one, "My dice")
    sheet = one.get_by_role("dialog")
    expect(sheet).to_contain_text("The app adds any modifier")
    sheet.get_by_role("button", name="9", exact=True).click()
    for die, face in ((1, "8"), (2, "15")):
        faces = sheet.get_by_role("group", name=f"Power: 2D20, die {die} of 2")
        faces.get_by_role("button", name=face, exact=True).click()
    expect(sheet).to_contain_text("Survival test")
    sheet.get_by_role("button", name="6", exact=True).click()
    both_read(phones, "hull 7 → 5")
    expect(sheet).to_contain_text("has fired")
    press(one, "Close")
    expect(two.locator("#unit-b2")).to_contain_text("Pilot: nobody")

    order(two, "Salamander", "Move")
    expect(two.get_by_role("dialog")).to_contain_text("has no pilot")
    press(two, "Overrule")
    both_read(phones, "Overruled")
    two.locator("#gauge-b2-0").click()
    both_read(phones, "Salamander is destroyed")
    press(one, "Next round")
    expect(two.locator("#round")).to_have_attribute("value", "2")
    press(two, "Undo")
    expect(one.locator("#round")).to_have_attribute("value", "1")

    one.reload()
    press(one, "End the battle")
    one.get_by_role("dialog").get_by_role("radio", name="Polaris Empire").check()
    press(one, "Done")
    expect(two.locator("#result")).to_contain_text("Polaris Empire wins")
    expect(two.locator("#result tbody tr").first.locator("td")).to_have_text(["40", "40", "2"])
    assert_usable(two)


def test_a_2002_battle(visit):
    clones, light = "Light Assault Clone Infantry", "Protectorate Light Squad (sample)"
    one, two = phones = meet(visit, "2002", [clones, "ROBOTECH-1"], [light, "Armorite plates"])
    order(one, clones, "Move")
    both_read(phones, "2 AP, leaving")
    order(one, clones, "Split")
    press(one, "Done")
    both_read(phones, "splits off")
    order(one, clones, "End activation")
    both_read(phones, "has acted")

    order(two, light, "Shoot")
    two.get_by_role("radio", name="ROBOTECH-1").check()
    two.get_by_role("radio", name="Rear armor").check()
    expect(two.locator("#forecasts")).to_contain_text("38.2%")
    press(two, "My dice")
    for roller, face in (("Attacker", "12"), ("Defender", "3")):
        two.get_by_role("group", name=roller).get_by_role("button", name=face, exact=True).click()
    both_read(phones, "damage 0 → 1")

    order(one, "ROBOTECH-1", "Melee")
    press(one, "Roll")
    both_read(phones, "saves")
    two.locator("#fewer-b2").click()
    both_read(phones, "1 → 0")
    press(two, "Next round")
    both_read(phones, "rating 15")
    assert_usable(one)


def test_a_double_tap_is_one_step(visit):
    page = visit(width=360)
    build(page, "Polaris Empire", "Tribunators")
    page.locator("#picker .close-sheet").click()
    press(page, "Start battle")
    page.get_by_role("button", name="Next round").dblclick(delay=150)
    order(page, "Tribunators", "Casualty: trooper 1")
    expect(page.locator("#latest")).to_contain_text("is killed")
    expect(page.locator("#round")).to_have_attribute("value", "2")


def test_a_round_of_a_500_point_game_is_counted_in_taps(visit):
    """On one phone. Every unit shoots and is ticked off; moving is done on the table."""
    ours = ["Heavy Clone Infantry", "Tribunators", "Locust", "Raptor", "Spider"]
    theirs = ["Assault Special Forces", "Velian Militia", "Werewolf", "Salamander", "Gryphon"]
    page, _other = meet(visit, "2005", ours, theirs, width=390)
    page.get_by_text("Rules, turn and score").click()
    page.evaluate("scrollTo(0, 0); taps = 0; addEventListener('pointerdown', () => taps++, true)")
    assert_usable(page)
    costs = []
    for key in [f"{side}{n}" for n in range(1, 6) for side in "ab"]:
        page.locator(f"#tile-{key} a").click()  # the view has followed the turn
        page.locator(f"#volley-{key}").click()
        if key[1] == "1":  # later sheets start from the side's last aim
            page.get_by_role("dialog").get_by_role("radio").first.click()  # none falls unplayed
            page.locator("#ask-distance input").last.check()
            settle(page)
        press(page, "Roll")
        expect(page.locator("#order-start")).to_have_count(0)
        settle(page)
        while page.locator("#order").count():  # a blast
            press(page, "Done")
            settle(page)
        costs.append(page.evaluate("taps") - sum(costs))
        page.locator(f"#acted-{key}").click()
        settle(page)
    expect(page.locator("#next-round")).to_contain_class("primary")
    press(page, "Next round")
    assert costs[0] == 5
    assert 45 <= page.evaluate("taps") <= 50
