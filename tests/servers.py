"""The `armybuilder` command in a process of its own."""

import os
import re
import secrets
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "armybuilder"]


def environment(data_dir, **extra):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile Django anew
    kept = {
        k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    }
    own = {"ARMYBUILDER_DATA_DIR": str(data_dir), "ARMYBUILDER_AUTO_BACKUP": "0"}
    return kept | own | {"LC_ALL": "C.UTF-8"} | extra


def run_command(data_dir, *words, **env):
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        env=environment(data_dir, **env),
        capture_output=True,
        text=True,
        timeout=120,
    )


@contextmanager
def fresh_database(url):
    """A new database on that PostgreSQL server, as environment variables. None is SQLite."""
    if not url:
        yield {}
        return
    import psycopg

    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def locked(server, database):
    if database:
        import psycopg

        with psycopg.connect(database["DATABASE_URL"]) as other:
            other.execute("SELECT 1 FROM rosters_roster FOR UPDATE")
            yield
    else:
        with closing(sqlite3.connect(server.data_dir / "armybuilder.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


class Server:
    def __init__(self, data_dir, *flags, command=COMMAND, env=None, wait=True):
        self.data_dir, self.env = data_dir, env or {}
        self.process = subprocess.Popen(
            [*command, "--no-browser", "--port", "0", *flags],
            env=environment(data_dir, **self.env),
            cwd=data_dir.parent,
            stdout=subprocess.PIPE,
            text=True,
        )
        if wait:
            self.wait()

    def wait(self):
        line = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)", line)
        assert found, f"the server did not start: {line!r}"
        self.url, self.port = found[0], int(found[1])

    def appoint_curator(self, name):
        done = run_command(self.data_dir, "manage", "curator", name, **self.env)
        assert done.returncode == 0, done.stderr

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
