"""A tournament on its phones."""

import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.steps import another_tab, assert_usable, build, button, press, reconnect, settle


def create(open_page, *names, **options):
    host = open_page("/tournaments/", **options)
    host.get_by_label("Tournament name").fill("Winter Cup")
    press(host, "Create tournament")
    for name in names:
        host.get_by_label("Player name").fill(name)
        host.keyboard.press("Enter")
    expect(host.locator(".entrants > li")).to_have_count(len(names))
    return host


def path_in(page, label):
    return urlsplit(page.get_by_label(label).input_value()).path


def co_organiser(visit, host, **options):
    helper = visit(path_in(host, "Link for a co-organiser"), **options)
    press(helper, "Help to organise it")
    return helper


def enter(page, name):
    page.get_by_label("Your nickname").fill(name)
    press(page, "Enter the tournament")


def tap(control):
    """By the keyboard, which is never taken for the echo of an earlier tap."""
    control.first.press("Enter")


def pair(host, number):
    tap(button(host, "Pair next round"))
    expect(host.get_by_role("heading", name=f"Round {number} / 3")).to_be_visible()
    rows = host.locator("#pairings .winners").all()
    return [tuple(x.strip() for x in row.locator(".grow").all_inner_texts()) for row in rows]


def type_points(holder, points):
    holder.locator("details:has(.points)").evaluate("details => details.open = true")
    for box, figure in zip(holder.locator(".points input").all(), points, strict=False):
        box.fill(str(figure))


def row_of(page, name):
    return page.locator("tr", has=button(page, f"{name} wins"))


def report(phone, table, winner, points):
    expect(phone.locator("#mine")).to_contain_text(" – ".join(table))
    type_points(phone.locator("#mine"), points)
    tap(button(phone, f"{winner} wins"))
    expect(phone.locator("#mine .reports")).to_be_visible()


def standings(page):
    rows = page.locator("#standings tbody tr").all()
    return [
        (row.locator("th").inner_text()[0], *row.locator("td").all_inner_texts()) for row in rows
    ]


def test_two_organisers_and_seven_phones_play_three_rounds(visit):
    host = create(visit, "G", "H", width=360)
    link = path_in(host, "Link for players")
    helper = co_organiser(visit, host, width=1280)
    phones = {name: visit(width=360) for name in "ABCDEFG"}
    for name in "ABCDEF":
        build(phone := phones[name], "Polaris Empire", "Tribunators")
        phone.goto(link)
        enter(phone, name)
        tap(button(phone, "Hand in"))
        expect(phone.locator("#mine")).to_contain_text("Legal")

    # G's list comes by chat, with a unit that nobody knows.
    press(host, "Paste their list : G", role="link")
    host.get_by_label("Paste a list, or its share link").fill("Трибунаторы\nШашки 85")
    press(host, "Preview")
    host.get_by_role("radio", name="Squad").check()
    expect(host.locator(".summary")).to_contain_text("Шашки")
    assert_usable(host)
    tap(button(host, "Hand in"))
    tap(button(helper, "Accept"))
    expect(host.locator(".entrants")).to_contain_text("Accepted")
    tap(button(host, "Reveal the lists"))

    def hand_over(name, phone):
        desk = helper.url
        press(helper, name, role="link")
        phone.goto(path_in(helper, "Private link, for this player alone"))
        assert_usable(helper)
        helper.goto(desk)
        press(phone, "This is me")
        phones[name] = phone

    hand_over("G", phones["G"])
    wins, scenario, army, games, free = Counter(), Counter(), Counter(), Counter(), Counter()
    for number in (1, 2, 3):
        tables = pair(host if number % 2 else helper, number)
        if number == 1:  # H never comes
            [absent] = [each for each in tables if "H" in each]
            tables.remove(absent)
            tap(button(host, "Drop H"))
            tap(host.get_by_role("button", name="Win by forfeit"))
            free.update({*absent} - {"H"})
        else:
            free.update({*phones} - {name for each in tables for name in each})
            lost = phones[tables[0][0]]
            hand_over(tables[0][0], visit(width=360))
            expect(lost.locator("#mine")).to_have_count(0)
        for place, (one, other) in enumerate(tables):
            bit = 2 ** (3 * (number - 1) + place)  # so that no two players' sums are equal
            points = (3, bit, 1, 512 * bit)
            report(phones[one], (one, other), one, points)
            row = row_of(helper, one)
            if place == 0:  # the loser disputes it
                report(phones[other], (one, other), other, (1, 0, 3, 0))
                expect(row).to_contain_text("The reports disagree")
                assert_usable(host)
                assert_usable(phones[other])
            tap(row.locator(".report", has_text=f"Winner: {one}").get_by_role("button"))
            expect(row_of(host, one).locator("summary").first).to_contain_text(f"3/{points[1]}")
            if place == 1:  # it was the wrong way round
                points = (1, points[1], 3, points[3])
                type_points(row_of(host, one), points)
                tap(row_of(host, one).get_by_role("button", name="Save"))
                expect(button(helper, f"{other} wins")).to_have_attribute("aria-pressed", "true")
            wins[one if points[0] == 3 else other] += 1
            games.update((one, other))
            scenario.update({one: points[0], other: points[2]})
            army.update({one: points[1], other: points[3]})

    def own_count(name):
        scale = (games[name] + free[name]) / (games[name] or 1)
        return wins[name] + free[name], scenario[name] * scale, army[name] * scale

    order = sorted("ABCDEFGH", key=own_count, reverse=True)
    expected = [(x, str(n), *(f"{y:.7g}" for y in own_count(x))) for n, x in enumerate(order, 1)]
    for page in (host, helper, *phones.values()):
        expect(page.locator("#champion h2")).to_have_text(order[0])
        assert standings(page) == expected
    expect(phones["A"].locator("main form[method=post]")).to_have_count(0)
    assert_usable(phones["A"])


