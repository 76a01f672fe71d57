"""A card goes from a player's box to the whole site."""

import io
import json
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests import pdfs
from tests.curating import SQUAD_OF_2002, jpeg
from tests.servers import ROOT, Server, run_command
from tests.steps import assert_usable, build, double_tap, expect_total, press, sign_in, sign_up

PHONE = {"width": 360, "height": 640}
NEW_SQUAD = "/packs/new-card/?edition=2002&suggest=1"


@pytest.fixture(scope="module")
def site(own_site):
    return own_site


@pytest.fixture
def curator(visit, site):
    page = visit(width=360)
    site.appoint_curator(sign_up(page))
    return page


def choose_file(page, content):
    file = {"name": "card.jpg", "mimeType": "image/jpeg", "buffer": content}
    page.get_by_label("Photo of the card").set_input_files(file)


def choose_photo(page):
    choose_file(page, jpeg().read())
    expect(page.locator("#evidence img")).to_be_visible()


def reloaded_with_an_unsent_photo(visit):
    page = visit(NEW_SQUAD, service_workers="block")
    page.on("dialog", lambda dialog: dialog.accept())
    page.route("**/suggestions/photo/", lambda route: route.abort())
    choose_photo(page)
    page.reload()
    return page


def type_squad(page, name):
    for field, value in (SQUAD_OF_2002 | {"name": name}).items():
        box = page.locator(f"[name={field}]")
        box.select_option(value) if field == "faction" else box.fill(value)


def waiting(curator, name):
    curator.goto("/suggestions/")
    return curator.locator("article.suggestion", has_text=name)


def photo_size(page, article):
    address = article.locator(".evidence img").get_attribute("src")
    return Image.open(io.BytesIO(page.request.get(address).body())).size


def test_the_photo_stays_in_sight_and_outlives_the_page(visit, curator):
    page = visit(NEW_SQUAD)
    page.set_viewport_size(PHONE)
    choose_photo(page)
    expect(page.locator("[name=photo]")).not_to_have_value("")
    first = page.locator("[name=photo]").input_value()
    press(page, "Rotate")
    expect(page.locator("[name=photo]")).not_to_have_value(first)
    type_squad(page, "Sideways")
    expect(page.locator("#evidence img")).to_be_in_viewport(ratio=0.99)
    page.locator("[name=troopers-0-speed]").focus()
    field, photo = (page.locator(x).bounding_box() for x in (":focus", "#evidence"))
    assert field["y"] >= photo["y"] + photo["height"]
    assert_usable(page)

    page.reload()
    expect(page.locator("#evidence img")).to_have_js_property("naturalHeight", 2000)
    press(page, "Save")
    expect(page.locator("#outcome")).to_contain_text("Waiting for a curator")
    assert photo_size(curator, waiting(curator, "Sideways")) == (1334, 2000)


def test_save_waits_for_a_photo_that_was_chosen_without_a_signal(phone, curator):
    page = phone(NEW_SQUAD)
    page.signal.is_on = False
    choose_photo(page)
    type_squad(page, "Patient")
    double_tap(page.locator("#save"))
    expect(page.locator("#evidence")).to_contain_text("the photo is not sent yet")
    page.signal.is_on = True
    expect(page.locator("#outcome")).to_contain_text("Waiting for a curator")
    assert photo_size(curator, waiting(curator, "Patient")) == (2000, 1334)


def test_a_photo_that_is_not_sent_yet_outlives_a_reload(visit, curator):
    page = reloaded_with_an_unsent_photo(visit)
    expect(page.locator("#evidence")).to_contain_text("the photo is not sent yet")
    page.unroute("**/suggestions/photo/")
    expect(page.locator("[name=photo]")).not_to_have_value("")


@pytest.mark.parametrize("has_signal", [True, False])
def test_a_photo_catches_up_with_a_newcomers_save(phone, curator, has_signal):
    page, name = phone(NEW_SQUAD), f"Forgetful {has_signal}"
    type_squad(page, name)
    page.signal.is_on, page.signal.lag = has_signal, 2
    press(page, "Save")
    choose_photo(page)
    page.signal.is_on, page.signal.lag = True, 0
    expect(page.locator("#outcome")).to_contain_text("Waiting for a curator", timeout=20_000)
    assert photo_size(curator, waiting(curator, name)) == (2000, 1334)
    page.goto("/suggestions/mine/")
    expect(page.locator("main h2")).to_have_text([name])
    page.goto(NEW_SQUAD)
    expect(page.locator("#evidence")).to_be_hidden()


def test_save_waits_for_a_photo_that_is_still_being_read(visit, curator):
    page = visit(NEW_SQUAD)
    type_squad(page, "Hasty")
    page.evaluate("document.addEventListener('change', () => editor.requestSubmit())")
    choose_file(page, jpeg().read())
    expect(page.locator("#outcome")).to_contain_text("Waiting for a curator")
    assert photo_size(curator, waiting(curator, "Hasty")) == (2000, 1334)


