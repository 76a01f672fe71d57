import os

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import translation
from hypothesis import settings

from armybuilder.players import guests
from tests.factories import PlayerFactory, RosterFactory
from tests.servers import Server, fresh_database

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
DATABASE_FIXTURES = {"db", "transactional_db", "database"}


def pytest_collection_modifyitems(items):
    """What a test asks for tells most of its marks, so that none is forgotten."""
    for item in items:
        fixtures = set(item.fixturenames)
        if item.path.parent.name == "browser":
            item.add_marker("browser")
        if fixtures & {"database", "backup"}:  # these start real processes
            item.add_marker("slow")
        if fixtures & DATABASE_FIXTURES or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def english():
    """A request in Russian must not leave its language to the next test."""
    with translation.override("en"):
        yield


@pytest.fixture
def player(db, client):
    """The guest that `client` is."""
    client.cookies[guests.COOKIE] = "own-token"
    return PlayerFactory(guest_key=guests.key_for("own-token"))


@pytest.fixture
def stranger(db):
    """The client of another guest."""
    client = Client()
    client.cookies[guests.COOKIE] = "other-token"
    client.player = PlayerFactory(guest_key=guests.key_for("other-token"))
    return client


@pytest.fixture
def roster(player):
    return RosterFactory(owner=player)


@pytest.fixture(autouse=True)
def fresh_throttles():
    cache.clear()


@pytest.fixture
def database():
    """The environment that gives a real server an empty database of the suite's kind."""
    with fresh_database(os.environ.get("DATABASE_URL")) as env:
        yield env


@pytest.fixture
def serve(tmp_path, database):
    """Starts real servers on one database, and stops them after the test."""
    servers = []

    def start(*flags, env=None, folder="data", **options):
        servers.append(Server(tmp_path / folder, *flags, env=database | (env or {}), **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