def test_an_organisers_own_waiting_taps_are_not_stale(phone):
    host = create(phone, *"ABCD")
    (one, other), (third, fourth) = pair(host, 1)
    host.signal.is_on = False
    for name in (one, other, one, other):
        tap(button(host, f"{name} wins"))
    for points in ((3, 0, 1, 0), (3, 0, 4, 0)):
        type_points(row_of(host, third), points)
        tap(row_of(host, third).get_by_role("button", name="Save"))
    expect(host.locator("#places h2")).to_contain_text("without the changes", use_inner_text=True)
    reconnect(host)
    assert (
        host.locator("#failure, [data-refusal], .field-error, .behind").filter(visible=True).count()
        == 0
    )
    assert {row[0] for row in standings(host) if row[2] == "1"} == {other, fourth}


@pytest.fixture
def unsent_win(phone, visit):
    """Two organisers and two players. The host, with no signal, has tapped the first player."""
    host = create(phone, *"AB")
    [(one, other)] = pair(host, 1)
    helper = co_organiser(visit, host)
    host.signal.is_on = False
    tap(button(host, f"{one} wins"))
    return host, helper, one, other


def test_a_tap_made_without_a_signal_does_not_overwrite_anothers_result(unsent_win):
    host, helper, _one, other = unsent_win
    tap(button(helper, f"{other} wins"))
    settle(helper)
    reconnect(host)
    expect(host.locator("#failure")).to_contain_text("has changed meanwhile")
    expect(button(host, f"{other} wins")).to_have_attribute("aria-pressed", "true")


def test_half_typed_points_outlast_a_mistake_and_a_new_round(visit):
    host = create(visit, *"ABCD")
    (one, other), (third, _fourth) = pair(host, 1)
    for name in (one, third):
        tap(button(host, f"{name} wins"))
    settle(host)
    row = host.locator(f"#{row_of(host, one).get_attribute('id')}")
    type_points(row, (1, "2o"))
    tap(row.get_by_role("button", name="Save"))
    expect(row.locator("[aria-invalid]")).to_have_value("2o")
    type_points(row, (1, 20, 3))
    pair(another_tab(host), 2)
    host.bring_to_front()
    expect(host.get_by_role("heading", name="Round 2 / 3")).to_be_visible()
    boxes = row.locator(".points input")
    assert [box.input_value() for box in boxes.all()] == ["1", "20", "3", ""]
    expect(boxes.nth(2)).to_be_focused()
    boxes.nth(3).fill("5")
    host.keyboard.press("Enter")
    expect(row).to_have_count(0)
    assert standings(host)[0] == (other, "1", "1", "3", "5")


