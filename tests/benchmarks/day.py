"""A tournament's round: 64 phones in 32 battles, each with the tournament's page open too."""

import json
import random
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from tests.benchmarks.remote import megabytes, on_each_database
from tests.web import WebPlayer

PHONES, SECONDS = 64, 60
POLL_EVERY, TAP_EVERY = 2, 10  # seconds: as the pages poll, and on average
UNITS = ["Tribunators", "Locust", "Heavy Clone Infantry", "Raptor", "Mortar"]


def run():
    for name, server in on_each_database():
        yield f"A tournament day on {name}", *_day(server)


class Tab:
    """An open page, which asks for news and sends taps as the outbox does."""

    def __init__(self, player, path):
        self.player, self.path, self.since = player, path, ""
        self.statuses = []
        self.send("GET")

    def send(self, method, body=None, **headers):
        headers |= {"HX-Request": "true"}
        answer = self.player.send(method, f"{self.path}?since={self.since}", body, **headers)
        if answer.status == 200:
            self.since = re.search(r'name="since"\s+value="([^"]*)"', answer.text)[1]
        self.statuses.append(answer.status)
        return answer.status

    def tap(self, **fields):
        return self.send("POST", urlencode(fields), **{"Idempotency-Key": secrets.token_hex(8)})


def _field(player, path, name):
    return BeautifulSoup(player.get(path).text, "html.parser").select_one(f"[name={name}]")["value"]


def _seat_everyone(server):
    organiser, players = WebPlayer(server), [WebPlayer(server) for _ in range(PHONES)]
    desk = organiser.post("/tournaments/", name="Cup", edition="2005").headers["Location"]
    tournament = re.search(r"/t/\w+/", organiser.get(desk).text)[0]
    for number, player in enumerate(players):
        army = player.start(*UNITS)
        player.post(tournament, do="enter", player=f"Player {number}")
        assert player.post(tournament, do="hand-in", army=army).status == 302
    organiser.connection.close()  # it has been idle for long
    assert organiser.post(desk, do="reveal", on=1).status == 302
    assert organiser.post(desk, do="pair", round=1).status == 302
    phones = []
    for player in (WebPlayer(server, each.cookies) for each in players):
        game = _field(player, tournament, "game")
        battle = player.post(f"{tournament}battle/", game=game).headers["Location"]
        phones.append((Tab(player, battle), Tab(player, tournament), game))
    return phones


def _actions(tab):
    return len(json.loads(tab.player.get("/everything.json").text)["battles"][0]["events"])


def _day(server):
    phones = _seat_everyone(server)
    battles = {battle.path: battle for battle, _tournament, _game in phones}
    assert len(battles) == PHONES // 2
    before, waits, end = sum(map(_actions, battles.values())), [], time.monotonic() + SECONDS

    def play(number):
        (battle, tournament, game), chance, saved = phones[number], random.Random(number), 0
        side = "a" if battles[battle.path] is battle else "b"
        time.sleep(chance.random() * POLL_EVERY)
        while (start := time.monotonic()) < end:
            if chance.random() < POLL_EVERY / TAP_EVERY:
                saved += battle.tap(do=f"gauge:{side}2:{saved % 3 + 1}") == 200
                waits.append(time.monotonic() - start)
            else:
                battle.send("GET")
            tournament.send("GET")
            time.sleep(max(start + POLL_EVERY - time.monotonic(), 0))
        tournament.tap(do="report", game=game, named_winner="a")
        return saved

    with ThreadPoolExecutor(PHONES) as pool:
        saved = sum(pool.map(play, range(PHONES)))
    statuses = [
        status
        for battle, tournament, _ in phones
        for status in battle.statuses + tournament.statuses
    ]
    errors = sum(status not in (200, 204) for status in statuses)
    lost = saved - (sum(map(_actions, battles.values())) - before)
    middle, *_, slow = quantiles(waits, n=20)[9:]
    result = (
        f"{errors} errors in {len(statuses)} requests, {lost} of {saved} taps lost; "
        f"a tap takes {middle:.2f} s, p95 {slow:.2f} s; {megabytes(server, 'VmHWM')} MB"
    )
    return result, "no error or loss", not errors and not lost
