import pytest

from armybuilder.tournaments.models import Tournament
from tests.events import Page, enter, new_phone


@pytest.fixture
def tournament(client, player):
    address = client.post("/tournaments/", {"name": "Winter Cup"}).url
    tournament = Tournament.objects.get()
    tournament.do = lambda do, **fields: client.post(address, {"do": do, **fields}, follow=True)
    tournament.address = address
    tournament.desk = lambda below="": Page(client, address + below)
    tournament.set = lambda **fields: tournament.desk().press("[value=settings]", **fields)
    return tournament


@pytest.fixture
def helper(tournament):
    """A second organiser."""
    phone = new_phone()
    phone.post(f"/tournaments/help/{tournament.helper_token}/")
    phone.desk = lambda below="": Page(phone, tournament.address + below)
    return phone


@pytest.fixture
def game(tournament):
    """The only one of round 1, with revealed lists. `a` and `b` are its players' phones."""
    phones = {name: enter(tournament, name, ["tribunators"]) for name in ("Wolf", "Bear")}
    tournament.do("reveal", on=1)
    tournament.do("pair", round=1)
    game = tournament.games.get()
    game.a, game.b = phones[game.one.name], phones[game.other.name]
    game.now = lambda: tournament.games.get(pk=game.pk).result.key
    return game
