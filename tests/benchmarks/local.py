"""The site in this process, on a database file of its own."""

from functools import cache
from itertools import cycle, islice

from django.conf import settings
from django.test import Client

from armybuilder.ops.upgrade import upgrade
from armybuilder.players import guests
from armybuilder.site.http import new_token
from tests.factories import PlayerFactory, RosterFactory, statlist_row
from tests.helpers import edit

UNITS = [
    "heavy-clone-infantry",
    "locust",
    "heavy-assault-troopers",
    "demolisher",
    "raptor",
    "mortar",
]


@cache
def player():
    settings.ROOT_URLCONF = "tests.benchmarks.plain"
    settings.ALLOWED_HOSTS.append("testserver")
    upgrade()
    client = Client()
    client.cookies[guests.COOKIE] = "token"
    client.player = PlayerFactory(guest_key=guests.key_for("token"))
    return client


def roster_of(size, **fields):
    return RosterFactory(owner=player().player, units=list(islice(cycle(UNITS), size)), **fields)


def editing(roster):
    """A job that refits a vehicle, as htmx would ask."""

    def job(turn):
        answer = edit(player(), roster, "fit", entry="e2", choice=turn % 2, selected="e2")
        assert answer.status_code == 200

    return job


def naming(roster):
    """An edit that every edition has."""

    def job(turn):
        answer = edit(player(), roster, "describe", entry="e2", nickname=new_token(), selected="e2")
        assert answer.status_code == 200

    return job


def adding(size):
    """Each round adds another unit to another army, whose builder has been drawn once before."""
    rosters = [roster_of(size - 2) for _ in range(32)]
    cards = [statlist_row(unit).pk for unit in UNITS]

    def job(turn, ahead=1):
        card = cards[(turn + ahead) % len(cards)]
        assert edit(player(), rosters[turn], "add", statlist=card).status_code == 200

    for turn in range(len(rosters)):
        job(turn, ahead=0)
    return job


def getting(path):
    def job(turn):
        assert player().get(path).status_code == 200

    return job
