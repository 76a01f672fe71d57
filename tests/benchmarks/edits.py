"""An edit against a plain view, a larger roster, and a full database."""

import shutil

from django.db import connection

from armybuilder.players.models import Player
from armybuilder.rosters.models import Entry, Roster
from tests.benchmarks.local import adding, editing, getting, naming, roster_of
from tests.benchmarks.timing import at_most, medians
from tests.factories import faction_row, statlist_row
from tests.queries import queries

STORED = 100_000


def run():
    small, large = roster_of(30, share_token="small"), roster_of(300)
    times = medians(editing(small), getting("/plain/"), rounds=60)
    yield at_most("An edit at 30 entries against a plain 30-row view", *times, 7)
    times = medians(naming(small), getting("/plain/"), rounds=60)
    yield at_most("An edit that types a new nickname, against the same view", *times, 7)
    times = medians(adding(30), getting("/plain/"))
    yield at_most("An edit that adds the 30th entry, against the same view", *times, 9)
    times = medians(getting("/r/small/"), getting("/plain/"), rounds=60)
    yield at_most("A share page against the same view", *times, 6)
    yield at_most("An edit at 300 entries against 30", *medians(editing(large), editing(small)), 10)
    star_system = roster_of(30, edition="2025", vehicle_discount=30)
    times = medians(naming(star_system), naming(small), rounds=60)
    yield at_most("An edit with the catalogue of 2025 against that of 2005", *times, 1.1)
    counts = [_queries(editing(roster)) for roster in (small, large)]
    yield (
        "Queries at 30 and 300 entries",
        f"{counts[0]} and {counts[1]}",
        "equal",
        len(set(counts)) == 1,
    )

    empty = connection.settings_dict["NAME"]
    connection.close()
    full = shutil.copy(empty, f"{empty}.full")
    _use(full)
    _fill()
    for name, path in (("Builder", small.get_absolute_url()), ("Share page", "/r/small/")):
        rounds = [(_time_on(full, path), _time_on(empty, path)) for _ in range(9)]
        time, base = (sorted(times)[4] for times in zip(*rounds, strict=True))
        yield at_most(f"{name} with 100,000 rosters against none", time, base, 1.2)


def _queries(job):
    job(1)
    return len(queries(lambda: job(0)))


def _use(file):
    connection.close()
    connection.settings_dict["NAME"] = file


def _time_on(file, path):
    _use(file)
    return medians(getting(path), rounds=7)[0]


def _fill():
    faction, card = faction_row("polaris"), statlist_row("raptor")
    for batch in range(STORED // 5000):
        owners = Player.objects.bulk_create(Player(username=f"{batch}-{n}") for n in range(1000))
        rosters = Roster.objects.bulk_create(
            Roster(owner=owner, faction=faction, edition="2005", share_token=f"{owner.pk}-{n}")
            for owner in owners
            for n in range(5)
        )
        Entry.objects.bulk_create(
            Entry(roster=roster, key=n, position=n, statlist=card)
            for roster in rosters
            for n in range(5)
        )
