"""What one result costs with everyone's page open, and how the organiser's page grows."""

import gzip
import re
from dataclasses import replace
from time import perf_counter
from unittest.mock import patch
from urllib.parse import urlencode

from django.test import Client

from armybuilder.players import guests
from armybuilder.rosters.reading import army_of
from armybuilder.site.http import new_token
from armybuilder.tournaments.models import HandedList, Tournament
from armybuilder.tournaments.verdicts import Terms
from armybuilder.tournaments.views.actions import ORGANISERS
from armybuilder.tournaments.writer import organising
from tests.benchmarks.local import player, roster_of, submit
from tests.benchmarks.timing import at_most, medians
from tests.factories import PlayerFactory, RosterFactory


class Tab:
    """An open page, which asks for news as the outbox does."""

    def __init__(self, client, path):
        self.client, self.path, self.view = client, path, {}
        assert self.poll() == 200

    def poll(self):
        return self.read(self.client.get(self.path, self.view, headers={"HX-Request": "true"}))

    def read(self, response):
        if response.status_code == 200:
            head = gzip.decompress(response.content).partition(b"</form>")[0].decode()
            self.view = dict(re.findall(r'name="(\w+)"\s+value="([^"]*)"', head))
        return response.status_code


def event(size, rounds, played, **settings):
    """Everyone has a list for each round that needs one, and round `played` has no results."""
    desk = submit("/tournaments/", {"name": "Cup"})["Location"]
    tournament = Tournament.objects.latest("made_at")
    submit(desk, {"do": "settings", "name": "Cup", "edition": "2005", "rounds": rounds, **settings})
    submit(desk, {"do": "add-many", "names": "\n".join(f"Player {n}" for n in range(size))})
    tournament.refresh_from_db()
    verdict = Terms.of(tournament).verdict_on(army_of(roster_of(10)))
    HandedList.objects.bulk_create(
        HandedList(entrant=entrant, round=number, **verdict)
        for entrant in tournament.entrants.all()
        for number in tournament.list_rounds
    )
    submit(desk, {"do": "reveal", "on": 1})
    sizes = []
    for number in range(1, played + 1):
        for game in tournament.games.filter(round=number - 1):
            points = {"scenario_a": game.pk % 5, "army_a": game.pk, "scenario_b": 2, "army_b": 99}
            tournament.games.filter(pk=game.pk).update(**points)
        assert submit(desk, {"do": "pair", "round": number}).status_code == 302
        sizes.append(len(player().get(desk, headers={"Accept-Encoding": ""}).content))
    return tournament, desk, sizes


def phone_of(entrant):
    client = Client(headers={"Accept-Encoding": "gzip"})
    client.cookies[guests.COOKIE] = token = new_token()
    entrant.player = PlayerFactory(guest_key=guests.key_for(token))
    entrant.save()
    RosterFactory(owner=entrant.player, units=["tribunators", "raptor"])
    return client


def _one_result(**settings):
    tournament, desk, _sizes = event(80, 6, 5, **settings)
    phones = [phone_of(each) for each in tournament.entrants.all()]
    submit(desk, {"do": "reveal", "on": 1})  # a new version, which has those players
    tabs = [Tab(each, tournament.get_absolute_url()) for each in phones]
    organiser, games = Tab(player(), desk), list(tournament.games.filter(round=5))

    def result(turn):
        fields = {"do": "result", "game": games[turn].pk, "named_winner": "a"}
        headers = {"HX-Request": "true", "Idempotency-Key": new_token()}
        assert (
            organiser.read(submit(f"{desk}?{urlencode(organiser.view)}", fields, **headers)) == 200
        )
        assert {tab.poll() for tab in tabs} == {200}

    def idle(_turn):
        assert {tab.poll() for tab in (organiser, *tabs)} == {204}

    return medians(result, idle, rounds=15)


def _recheck(desk):
    """Seconds in all, and under the lock."""
    configure, locked = organising.configure, []

    def timed(*args, **fields):
        start = perf_counter()
        configure(*args, **fields)
        locked.append(perf_counter() - start)

    fields = {"name": "Cup", "edition": "2005", "rounds": 15, "list_per_round": "on", "budget": 900}
    start = perf_counter()
    with patch.dict(ORGANISERS, settings=replace(ORGANISERS["settings"], operation=timed)):
        assert submit(desk, {"do": "settings", **fields}).status_code == 302
    return perf_counter() - start, locked[0]


def run():
    name = "A result and 80 players' next polls in round 5, against 81 idle polls"
    yield at_most(name, *_one_result(), 3)
    yield at_most("The same, with a list for each round", *_one_result(list_per_round="on"), 3)
    _tournament, desk, sizes = event(256, 15, 15, list_per_round="on")
    growth = sizes[-1] / sizes[1]
    said = f"{growth:.2f}× ({sizes[-1] // 1000} KB against {sizes[1] // 1000})"
    yield "The organiser's page at 256 players, round 15 against 2", said, "≤ 1.1×", growth <= 1.1
    whole, locked = _recheck(desk)
    said = f"{locked:.1f} s, of {whole:.1f}"
    yield "The write lock while its 3,840 lists are checked again", said, "≤ 5 s", locked <= 5