def test_a_refusal_outlasts_other_peoples_news(visit):
    host = create(visit, *"AB")
    other = visit(path_in(host, "Link for players"))
    host.get_by_label("Player name").fill("a")
    host.keyboard.press("Enter")
    expect(host.locator("[data-refusal]")).to_be_visible()
    enter(other, "C")
    expect(host.locator(".entrants > li")).to_have_count(3)
    expect(host.locator("[data-refusal]")).to_contain_text("entered already")


def test_a_list_of_names_pasted_into_the_box_for_one(visit):
    host = create(visit, permissions=["clipboard-read", "clipboard-write"])
    host.evaluate("navigator.clipboard.writeText('Ann\\nBob\\nCat')")
    host.get_by_label("Player name").press("Control+v")
    tap(button(host, "Add them all"))
    expect(host.locator(".entrants .who")).to_have_text(["Ann", "Bob", "Cat"])
    expect(host.locator("#names")).to_have_value("")


def test_the_clock_runs_by_the_servers_time(visit):
    host = create(visit, *"AB")
    pair(host, 1)
    host.get_by_text("Mission and clock").click()
    host.get_by_label("Minutes").fill("90")
    tap(button(host, "Start the clock"))
    settle(host)
    player = visit()
    player.clock.install(time="2020-01-01")
    player.goto(path_in(host, "Link for players"))
    expect(player.locator("#clock")).to_have_text(re.compile(r"^(90:00|89:\d\d)$"))
    player.clock.fast_forward("01:31:00")
    expect(player.locator("#clock")).to_have_text("Time is up")


@pytest.mark.parametrize(
    ("zone", "typed", "utc"),
    [
        ("Europe/Berlin", "2027-03-28T03:30", "2027-03-28T01:30"),
        ("Europe/Berlin", "2027-10-31T03:30", "2027-10-31T02:30"),
        ("America/New_York", "2027-03-14T00:30", "2027-03-14T05:30"),
        ("America/New_York", "2027-11-07T00:30", "2027-11-07T04:30"),
    ],
)
def test_a_deadline_near_a_clock_change_stays_put(visit, zone, typed, utc):
    host = create(visit, timezone_id=zone)
    press(host, "Settings", role="link")
    host.get_by_label("Lists are due").fill(typed)
    for _save in range(3):
        with host.expect_navigation():
            tap(host.locator("[value=settings]"))
        host.locator("#settings").evaluate("details => details.open = true")
        expect(host.get_by_label("Lists are due")).to_have_value(typed)
        expect(host.locator("#heading time")).to_have_attribute("datetime", f"{utc}:00+00:00")


def test_slips_mended_without_a_signal_are_stored_as_mended(phone):
    host = create(phone, *"ABCDEF")
    (a, b), (c, d), (e, _f) = pair(host, 1)
    type_points(row_of(host, c), (2, 20, 1, 10))
    tap(row_of(host, c).get_by_role("button", name="Save"))
    settle(host)
    host.signal.is_on = False

    type_points(row_of(host, a), (3, 30, 1, 10))
    expect(row_of(host, a).locator("summary").first).to_contain_text(
        "not saved", use_inner_text=True
    )
    tap(button(host, f"{b} wins"))  # with no Save
    tap(row_of(host, c).get_by_role("button", name="Clear the result"))
    type_points(row_of(host, c), (0,))
    tap(row_of(host, c).get_by_role("button", name="Save"))
    type_points(row_of(host, e), ())
    row_of(host, e).get_by_text("Somebody did not come").click()
    for absent in reversed(row_of(host, e).locator("[name=forfeit]").all()):
        tap(absent)
    host.get_by_text("Mission and clock").click()
    host.get_by_label("Minutes").fill("90")
    for control in ("#save-plan", "#start-clock"):
        tap(host.locator(control))

    reconnect(host)
    assert host.locator("#failure, [data-refusal], .field-error").filter(visible=True).count() == 0
    found = {name: tuple(figures) for name, _place, *figures in standings(host)}
    assert [found[x] for x in (a, b, c, d, e)] == [
        ("0", "3", "30"),
        ("1", "1", "10"),
        ("0", "0", "20"),
        ("1", "1", "10"),
        ("0", "0", "0"),
    ]
    expect(row_of(host, a)).to_contain_text("overruled the points")
    assert host.locator("[id^=unsaved]").filter(visible=True).count() == 0


