"""The main path in WebKit."""

from contextlib import closing

import pytest

from tests.network import Signal
from tests.webkit import eventually, running


@pytest.fixture
def webkit(tmp_path):
    with running(tmp_path) as browser:
        yield browser


def test_build_share_battle_and_reload(webkit, site):
    webkit.post("/window/rect", width=500, height=900)
    webkit.post("/url", url=site.url)
    webkit.tap('[aria-label="Start Polaris Empire army"], button[value=polaris]')
    webkit.tap('[aria-label="Add Tribunators"]')
    webkit.tap('[aria-label="Add Raptor"]')
    assert webkit.shows('#total[value="200"]')
    army = webkit.run("return location.href")

    webkit.tap("#close-picker")
    webkit.tap("#share")
    assert webkit.shows("#share-link")
    webkit.post("/url", url=webkit.run("return document.querySelector('#share-link').value"))
    assert webkit.shows('#total[value="200"]')

    webkit.post("/url", url=army)
    webkit.tap("#start-battle")
    webkit.tap("#tile-a1 a")
    webkit.tap('[id="man-a1.6"]')
    webkit.tap("#volley-a1")
    webkit.tap("#go-roll")
    assert eventually(lambda: webkit.run("return !document.querySelector('#order')"))
    webkit.tap("#next-round")
    assert webkit.shows('#round[value="2"]')
    webkit.post("/refresh")
    assert webkit.shows('#round[value="2"]')
    assert webkit.shows('[id="man-a1.6"][aria-pressed=true]')


def test_edit_and_reload_without_a_signal(webkit, site):
    with closing(Signal(site.port, lag=0)) as phone:
        webkit.post("/window/rect", width=500, height=900)
        webkit.post("/url", url=phone.url)
        webkit.tap("button[value=polaris]")
        webkit.tap('[aria-label="Add Tribunators"]')
        has_copy = """return caches.match(location.pathname).then((copy) => copy?.text())
          .then((text) => !!navigator.serviceWorker.controller && text?.includes('value="140"'))"""
        assert eventually(lambda: webkit.run(has_copy))

        phone.is_on = False
        webkit.tap("#close-picker")
        army = webkit.run("return location.href")
        webkit.tap("#share")
        assert eventually(lambda: "needs" in webkit.run("return document.body.innerText"))
        assert webkit.run("return location.href") == army

        webkit.tap('[aria-label="Duplicate Tribunators"]')
        webkit.post("/refresh")
        assert webkit.shows('#total[value="280"]')
        assert webkit.shows("#score .unchecked")

        phone.is_on = True
        assert eventually(lambda: webkit.run("return !document.querySelector('#score .unchecked')"))
        assert webkit.shows('#total[value="280"]')
