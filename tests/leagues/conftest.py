import pytest

from tests.seasons import Club


@pytest.fixture
def club(client, player):
    return Club(client, "Wolf", "Bear", "Fox")
