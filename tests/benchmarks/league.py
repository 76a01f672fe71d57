"""How a league's public page grows with its games."""

from random import Random

from django.test import Client

from armybuilder.leagues import fielded
from armybuilder.leagues.models import EveningGame, League
from armybuilder.rosters.reading import army_of
from armybuilder.tournaments.verdicts import Terms
from tests.benchmarks.local import roster_of, submit
from tests.benchmarks.timing import at_most, medians
from tests.benchmarks.tournament import event
from tests.queries import queries

MEMBERS, ROUNDS = 40, 5  # so a tournament has 100 games


def season(games):
    """A job that reads it. Half its games are in tournaments; each side has ten units."""
    desk = submit("/leagues/", {"name": "Season"})["Location"]
    league, dice = League.objects.latest("made_at"), Random(games)
    for _ in range(games // 2 // (MEMBERS // 2 * ROUNDS)):
        tournament = event(MEMBERS, ROUNDS, ROUNDS)[0]
        tournament.games.filter(round=ROUNDS).update(named_winner="a")
        submit(desk, {"do": "join", "tournament": tournament.pk})
    members, army = list(league.present), fielded.of_army(Terms.of(league), army_of(roster_of(10)))
    played = {"league": league, "played_on": "2026-01-01", "list_a": army, "list_b": army}
    EveningGame.objects.bulk_create(
        EveningGame(one=one, other=other, named_winner=dice.choice("ab"), **played)
        for one, other in (dice.sample(members, 2) for _ in range(games // 2))
    )

    def read(_turn=0):
        assert f"Games: {games}" in Client().get(league.get_absolute_url()).text

    return read


def run():
    large, small = season(2000), season(200)
    yield at_most("A league's public page at 2,000 games, against 200", *medians(large, small), 10)
    many, few = len(queries(large)), len(queries(small))
    yield "Its queries", f"{many} against {few}", "the same", many == few
