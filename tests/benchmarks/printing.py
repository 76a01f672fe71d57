"""A 12-card PDF against Chromium printing the same roster's print page."""

import random

from rules.tournament.pairing import pair
from rules.tournament.standings import Played, standings
from tests.benchmarks.remote import chromium, running
from tests.benchmarks.timing import at_most, medians
from tests.web import WebPlayer

ROUNDS = 10


def run():
    with running() as server, chromium() as start_browser:
        yield from _compare(server, start_browser)


def _pairing():
    """Rounds 3 to 5 of one tournament, with seeded results."""
    games, chance = [], random.Random(1)

    def next_round(turn):
        pairs = pair(standings(range(256), games), games)
        games.extend(Played(*each, chance.choice("ab")) for each in pairs)

    return medians(next_round, rounds=3)[0]


def _compare(server, start_browser):
    player, chance = WebPlayer(server), random.Random(1)
    player.start()
    # A different army each round, as typst remembers what it has laid out.
    armies = [player.start(*chance.sample(sorted(player.cards), 12)) for _ in range(ROUNDS + 2)]
    cookies = [{"name": n, "value": v, "url": server.url} for n, v in player.cookies.items()]

    def launch():
        browser = start_browser()
        context = browser.new_context(java_script_enabled=False)  # or it would fetch our preview
        context.add_cookies(cookies)
        return browser, context.new_page()

    def print_in(page, turn):
        page.goto(f"{server.url}{armies[turn]}print/")
        page.pdf(format="A4")

    def ours(turn):
        assert player.get(f"{armies[turn]}print.pdf").content.startswith(b"%PDF")

    def cold(turn):
        browser, page = launch()
        print_in(page, turn)
        browser.close()

    _, open_page = launch()
    time, *others = medians(ours, lambda turn: print_in(open_page, turn), cold, rounds=ROUNDS)
    yield at_most("Pairing 256 players against a 12-card PDF", _pairing(), time, 10)
    for how, other in zip(["already running", "started for the job"], others, strict=True):
        result = f"{other / time:.1f}× faster ({time:.0f} ms against {other:.0f})"
        yield f"12-card PDF against Chromium, {how}", result, "≥ 5×", other / time >= 5
