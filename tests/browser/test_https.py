"""The site behind a real proxy, as docs/hosting.md sets it up."""

from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.proxies import Caddy, Nginx
from tests.servers import Server
from tests.steps import (
    add_photo,
    build,
    expect_total,
    kept,
    press,
    settle,
    share,
    sign_in,
    sign_up,
)

FETCH = "async (url) => (await fetch(url)).text()"


@pytest.fixture(scope="module")
def browser_flags():
    """A worker needs it. `Proxy` checks the certificate itself."""
    return ["--ignore-certificate-errors"]


@pytest.fixture(scope="module", params=[Caddy, Nginx])
def site(request, tmp_path_factory):
    proxy = request.param(tmp_path_factory.mktemp("proxy"))
    with ExitStack() as servers, ExitStack() as proxy.signal:
        server = Server(proxy.folder / "data", env={"ARMYBUILDER_PUBLIC_URL": proxy.url})
        servers.callback(server.stop)
        proxy.in_front_of(server.port)
        proxy.signal.enter_context(proxy.running())
        yield proxy


def test_a_player_signs_in_shares_prints_and_uploads(visit, site):
    page = visit()
    build(page, "Polaris Empire", "Tribunators", "Locust")
    press(page, "Done", role="link")
    add_photo(page, "Locust")
    army, link = page.url, share(page)
    assert link.startswith(f"{site.url}/r/")
    name = sign_up(page)

    friend = visit(link)
    expect_total(friend, 230)
    assert friend.locator("img[src*='.jpg']").count() > 0
    assert friend.evaluate(FETCH, f"{link}print.pdf").startswith("%PDF")

    laptop = visit("/account/sign-in/")
    sign_in(laptop, name)
    headers = laptop.goto(army).headers
    expect_total(laptop, 230)
    assert headers["strict-transport-security"] == "max-age=31536000; includeSubDomains"
    assert {c["secure"] for c in laptop.context.cookies() if c["name"] == "sessionid"} == {True}


def test_an_army_is_edited_without_a_signal(visit, site):
    page = visit()
    build(page, "Polaris Empire", "Tribunators", "Locust")
    press(page, "Done", role="link")
    kept(page, army := page.url.partition("?")[0], "Locust")
    site.signal.close()
    try:
        page.goto(army)
        press(page, "Duplicate Locust")
        expect(page.locator("#saving")).to_contain_text("offline")
    finally:
        site.signal.enter_context(site.running())
    page.evaluate("dispatchEvent(new Event('online'))")
    settle(page)
    assert page.evaluate(FETCH, f"{army}roster.json").count('"unit": "locust"') == 2


@pytest.mark.parametrize("megabytes", [60, 120])
def test_a_file_that_is_too_large_gets_our_own_page(visit, tmp_path, megabytes):
    with (file := tmp_path / "video.mp4").open("wb") as opened:
        opened.truncate(megabytes << 20)
    page = visit("/import/", locale="ru", java_script_enabled=False)
    page.locator("[type=file]").set_input_files(file)
    with page.expect_navigation(timeout=60_000) as navigation:
        page.locator("main .primary").click(no_wait_after=True)
    assert navigation.value.status == 413
    expect(page.locator("h1")).to_have_text("Файл слишком большой")


def test_plain_http_leads_to_https(site):
    connection = HTTPConnection("127.0.0.1", site.plain_port)
    connection.request("GET", "/armies/", headers={"Host": "localhost"})
    location = connection.getresponse().headers["Location"]
    assert (location.startswith("https://localhost"), location.endswith("/armies/")) == (True, True)
