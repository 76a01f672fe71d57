"""Building with 400 ms of lag, lost answers and a second tab."""

import json
import secrets
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.servers import locked
from tests.steps import (
    another_tab,
    build,
    button,
    double_tap,
    expect_total,
    fill_in_sign_up,
    open_entry,
    press,
    reconnect,
    settle,
    stored_army,
    units,
)


@pytest.fixture
def page(phone):
    page = phone(width=1280)
    build(page, "Polaris Empire", "Tribunators", "Locust", "Raptor")
    page.signal.lag = 0.4
    return page


@pytest.mark.parametrize("lag", [0, 0.4])
def test_a_double_tap_removes_one_and_the_next_add_is_sent(page, lag):
    page.signal.lag = lag
    double_tap(button(page, "Remove Locust"))
    double_tap(button(page, "Add Spider"))
    assert units(page) == ["tribunators", "raptor", "spider", "spider"]


def test_a_lost_answer_is_retried_and_adds_once(page):
    page.signal.loses_answer = lambda: True
    press(page, "Add Spider")
    expect(page.locator("#saving")).to_have_text("offline, 1 waiting")
    page.signal.loses_answer = lambda: False
    assert units(page).count("spider") == 1
    expect(page.locator("#saving")).to_have_text("saved")


def test_a_busy_server_says_so_and_gets_the_change_again(visit, serve, database):
    server = serve(env={"ARMYBUILDER_LOCK_WAIT": "1"})
    page = visit(base_url=server.url, width=1280)
    build(page, "Polaris Empire", "Tribunators")
    with locked(server, database):
        press(page, "Add Spider")
        expect(page.get_by_text("The database is busy")).to_be_visible()
    assert units(page) == ["tribunators", "spider"]
    expect(page.get_by_text("The database is busy")).to_be_hidden()


def test_what_is_chosen_offline_is_saved_and_the_newest_text_wins(page):
    page.signal.is_on = False
    page.get_by_label("Army name").press_sequentially("Вол")
    page.locator("#terms summary").click()
    page.get_by_label("Faction", exact=True).select_option(label="Mercenaries")
    expect(page.locator("#saving")).to_have_text("offline, 2 waiting")
    page.signal.is_on = True
    page.get_by_label("Army name").focus()
    page.keyboard.press("End")
    page.keyboard.type("ки Велиана", delay=120)
    army = stored_army(page)
    assert (army["name"], army["faction"]) == ("Волки Велиана", "mercenaries")
    expect(page.get_by_label("Army name")).to_have_value("Волки Велиана")


def test_a_refused_number_gives_way_to_the_plus_button(phone):
    page = phone("/?edition=2002", width=1280)
    build(page, "Polaris Empire", "Armorite plates")
    page.signal.lag = 0.4
    page.get_by_label("Plates", exact=True).fill("0")
    expect(page.locator("#plates-error")).to_be_visible()
    press(page, "One more")
    expect(page.get_by_label("Plates", exact=True)).to_have_value("2")


def test_a_tick_shows_at_once_and_undo_takes_back_what_is_still_waiting(page):
    open_entry(page, "Locust")
    box = page.locator(".mounts [role=checkbox]").first
    before = stored_army(page)
    page.signal.is_on = False
    box.click()
    assert box.get_attribute("aria-checked") == "false"
    press(page, "Undo")
    assert box.get_attribute("aria-checked") == "true"
    page.signal.is_on = True
    assert stored_army(page) == before


def test_undo_spares_a_note_typed_on_another_phone(page, visit):
    tab = visit(page.url, width=1280, storage_state={"cookies": page.context.cookies()})
    tab.get_by_label("Note").fill("Hold the bridge")
    settle(tab)
    press(page, "Undo")
    assert stored_army(page)["entries"][0]["note"] == "Hold the bridge"
    assert units(page) == ["tribunators", "locust"]


def test_an_edit_goes_through_after_signing_up_in_another_tab(page):
    tab = another_tab(page, "/account/sign-up/")
    fill_in_sign_up(tab, secrets.token_hex(6))
    double_tap(tab.locator("main .primary"), gap=380)
    expect(tab.get_by_role("link", name="Polaris Empire")).to_be_visible()
    press(page, "Add Spider")
    assert units(page)[-1] == "spider"


def test_an_edit_of_a_deleted_army_is_dropped_with_the_reason(page):
    tab = another_tab(page, "/armies/")
    press(tab, "Delete Polaris Empire")
    settle(tab)
    page.locator("#terms summary").click()
    page.get_by_label("Faction", exact=True).select_option(label="Mercenaries")
    expect(page.get_by_role("alert")).to_contain_text("This army was deleted")
    expect(page.locator("#faction option:checked")).to_have_text("Polaris Empire")
    tab.get_by_text("Recently deleted").click()
    press(tab, "Restore Polaris Empire")
    settle(tab)
    press(page, "Add Spider")
    assert len(units(page)) == 4


