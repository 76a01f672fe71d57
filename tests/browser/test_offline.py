"""In a basement."""

import shutil

from playwright.sync_api import expect

from tests.servers import ROOT, Server
from tests.steps import (
    build,
    expect_total,
    fill_in_sign_up,
    meet,
    open_entry,
    order,
    press,
    settle,
    share,
)

KEPT = """async ([path, text]) => {
  const { active } = await navigator.serviceWorker.ready;
  for (let tries = 0; tries < 200; tries += 1) {
    const copy = await (await caches.match(path))?.text();
    if (active.state !== "activating" && copy?.includes(text)) return true;
    await new Promise((go) => setTimeout(go, 50));
  }
}"""


def kept(page, path, text=""):
    assert page.evaluate(KEPT, [path, text]), path


def test_the_app_my_armies_and_every_card_open_without_a_signal(phone):
    page = phone()
    build(page, "Polaris Empire", "Tribunators", "Locust")
    kept(page, f"{page.url}cards/", "Locust")
    page.signal.is_on = False

    page.goto("/")
    press(page, "My armies", role="link")
    page.get_by_role("link", name="Polaris Empire").click()
    expect_total(page, 230)
    open_entry(page, "Locust")
    expect(page.locator("#saving")).to_have_text("offline")
    page.goto("/packs/")
    expect(page.get_by_role("heading")).to_contain_text("No signal")


def test_marks_made_offline_outlast_a_reload_and_merge(phone):
    one, two = meet(phone, "2005", ["Tribunators", "Locust"], ["Velian Militia"])
    marked = ['[id="man-a1.5"][aria-pressed=true]', "#gauge-a2-3[aria-current]"]
    marked += ["#ammo-a2-2[aria-current]", "#acted-a1[aria-checked=true]"]
    settle(one)
    kept(one, one.url, "tab-b")
    one.signal.is_on = False
    one.locator("#ammo-a2 summary").click()
    for control in marked:
        one.locator(control.rpartition("[")[0]).click()
    two.locator('[id="man-b1.1"]').click()
    one.reload()
    expect(one.locator("#saving")).to_have_text("offline, 4 waiting")
    expect(one.locator(", ".join(marked))).to_have_count(4)
    order(one, "Locust", "Shoot")
    expect(one.get_by_role("alert")).to_contain_text("This needs the server")

    one.signal.is_on = True
    one.evaluate("dispatchEvent(new Event('online'))")
    expect(one.get_by_role("dialog")).to_be_visible()
    for page in (one, two):
        everything = ", ".join([*marked, '[id="man-b1.1"][aria-pressed=true]'])
        expect(page.locator(everything)).to_have_count(5)


def test_a_revoked_link_is_dropped(phone):
    owner, friend = phone(), phone()
    build(owner, "Polaris Empire", "Tribunators")
    path = "/r/" + share(owner).partition("/r/")[2]
    friend.goto(path)
    kept(friend, path)
    owner.get_by_role("button", name="Revoke").first.click()
    expect(owner.get_by_text("The link no longer works")).to_be_visible()
    friend.reload()
    friend.signal.is_on = False
    friend.reload()
    expect(friend.get_by_role("heading")).to_contain_text("No signal")


def test_signing_out_warns_of_waiting_changes_and_forgets_everything(phone):
    page, asked = phone("/account/sign-up/", width=1280), []
    fill_in_sign_up(page, f"user{page.signal.url[-5:]}")
    page.locator("main .primary").click()
    page.wait_for_url("**/armies/")
    page.goto("/")
    build(page, "Polaris Empire", "Tribunators")
    kept(page, army := page.url)
    page.signal.loses_answer = lambda: not asked
    press(page, "Add Raptor")
    page.goto("/account/")
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    with page.expect_navigation():
        press(page, "Sign out")
    assert "will be lost" in asked[0]
    assert page.evaluate(
        "async (url) => [localStorage.length, !await caches.match(url)]", army
    ) == [0, True]


def test_a_new_release_replaces_every_copy(phone, tmp_path):
    newer = tmp_path / "newer"
    for folder in ("armybuilder", "rules", "templates", "static", "fixtures"):
        shutil.copytree(ROOT / folder, newer / folder)
    (newer / "static" / "new.txt").write_text("changes the address of every static file")
    page, server = phone("/healthz"), Server(tmp_path / "data")
    try:
        page.signal.switch_to(server.port)
        page.goto("/")
        build(page, "Polaris Empire", "Tribunators")
        kept(page, army := page.url)
        server.stop()
        server = Server(tmp_path / "data", env={"PYTHONPATH": str(newer)})
        page.signal.switch_to(server.port)
        page.goto("/packs/")
        release = page.locator("body").get_attribute("data-release")
        page.evaluate("async () => void (await navigator.serviceWorker.ready).update()")
        kept(page, army, release)
        page.signal.is_on = False
        page.goto(army)
        expect_total(page, 140)
        assert set(page.evaluate("caches.keys()")) == {f"static {release}", f"pages {release}"}
    finally:
        server.stop()
