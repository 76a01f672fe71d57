"""On a small phone, in Russian, a finger reaches every control of a battle and of its sheets."""

import pytest

from rules.editions import EDITIONS
from tests import webkit
from tests.fullest_editions import army_file, pack_file
from tests.fullest_site import Visitor
from tests.reach import FAULTS, PHONES
from tests.tables import file_of, ten_a_side

MORTARS = {"2002": "a8", "2005": "a10", "2025": "a9"}
SETTLED = """async () => {
  const outbox = await import(`${location.origin}${document.body.dataset.release}js/outbox.js`);
  do await new Promise((go) => setTimeout(go, 20));
  while (!outbox.isIdle());
}"""
# The chance and the sheet's buttons, without any scrolling.
OUT_OF_VIEW = """() => [...document.querySelectorAll("#order-foot :is(button, dd), #cancel")]
  .filter((node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top < 0 || bottom > innerHeight + 1;
  })
  .map((node) => node.outerHTML)"""


class Screen:
    """What both browsers can do, given `run`, `resize` and `load`."""

    def ids(self, selector):
        return self.run("(css) => [...document.querySelectorAll(css)].map((x) => x.id)", selector)

    def tap(self, control):
        self.run("(id) => document.getElementById(id).click()", control)
        self.run(SETTLED)

    def show(self, anchor):
        self.run("(anchor) => location.replace(`#${anchor}`)", anchor)

    def unfold(self, selector):
        script = "(css) => document.querySelectorAll(css).forEach((x) => (x.open = true))"
        self.run(script, f"{selector} details:not(.menu)")

    def check(self, selector):
        for size in PHONES:
            self.resize(*size)
            assert self.run("() => [innerWidth, innerHeight]") == list(size)
            faults = self.run(OUT_OF_VIEW) + self.run(FAULTS, selector)
            assert not faults, "\n".join([f"{selector}, {size}:", *faults])


class Chromium(Screen):
    def __init__(self, page):
        self.page, self.load = page, page.goto

    def run(self, script, argument=None):
        return self.page.evaluate(script, argument)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def become(self, cookies):
        self.page.context.add_cookies(cookies)


class WebKit(Screen):
    ZOOM = 2

    def __init__(self, driver, root):
        self.driver, self.root = driver, root
        self.load("/")
        window = driver.post("/window/rect", width=800, height=900)
        webkit.eventually(lambda: self.run("() => innerWidth") == 800 / self.ZOOM)
        self.toolbar = window["height"] - self.ZOOM * self.run("() => innerHeight")

    def load(self, path):
        self.driver.post("/url", url=self.root + path)
        webkit.eventually(lambda: self.run("() => document.readyState") == "complete")

    def run(self, script, argument=None):
        return self.driver.run(f"return ({script})(arguments[0])", argument)

    def resize(self, width, height):
        size = {"width": self.ZOOM * width, "height": self.ZOOM * height + self.toolbar}
        self.driver.post("/window/rect", **size)
        webkit.eventually(lambda: self.run("() => [innerWidth, innerHeight]") == [width, height])

    def become(self, cookies):
        for each in cookies:
            self.driver.post("/cookie", cookie={"name": each["name"], "value": each["value"]})


@pytest.fixture(params=["chromium", "webkit"])
def screen(request, site, tmp_path):
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("visit")())
        return
    with webkit.running(tmp_path, zoom=WebKit.ZOOM) as driver:
        yield WebKit(driver, site.url)


@pytest.fixture
def player(site):
    return Visitor(site, {"django_language": "ru"})


def start(screen, site, player, files, mission=None):
    """One phone runs both sides."""
    ours, theirs = (player.import_file(each) for each in files)
    if mission:
        path = player.submit(mission, army=ours.split("/")[2], markers=5)
    else:
        path = player.submit(f"{ours}battle/")
    player.submit(player.link(path, "#invite-link"), army=theirs.split("/")[2])
    screen.become(player.cookies_for(site.url))
    screen.load(path)
    return path


def check_order(screen, control, seen):
    """Its sheets, as far as the highest real dice take it, and then its result."""
    before = screen.run("() => undo.value")
    screen.tap(control)
    for step in range(8):
        if not screen.ids("#order"):
            screen.check("#foot")
            break
        shape = (
            control.partition("-")[0],
            *(x.rstrip("-.0123456789") for x in screen.ids("[id^=ask-]")),
        )
        if shape not in seen:
            seen.add(shape)
            screen.unfold("#order")
            screen.check("#order")
        onward = screen.ids("#go-real") or screen.ids("#go-rest") or screen.ids("#go-on")
        faces = screen.ids(".faces button") if shape[1:] == ("ask-roll",) and step < 3 else []
        if not onward or screen.ids(".field-error"):
            break
        screen.tap((faces or onward)[-1])
    for close in screen.ids("#cancel"):
        screen.tap(close)
    if screen.run("() => undo.value") != before:
        screen.tap("undo")


def check_units(screen, units):
    seen = set()
    for unit in units:
        screen.show(f"unit-{unit}")
        screen.unfold(f"#unit-{unit}")
        screen.check(f"#unit-{unit}")
        screen.tap("turn-a")
        for control in screen.ids(f"#unit-{unit} .unit-orders button:not([role])"):
            check_order(screen, control, seen)
    screen.show("board")


def check_board(screen):
    screen.unfold("#board")
    for side in "ba":
        screen.tap(f"show-{side}")
        screen.check("body")


@pytest.mark.parametrize("edition", EDITIONS)
def test_ten_units_a_side(screen, site, player, edition):
    start(screen, site, player, map(file_of, ten_a_side(edition)))
    for option in screen.ids("#option-grenades, #option-aiming"):
        screen.tap(option)
    check_board(screen)
    check_units(screen, ["a3", "a7", MORTARS[edition]])
    for plastic in screen.ids("#option-plastic"):
        screen.tap(plastic)
        check_order(screen, "shoot-a7", set())
    for control in screen.ids("#scenario, #points-a, #end"):
        check_order(screen, control, set())


@pytest.mark.parametrize("screen", ["chromium"], indirect=True)
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_fullest_cards_and_longest_names(screen, site, player, edition):
    player.import_file(pack_file())
    path = start(screen, site, player, [army_file(edition)] * 2, "/missions/take-and-hold/")
    check_board(screen)
    check_units(screen, ["a1", "a2", "a3", "a4"])
    check_order(screen, "next-round", set())
    screen.tap("end")
    screen.check("#order")
    screen.tap("go-on")
    check_board(screen)
    screen.load(f"{path}log/")
    screen.unfold("main")
    screen.check("body")