@pytest.mark.parametrize("lag", [0, 0.4])
def test_a_double_tap_copies_or_deletes_one_army(page, lag):
    page.goto("/armies/")
    page.signal.lag, rows = lag, page.locator("[id^=army-]")
    double_tap(page.locator("[id^=copy-]"))
    settle(page)
    expect(rows).to_have_count(2)
    double_tap(page.locator("[id^=delete-]").first)
    settle(page)
    expect(rows).to_have_count(1)
    press(page, "Undo")
    expect(rows).to_have_count(2)


def test_a_draft_outlives_its_page_and_is_saved_when_the_signal_returns(page):
    page.goto("/catalogue/2005/tribunators/")
    press(page, "Make a copy", role="link")
    page.get_by_label("Cost").fill("125")
    press(page, "Remove Trooper 6")
    expect(page.get_by_label("Armor")).to_have_count(5)
    page.go_back()
    page.go_forward()
    expect(page.get_by_label("Armor")).to_have_count(5)
    expect(page.get_by_label("Cost")).to_have_value("125")
    editor = page.url

    page.signal.is_on = False
    press(page, "Save")
    expect(page.locator("#saving")).to_have_text("offline, 1 waiting")
    page.signal.is_on = True
    page.wait_for_url("**/packs/*/2005/*/")
    expect(page.locator(".card-cost")).to_contain_text("125")
    page.goto(editor)
    expect(page.locator("#draft")).to_be_hidden()


def test_a_mistake_in_the_editor_is_marked_and_can_be_mended(page):
    page.goto("/catalogue/2005/tribunators/")
    press(page, "Make a copy", role="link")
    page.get_by_label("Cost").fill("много")
    press(page, "Save")
    expect(page.get_by_role("alert").first).to_contain_text("Not saved")
    page.get_by_label("Cost").fill("125")
    press(page, "Save")
    page.wait_for_url("**/packs/*/2005/*/")


def test_owned_models_count_every_tap(page):
    page.goto("/catalogue/2005/raptor/")
    double_tap(button(page, "One more"))
    settle(page)
    page.reload()
    expect(page.locator("output")).to_have_text("2")


def test_without_a_worker_the_outbox_still_outlasts_a_reload(phone):
    page = phone(width=1280, service_workers="block")
    build(page, "Polaris Empire", "Tribunators")
    page.route("**/add/*", lambda route: route.abort())
    press(page, "Add Raptor")
    page.reload()
    expect(page.locator("#saving")).to_have_text("offline, 1 waiting")
    page.unroute("**/add/*")
    expect_total(page, 200)


def test_each_tap_on_undo_takes_one_step_back_even_offline(page):
    page.signal.is_on = False
    double_tap(button(page, "Undo"), gap=400)
    page.signal.is_on = True
    assert units(page) == ["tribunators"]


def test_the_newer_of_two_tabs_texts_wins(page):
    tab = another_tab(page)
    page.signal.is_on = False
    page.get_by_label("Army name").fill("Old")
    tab.get_by_label("Army name").fill("New")
    page.signal.is_on = True
    settle(tab)
    assert stored_army(page)["name"] == "New"


def test_a_card_corrected_while_its_save_waits_is_one_card(page):
    page.goto("/catalogue/2005/tribunators/")
    press(page, "Make a copy", role="link")
    page.signal.loses_answer = lambda: True
    press(page, "Save")
    expect(page.locator("#saving")).to_have_text("offline, 1 waiting")
    page.get_by_label("Cost").fill("125")
    page.signal.loses_answer = lambda: False
    page.wait_for_url("**/packs/*/2005/*/")
    [pack] = page.request.get("/everything.json").json()["packs"]
    assert [card["figures"]["cost"] for card in pack["cards"]] == [125]


def test_commands_that_an_earlier_release_left_waiting_are_sent(page):
    path, [first, *_others] = urlsplit(page.url).path, stored_army(page)["entries"]
    left = {"page": path, "form": "edit", "isStored": True, "fields": [["entry", first["id"]]]}
    commands = [
        left | {"url": f"{path}duplicate/", "control": "duplicate-x"},
        left | {"url": f"{path}remove/", "control": "remove-x", "step": first["id"]},
        left | {"url": f"{path}undo/", "control": "undo", "undoes": "a1", "fields": [["edit", ""]]},
    ]
    for at, command in enumerate(commands):
        text = json.dumps(command | {"key": f"a{at}", "at": at})
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"outbox:a{at}", text])
    page.reload()
    expect(page.locator("#score .verdict")).to_have_text("Not checked yet")
    assert units(page) == ["tribunators", "tribunators", "locust", "raptor"]


def test_a_refusal_that_comes_late_is_listed_by_name(page, visit):
    cookies = page.context.cookies()
    other = visit(urlsplit(page.url).path, width=1280, storage_state={"cookies": cookies})
    page.signal.is_on = False
    page.get_by_label("Nickname").fill("Claw")
    press(page, "Add Spider")
    press(other, "Remove Raptor")
    settle(other)
    reconnect(page)
    expect(page.locator("#dropped")).to_contain_text("no longer in the army")
    expect(page.locator("#dropped li")).to_have_text("Raptor · Nickname: Claw")
    assert units(page) == ["tribunators", "locust", "spider"]
