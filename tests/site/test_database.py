import os
from urllib.parse import urlsplit

import pytest
from django.db import DatabaseError, OperationalError, connection, transaction

from armybuilder.site import views
from tests.programs import free_port, is_listening, program, running
from tests.servers import locked, run_command
from tests.web import WebPlayer

on_postgres = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")


@pytest.fixture
def said(rf):
    request = rf.post("/")
    request.htmx = type("Details", (), {"history_restore_request": False})
    return lambda error: views.database_trouble(request, error).text.partition(".")[0]


@on_postgres
@pytest.mark.parametrize(
    ("state", "message", "title"),
    [
        ("disk_full", "на устройстве не осталось места", "The server's storage is full"),
        ("lock_not_available", "тайм-аут блокировки", "The database is busy"),
        ("deadlock_detected", "обнаружена взаимоблокировка", "The database is busy"),
        ("admin_shutdown", "a full stop, by the clock", "The database cannot be reached"),
    ],
)
def test_postgres_is_understood_in_any_language(db, said, state, message, title):
    statement = f"DO $$ BEGIN RAISE '{message}' USING ERRCODE = '{state}'; END $$"
    with pytest.raises(DatabaseError) as raised, transaction.atomic():
        connection.cursor().execute(statement)
    assert said(raised.value) == title


def test_words_in_an_error_mean_nothing(said):
    error = OperationalError('could not connect to "full-lock.example.org"')
    assert said(error) == "The database cannot be reached"


@on_postgres
@pytest.mark.parametrize(
    ("query", "wait"), [("", "15s"), ("?options=-c%20lock_timeout%3D7s", "7s")]
)
def test_an_operators_own_lock_timeout_stands(database, tmp_path, query, wait):
    script = """from armybuilder.ops.upgrade import upgrade; from django.db import connection
upgrade(); print(connection.cursor().execute("SHOW lock_timeout").fetchone()[0])"""
    url = database["DATABASE_URL"] + query
    done = run_command(tmp_path, "manage", "shell", "-v0", "-c", script, DATABASE_URL=url)
    assert done.stdout == f"{wait}\n"


@on_postgres
def test_pgbouncer_lets_us_in_and_a_lock_still_times_out(serve, database, tmp_path):
    real, port = urlsplit(database["DATABASE_URL"]), free_port()
    login = f"user={real.username}" + f" password={real.password}" * bool(real.password)
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\nsite = host={real.hostname} port={real.port or 5432}"
        f" dbname={real.path[1:]} {login}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    )
    unprivileged = ["-u", "nobody"] * (os.geteuid() == 0)  # it refuses to run as root
    command = [program("pgbouncer"), *unprivileged, tmp_path / "pgbouncer.ini"]
    with running(command, lambda: is_listening(port)):
        url = f"postgres://{real.username}@127.0.0.1:{port}/site"
        server = serve(env={"DATABASE_URL": url, "ARMYBUILDER_LOCK_WAIT": "1"})
        owner = WebPlayer(server)
        army = owner.start("Tribunators")
        with locked(server, database):
            refused = owner.edit(army, "add", statlist=owner.cards["Raptor"])
        server.stop()
    assert (refused.status, "The database is busy" in refused.text) == (503, True)
