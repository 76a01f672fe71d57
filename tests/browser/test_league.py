"""A league on its members' phones."""

from datetime import datetime
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.steps import assert_usable, button, double_tap, press, reconnect, settle


@pytest.fixture
def host(visit):
    page = visit("/tournaments/")
    press(page, "Leagues", "link")
    page.get_by_label("League name").fill("Winter")
    press(page, "Create league")
    return page


def join(open_page, host, name, **options):
    page = open_page(urlsplit(host.get_by_label("Link for players").input_value()).path, **options)
    page.get_by_label("Your nickname").fill(name)
    press(page, "Join the league")
    expect(page.locator("#mine")).to_be_visible()
    return page


def choose(page, name):
    page.get_by_label("Opponent", exact=True).select_option(label=name)


def test_two_taps_log_a_game_and_one_confirms_it(visit, phone, host):
    bear, wolf = join(visit, host, "Bear"), join(phone, host, "Wolf")
    wolf.signal.lag = 0.4
    choose(wolf, "Bear")
    double_tap(button(wolf, "I won"))
    settle(wolf)
    expect(wolf.locator("#latest-games li")).to_have_count(1)
    expect(wolf.get_by_label("Opponent", exact=True)).to_have_value("")
    expect(host.locator("#questions")).to_contain_text("Winner: Wolf")
    assert_usable(host)
    press(bear, "Confirm")
    expect(wolf.locator("#standings tbody tr").first).to_contain_text("1016")
    assert_usable(wolf)
    expect(wolf.locator("#ratings .behind")).to_be_hidden()
    wolf.signal.is_on = False
    choose(wolf, "Bear")
    button(wolf, "A draw").press("Enter")
    expect(wolf.locator("#ratings .behind")).to_be_visible()


def test_games_logged_without_a_signal_arrive_with_the_phones_own_day(visit, phone, host):
    join(visit, host, "Bear")
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # one of them is not on UTC's day
        page = join(phone, host, zone, timezone_id=zone)
        page.signal.is_on = False
        for outcome in ("I won", "A draw"):
            choose(page, "Bear")
            button(page, outcome).press("Enter")
        expect(page.locator("#places .behind")).to_be_visible()
        reconnect(page)
        button(page, "Another game").press("Enter")
        expect(page.locator("#mine .reports")).to_have_count(2)
        page.locator("#mine .reports a").first.click()
        expect(page.locator("#played-on")).to_have_value(str(datetime.now(ZoneInfo(zone)).date()))


def test_what_is_typed_outlasts_news_and_a_refusal_and_is_then_cleared(visit, host):
    bear, wolf = join(visit, host, "Bear"), join(visit, host, "Wolf")
    choose(wolf, "Bear")
    wolf.locator("#log-more summary").click()
    points = wolf.get_by_label("Scenario points: Me")
    points.fill("3o")
    join(visit, host, "Fox")
    expect(wolf.locator("#idle")).to_contain_text("Fox")
    press(wolf, "I won")
    expect(wolf.locator("#log .field-error")).to_contain_text("whole numbers")
    expect(points).to_have_value("3o")
    points.fill("3")
    button(wolf, "I won").press("Enter")
    expect(bear.locator("#mine .reports")).to_contain_text("Scenario points 3")
    expect(points).to_have_value("")
    expect(wolf.locator("#log .field-error")).to_have_count(0)


def test_a_game_refused_behind_another_is_named_with_what_was_typed(visit, phone, host):
    _others, wolf = [join(visit, host, x) for x in ("Bear", "Fox")], join(phone, host, "Wolf")
    wolf.signal.is_on = False
    wolf.locator("#log-more summary").click()
    for name, points in (("Bear", "3,5"), ("Fox", "2")):
        choose(wolf, name)
        wolf.get_by_label("Scenario points: Me").fill(points)
        button(wolf, "I won").press("Enter")
    reconnect(wolf)
    expect(wolf.locator("#dropped")).to_contain_text("Bear, 3,5 · I won")
    expect(wolf.locator("#mine .reports")).to_have_count(1)


def test_a_winner_tapped_and_then_the_other_under_lag_ends_as_the_last(visit, phone, host):
    _bear, wolf = join(visit, host, "Bear"), join(phone, host, "Wolf")
    choose(wolf, "Bear")
    press(wolf, "A draw")
    press(wolf, "It went otherwise", "link")
    wolf.signal.lag = 0.5
    for name in ("Wolf wins", "Bear wins"):
        button(wolf, name).press("Enter")
    settle(wolf)
    expect(wolf.locator(".reports")).to_contain_text("Winner: Bear")
