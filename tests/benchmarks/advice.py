"""Odds, comparison and completion against an ordinary edit."""

from armybuilder.formats.bundled import bundle
from tests.benchmarks.local import editing, getting, player, roster_of
from tests.benchmarks.timing import at_most, medians
from tests.factories import RosterFactory

POLARIS = """tribunators heavy-clone-infantry security-clone-infantry demolisher locust thunder
    raptor twin-cannon"""
PROTECTORATE = """assault-special-forces cyber-infantry velian-militia werewolf hurricane sprut
    gryphon salamander"""


def run():
    owner = player().player
    for token, side, units in (("p", "polaris", POLARIS), ("t", "protectorate", PROTECTORATE)):
        RosterFactory(owner=owner, share_token=token, side=side, units=units.split())
    empty = RosterFactory(owner=owner, budget=2000)
    cards = [card.id for card in bundle().cards("2005")]

    def varied(address):
        return lambda turn: getting(address(turn))(turn)

    def heaviest(turn):
        query = {
            "range": "12D20",
            "power": f"20D100+{turn}",
            "kind": "flyer",
            "armor": 60,
            "shots": 3,
        }
        assert player().get("/odds/2005/shot/", query).status_code == 200

    jobs = {
        "An odds page": varied(
            lambda n: f"/odds/2005/shot/?attacker={cards[n]}&target={cards[n + 11]}"
        ),
        "Comparing two armies of 700 points": varied(
            lambda n: f"/compare/?a=p&b=t&distance={n + 1}"
        ),
        "A 2,000-point completion": getting(f"{empty.get_absolute_url()}finish/"),
        "Odds of the largest dice not refused": heaviest,
    }
    edit, *times = medians(editing(roster_of(30)), *jobs.values(), rounds=15)
    for name, time in zip(jobs, times, strict=True):
        yield at_most(f"{name}, against an edit", time, edit, 10)
