"""Real processes, on whichever database the suite runs on."""

import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from http.client import HTTPException
from itertools import islice

from tests.servers import locked
from tests.web import WebPlayer, until_admitted


def test_two_processes_that_start_together_serve_one_site_to_16_clients(serve, database):
    # On PostgreSQL they share nothing else, not even a data folder.
    servers = [serve(wait=False, folder=name if database else "data") for name in "ab"]
    for server in servers:
        server.wait()
    owner = WebPlayer(servers[0])
    army = owner.start("Tribunators")

    def client(number):
        tabs = [WebPlayer(server, owner.cookies) for server in servers]
        marks = [f"{number}-{turn}" for turn in range(3)]
        # Each edit is sent to both processes, as a retry would be.
        card = owner.cards["Raptor"]
        return [
            until_admitted(tab.edit, army, "add", statlist=card, once=mark)
            for mark in marks
            for tab in tabs
        ]

    with ThreadPoolExecutor(16) as pool:
        assert {status for answers in pool.map(client, range(16)) for status in answers} == {200}
    assert [entry.get("number") for entry in owner.entries(army)] == [None, *range(1, 49)]


def test_no_acknowledged_edit_is_lost_when_the_server_is_killed(serve):
    server = serve()
    owner = WebPlayer(server)
    army, acknowledged, in_doubt = owner.start(), [], []

    def add(tab, mark):
        return tab.edit(army, "add", statlist=owner.cards["Raptor"], once=mark).status

    def client(number):
        tab = WebPlayer(server, owner.cookies)
        for mark in (f"{number}-{turn}" for turn in range(100)):
            try:
                assert add(tab, mark) == 200
            except (OSError, HTTPException):
                in_doubt.append(mark)
                break
            acknowledged.append(mark)

    with ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(client, number) for number in range(4)]
        while len(acknowledged) < 20 and not any(each.done() for each in clients):
            time.sleep(0.01)
        server.process.kill()
    assert [each.exception() for each in clients] == [None] * 4

    tab = WebPlayer(serve(), owner.cookies)
    assert len(tab.entries(army)) >= len(acknowledged) >= 20
    assert [add(tab, mark) for mark in in_doubt] == [200] * 4
    assert len(tab.entries(army)) == len(acknowledged) + 4


def test_a_locked_database_gives_an_honest_error(serve, database):
    server = serve(env={"ARMYBUILDER_LOCK_WAIT": "1"})
    owner = WebPlayer(server)
    army = owner.start("Tribunators")
    with locked(server, database):
        refused = owner.edit(army, "add", statlist=owner.cards["Raptor"], once="m")
        assert len(owner.entries(army)) == 1
    assert (refused.status, "busy" in refused.text) == (503, True)
    owner.edit(army, "add", statlist=owner.cards["Raptor"], once="m")
    assert len(owner.entries(army)) == 2


def test_taps_at_once_keep_a_battle_whole(serve):
    server = serve()
    owner = WebPlayer(server)
    battle = owner.post(f"{owner.start('Tribunators', 'Reapers')}battle/").headers["Location"]
    troopers = [f"a{squad}.{row}" for squad in (1, 2) for row in range(1, 6)]

    def tap(trooper):
        return until_admitted(WebPlayer(server, owner.cookies).post, battle, do=f"dead:{trooper}:1")

    with ThreadPoolExecutor(10) as pool:
        assert set(pool.map(tap, troopers)) == {302}
    server.stop()
    page = WebPlayer(serve(), owner.cookies).get(battle).text
    assert [trooper for trooper in troopers if f'value="dead:{trooper}:0"' not in page] == []


def test_writers_that_wait_for_a_lock_leave_threads_for_readers(serve, database):
    server = serve(env={"ARMYBUILDER_LOCK_WAIT": "100"})
    owner = WebPlayer(server)
    army = owner.start("Tribunators")

    def add(_):
        return WebPlayer(server, owner.cookies).edit(army, "add", statlist=owner.cards["Raptor"])

    with ThreadPoolExecutor(20) as pool:
        with locked(server, database):
            writers = [pool.submit(add, n) for n in range(20)]
            turned_away = [each.result() for each in islice(as_completed(writers, 60), 16)]
            assert WebPlayer(server).get("/healthz").text == "ok"
        saved = [each.result().status for each in writers].count(200)
    assert {(answer.status, "busy" in answer.text) for answer in turned_away} == {(503, True)}
    assert (saved, len(WebPlayer(server, owner.cookies).entries(army))) == (4, 5)


def test_a_file_that_is_too_large_gets_a_message(serve):
    answer = WebPlayer(serve()).upload("/import/", file=bytes(60 << 20))
    assert (answer.status, "The file is too large" in answer.text) == (413, True)