def test_points_typed_without_a_signal_do_not_overwrite_anothers(unsent_win):
    host, helper, one, _other = unsent_win
    for page, points in ((host, (2, 20, 1, 10)), (helper, (3, 135, 0, 40))):
        type_points(row_of(page, one), points)
        tap(row_of(page, one).get_by_role("button", name="Save"))
    settle(helper)
    reconnect(host)
    expect(host.get_by_text("has changed meanwhile").first).to_be_visible()
    assert standings(host)[0] == (one, "1", "1", "3", "135")


def record_no_show(page, one):
    type_points(row_of(page, one), ())
    row_of(page, one).get_by_text("Somebody did not come").click()
    tap(row_of(page, one).locator("[name=forfeit][value=a]"))


def test_typed_points_outlast_anothers_forfeit(visit):
    host = create(visit, *"AB", width=360)
    [(one, _other)] = pair(host, 1)
    helper = co_organiser(visit, host)
    row = row_of(host, one)
    type_points(row, (3, 135, 1, 40))
    record_no_show(helper, one)
    expect(row).to_contain_text("Won by forfeit")
    expect(helper.locator(".points input")).to_have_count(0)
    tap(row.get_by_role("button", name="Save"))
    expect(row.locator(".field-error")).to_contain_text("clear the result first")
    tap(row.get_by_role("button", name="Clear the result"))
    settle(host)
    tap(row.get_by_role("button", name="Save"))
    expect(row.locator(".score")).to_have_text("3/135 – 1/40")


def test_a_stray_figure_does_not_undo_ones_own_forfeit(phone):
    host = create(phone, *"AB")
    [(one, _other)] = pair(host, 1)
    type_points(row_of(host, one), (0,))
    host.signal.is_on = False
    record_no_show(host, one)
    tap(button(host, f"{one} wins"))
    reconnect(host)
    expect(row_of(host, one)).to_contain_text("Won by forfeit")
    expect(host.locator(".points input")).to_have_count(0)


def test_a_players_half_typed_points_outlast_a_new_round(visit):
    host = create(visit, "A")
    player = visit(path_in(host, "Link for players"), width=360)
    enter(player, "B")
    expect(host.locator(".entrants > li")).to_have_count(2)
    [(one, _other)] = pair(host, 1)
    type_points(player.locator("#mine"), (3, 20, 1))
    tap(button(host, f"{one} wins"))
    pair(host, 2)
    kept = player.locator("[id^=unfinished]")
    expect(kept).to_contain_text("Round 1")
    boxes = kept.locator(".points input")
    assert [box.input_value() for box in boxes.all()] == ["3", "20", "1", ""]
    assert_usable(player)
    boxes.nth(3).fill("5x")
    tap(kept.get_by_role("button", name=f"{one} wins"))
    expect(kept.locator(".field-error")).to_be_visible()
    boxes.nth(3).fill("5")
    tap(kept.get_by_role("button", name=f"{one} wins"))
    expect(kept).to_have_count(0)
    expect(player.get_by_text("Sent to the organiser")).to_be_visible()
    expect(host.locator("[id^=unfinished]")).to_contain_text("3/20 – 1/5")


def test_a_renewed_link_leaves_no_button_under_the_finger_and_no_dead_file(visit):
    host = create(visit)
    player = visit(path_in(host, "Link for players"))
    enter(player, "B")
    host.get_by_text("Renew the players' link").click()
    tap(button(host, "Renew the link"))
    expect(host.locator("#renewing-link")).to_be_hidden()
    link = re.compile(re.escape(path_in(host, "Link for players")))
    expect(player.locator("#files a").first).to_have_attribute("href", link)
