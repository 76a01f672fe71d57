import pytest

from armybuilder.tournaments.models import Tournament


@pytest.fixture
def tournament(client, player):
    address = client.post("/tournaments/", {"name": "Winter Cup"}).url
    tournament = Tournament.objects.get()
    tournament.do = lambda do, **fields: client.post(address, {"do": do, **fields}, follow=True)
    tournament.address = address
    return tournament