def test_an_unsent_photo_is_discarded_with_its_draft(visit, curator):
    page = reloaded_with_an_unsent_photo(visit)
    expect(page.locator("#evidence")).to_be_visible()
    with page.expect_navigation():
        press(page, "Discard")
    page.locator("[name=name]").fill("Another")
    page.reload()
    expect(page.locator("#draft")).to_be_visible()
    expect(page.locator("#evidence")).to_be_hidden()


def test_what_is_no_picture_is_refused_in_place(visit, curator):
    page = visit(NEW_SQUAD)
    choose_file(page, b"text")
    expect(page.locator("#photo-error")).to_contain_text("This is not a picture")
    expect(page.locator("#evidence")).to_be_hidden()


def test_a_curator_amends_on_a_phone(visit, curator):
    page = visit("/catalogue/2005/locust/")
    press(page, "Correct it from my card", role="link")
    choose_photo(page)
    page.locator("[name=cost]").fill("56")
    press(page, "Save")
    expect(page.locator("#outcome")).to_be_visible()

    article = waiting(curator, "Locust")
    assert_usable(curator)
    article.get_by_role("link", name="Amend").click()
    expect(curator.locator(".evidence img")).to_be_visible()
    curator.locator("[name=cost]").fill("65")
    press(curator, "Accept as amended")
    expect(curator.locator(".notices")).to_contain_text("Accepted: Locust")
    page.reload()
    expect(page.locator("#outcome")).to_contain_text("Accepted with changes")
    expect(page.locator("#history")).to_contain_text("65")


def later_release(folder):
    """A copy of the program whose fixtures have Raptor's next revision."""
    for name in ("armybuilder", "rules", "templates", "static", "fixtures"):
        shutil.copytree(ROOT / name, folder / name)
    pack = json.loads((ROOT / "fixtures" / "2005-official.json").read_bytes())
    raptor = next(card for card in pack["cards"] if card["id"] == "raptor")
    pack["cards"].append(raptor | {"revision": 2, "figures": raptor["figures"] | {"cost": 70}})
    (folder / "fixtures" / "2005-official.json").write_text(json.dumps(pack))
    return {"PYTHONPATH": str(folder)}


def test_a_players_card_serves_strangers_through_an_upgrade_and_a_restore(phone, tmp_path):
    player, curator, stranger = people = [phone("/healthz", width=360) for _ in range(3)]
    servers = []

    def serve(folder, env=None):
        for server in servers:
            server.stop()
        servers.append(Server(tmp_path / folder, env=env))
        for page in people:
            page.signal.switch_to(servers[-1].port)

    def builds_and_prints():
        stranger.goto("/?edition=2002")
        build(stranger, "Polaris Empire", "Рейнджеры")
        expect_total(stranger, 8)
        paper = "".join(
            page.text
            for page in pdfs.read(
                stranger.request.get(f"{stranger.url.partition('?')[0]}print.pdf").body()
            )
        )
        assert ("Рейнджеры" in paper, "Sample" in paper, "Custom" in paper) == (True, False, False)

    try:
        serve("data")
        servers[-1].appoint_curator(name := sign_up(curator))
        player.goto("/catalogue/2002/")
        press(player, "Suggest a missing card", role="link")
        choose_photo(player)
        type_squad(player, "Рейнджеры")
        press(player, "Save")
        expect(player.locator("#outcome")).to_be_visible()
        player.goto("/catalogue/2005/raptor/")
        press(player, "Correct it from my card", role="link")
        player.locator("[name=cost]").fill("65")
        press(player, "Save")
        expect(player.locator("#outcome")).to_be_visible()
        for card in ("Рейнджеры", "Raptor"):
            waiting(curator, card).get_by_role("button", name="Accept").click()
            expect(curator.locator(".notices")).to_contain_text(f"Accepted: {card}")
        builds_and_prints()
        stranger.goto("/?edition=2005")
        build(stranger, "Polaris Empire", "Raptor")
        roster = stranger.request.get(f"{stranger.url.partition('?')[0]}roster.json").body()
        backup = tmp_path / "site.backup"
        assert run_command(tmp_path / "data", "backup", backup).returncode == 0

        serve("data", later := later_release(tmp_path / "later"))
        builds_and_prints()
        assert run_command(tmp_path / "restored", "restore", backup, **later).returncode == 0
        serve("restored", later)
        builds_and_prints()
        curator.goto("/suggestions/")
        sign_in(curator, name)
        expect(curator.locator(".clash .differences")).to_have_text("Cost 65 70")

        serve("elsewhere")
        stranger.goto("/import/")
        file = {"name": "army.json", "mimeType": "application/json", "buffer": roster}
        stranger.locator("[name=file]").set_input_files(file)
        stranger.locator("main .primary").click()
        stranger.locator("[name=confirm]").click()
        expect_total(stranger, 65)
    finally:
        servers[-1].stop()
