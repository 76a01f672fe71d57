"""50 players editing without a pause for 60 seconds, on loopback."""

from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from time import perf_counter

from tests.benchmarks.remote import megabytes, on_each_database
from tests.web import WebPlayer

PLAYERS, SECONDS, MOST_EDITS = 50, 60, 400


def run():
    for name, server in on_each_database():
        yield f"50 players for 60 s on {name}", *_crowd(server)


def _crowd(server):
    players = [WebPlayer(server) for _ in range(PLAYERS)]
    armies = [player.start("Tribunators") for player in players]
    start, times = perf_counter(), []

    def play(player, army):
        statuses = []
        while perf_counter() - start < SECONDS and len(statuses) < MOST_EDITS:
            sent = perf_counter()
            statuses.append(player.edit(army, "add", statlist=player.cards["Raptor"]).status)
            times.append(perf_counter() - sent)
        return statuses

    with ThreadPoolExecutor(PLAYERS) as pool:
        answers = list(pool.map(play, players, armies))
    rate = len(times) / (perf_counter() - start)
    saved = sum(statuses.count(200) for statuses in answers)
    lost = saved - sum(len(p.entries(army)) - 1 for p, army in zip(players, armies, strict=True))
    result = (
        f"{len(times) - saved} errors, {lost} lost; {rate:.0f} edits/s, "
        f"p95 {quantiles(times, n=20)[-1]:.2f} s, {megabytes(server, 'VmHWM')} MB"
    )
    return result, "no error or loss", saved == len(times) and not lost
