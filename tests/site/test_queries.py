"""How many queries each main page makes, whatever the size of what it shows."""

import pytest

from armybuilder.tournaments.models import Tournament
from tests.factories import BattleFactory, CardFactory, RosterFactory, statlist_row
from tests.queries import queries
from tests.seasons import Club

PINNED = {
    "home": 9,
    "armies": 9,
    "catalogue": 6,
    "builder": 9,
    "edit": 18,
    "add": 20,
    "shared": 5,
    "print": 7,
    "odds": 5,
    "battle": 7,
    "tap": 12,
    "tournament": 11,
    "organiser": 13,
    "league": 14,
    "league desk": 18,
}


def requests(client, player, size):
    units = ["tribunators", "locust"] * size
    roster = RosterFactory(owner=player, units=units, share_token="t")
    RosterFactory.create_batch(size, owner=player, units=["raptor"])
    CardFactory.create_batch(size, pack__owner=player)
    battle = BattleFactory(roster=roster, opponent=RosterFactory(units=units)).get_absolute_url()
    desk = client.post("/tournaments/", {"name": "Cup"}).url
    public, army = Tournament.objects.get().get_absolute_url(), roster.get_absolute_url()
    client.post(public, {"do": "enter", "player": "Wolf"})
    client.post(public, {"do": "hand-in", "army": roster.pk})
    for number in range(2 * size):
        client.post(desk, {"do": "add", "player": f"Player {number}"})
    client.post(desk, {"do": "pair", "round": 1})
    club = Club(client, *(f"Member {number}" for number in range(size + 1)))
    client.post(club.path, {"do": "enter", "player": "Wolf"})
    club.do("join", tournament=desk.split("/")[2])
    for name in club.phones:
        club.start("Wolf", name).play(("Wolf", name, 1, 0))
        club.log(name, "Wolf")
    raptor = statlist_row("raptor").pk

    def get(path):
        return lambda turn: client.get(path)

    def post(path, fields):
        return lambda turn: client.post(path, fields(turn), headers={"HX-Request": "true"})

    return {
        "home": get("/"),
        "armies": get("/armies/"),
        "catalogue": get("/catalogue/2005/"),
        "builder": get(army),
        "edit": post(f"{army}fit/", lambda turn: {"entry": "e2", "choice": 1 - turn}),
        "add": post(f"{army}add/", lambda turn: {"statlist": raptor}),
        "shared": get("/r/t/"),
        "print": get(f"{army}print/"),
        "odds": get("/odds/2005/shot/"),
        "battle": get(battle),
        "tap": post(battle, lambda turn: {"do": f"gauge:a2:{turn + 1}"}),
        "tournament": get(public),
        "organiser": get(desk),
        "league": get(club.path),
        "league desk": get(club.address),
    }


def queries_of(request):
    def answered():
        assert request(1).status_code == 200

    return queries(answered)


@pytest.mark.parametrize("size", [1, 8])
def test_each_page_makes_its_pinned_number_of_queries(client, player, size):
    counts = {}
    for page, request in requests(client, player, size).items():
        request(0)  # parses its cards
        made = queries_of(request)
        counts[page] = len(made)
        assert sum('FROM "catalogue_pack" ' in sql for sql in made) <= 1, page
    assert counts == PINNED


def test_a_throttles_new_period_does_not_change_the_count(client, player, settings):
    edit = requests(client, player, 1)["edit"]
    edit(0)
    settings.THROTTLES = settings.THROTTLES | {"write": (100, 10**9)}  # as if the minute had turned
    assert len(queries_of(edit)) == PINNED["edit"]
