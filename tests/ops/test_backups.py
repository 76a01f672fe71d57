import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import parsed, words
from tests.servers import Server, run_command
from tests.web import WebPlayer

RELEASED = Path(__file__).parent.parent / "released"


def assert_holds(today, released, path):
    """Keys may have been added. A card may have been checked, or given another Russian spelling."""
    if isinstance(released, dict):
        untranslated = released.keys() == {"ru", "en"} and released["ru"] == released["en"]
        if "aliases" in released:
            assert {*released["aliases"]} <= {*today.get("aliases", ()), today["name"]["ru"]}, path
            if released["name"]["ru"] in today["aliases"]:
                today["name"]["ru"] = released["name"]["ru"]
            if (released["source"], today["source"]) == ("unverified", "verified"):
                today["source"] = "unverified"
        for key in ["en"] if untranslated else released.keys() - {"aliases"}:
            assert_holds(today[key], released[key], f"{path}/{key}")
    elif isinstance(released, list):
        for pair in zip(today, released, strict=True):
            assert_holds(*pair, path)
    else:
        assert today == released, path


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
def backup(tmp_path):
    """A site as the first release stored it."""
    file = tmp_path / "site.backup"
    file.write_bytes(gzip.decompress((RELEASED / "site-1.sqlite3.gz").read_bytes()))
    return file


def assert_whole(server, release=1):
    """Every file that the release gave its guest and its links, this version gives too."""
    expected = json.loads((RELEASED / f"site-{release}.json").read_text("utf-8"))
    guest = WebPlayer(server, expected["cookies"])
    for path, document in expected["files"].items():
        assert_holds(json.loads(guest.get(path).text), document, path)
    for path in expected["pages"]:
        assert guest.get(path).status == 200, path
    for path, parts in expected["texts"].items():
        page = " ".join(guest.get(path).text.split())
        assert [part for part in parts if part not in page] == [], path
    assert WebPlayer(server).post("/account/sign-in/", **expected["account"]).status == 302


def test_the_first_releases_backup_opens_whole(serve, database, backup, tmp_path):
    assert run_command(tmp_path / "data", "restore", backup, **database).returncode == 0
    server = serve()
    assert_whole(server)
    newcomer = WebPlayer(server)
    assert len(newcomer.entries(newcomer.start("Raptor"))) == 1  # new rows get unused ids


@pytest.mark.parametrize("release", [2, 3, 4, 5, 6, 7])
def test_a_later_releases_backup_opens_whole(serve, database, tmp_path, release):
    """The second adds a 2025 army and battle, a photo, owned models, a mission and a tournament.

    The third was taken from PostgreSQL, and adds imported rows and throttles' counts. The fourth
    has an army, frozen lists, a battle and a handed-in list on cards that have been corrected.
    The fifth has battles with unfinished attacks. The sixth has a curator, waiting, declined and
    accepted suggestions of made-up figures, a retired sample, and a co-edited pack of versions.
    The seventh has a league: two tournaments, a doubt, two names made one, and evening games that
    count, wait, are disputed and were removed.
    """
    backup = tmp_path / "site.backup"
    backup.write_bytes(gzip.decompress((RELEASED / f"site-{release}.sqlite3.gz").read_bytes()))
    assert run_command(tmp_path / "data", "restore", backup, **database).returncode == 0
    assert_whole(serve(), release)


def test_a_released_army_is_unchanged_until_its_owner_updates_it(serve, database, tmp_path):
    backup = tmp_path / "site.backup"
    backup.write_bytes(gzip.decompress((RELEASED / "site-4.sqlite3.gz").read_bytes()))
    assert run_command(tmp_path / "data", "restore", backup, **database).returncode == 0
    expected = json.loads((RELEASED / "site-4.json").read_text("utf-8"))
    owner, army = WebPlayer(serve(), expected["cookies"]), expected["pages"][0]
    page = parsed(owner.get(army))
    assert page.select_one("#status .verdict").text.strip() == "Legal"

    owner.post(f"{army}update-cards/", seen=page.select_one("[name=seen]")["value"])
    after = words(owner.get(army))
    assert "Helix now takes rank 3. Line Clone Infantry, trooper 2 has rank 2" in after
    assert "Helix needs a pilot of rank 3." in after
    assert "Double Hammer twin launcher" in owner.get(expected["pages"][-1]).text  # as handed in


def test_the_first_releases_database_opens_whole_and_is_copied_before_an_upgrade(backup, tmp_path):
    (tmp_path / "data").mkdir()
    live = backup.rename(tmp_path / "data" / "armybuilder.sqlite3")
    sql(live, "DROP TABLE django_session")
    sql(live, "DELETE FROM django_migrations WHERE app = 'sessions'")
    server = Server(tmp_path / "data")
    try:
        assert_whole(server)
    finally:
        server.stop()
    [copy] = (tmp_path / "data").glob("before-upgrade-*")
    assert sql(copy, "SELECT count(*) FROM django_migrations WHERE app = 'sessions'") == [(0,)]


def test_a_backup_while_serving_keeps_who_owns_what(serve, database, tmp_path):
    owner = WebPlayer(serve())
    army = owner.start("Tribunators", "Raptor")
    file = tmp_path / "out.backup"
    assert run_command(tmp_path / "data", "backup", file, **database).returncode == 0
    assert "exists already" in run_command(tmp_path / "data", "backup", file, **database).stderr

    owner.edit(army, "add", statlist=owner.cards["Locust"])
    assert "--replace" in run_command(tmp_path / "data", "restore", file, **database).stderr
    assert len(owner.entries(army)) == 3
    run_command(tmp_path / "data", "restore", file, "--replace", **database)
    assert len(owner.entries(army)) == 2
    [kept] = (tmp_path / "data").glob("before-restore-*")
    assert sql(kept, "SELECT count(*) FROM rosters_entry") == [(3,)]


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: b"hi"]
)
def test_a_damaged_backup_is_refused(backup, tmp_path, damage):
    backup.write_bytes(damage(backup.read_bytes()))
    done = run_command(tmp_path / "data", "restore", backup)
    assert (done.returncode, "Nothing was changed" in done.stderr) == (1, True)


def test_older_code_refuses_newer_data(backup, tmp_path):
    sql(backup, "INSERT INTO django_migrations (app, name, applied) VALUES ('rosters', '9999', 0)")
    assert "newer version" in run_command(tmp_path / "data", "restore", backup).stderr
    backup.rename(tmp_path / "data" / "armybuilder.sqlite3")
    assert "newer version" in run_command(tmp_path / "data", "--no-browser", "--port", 0).stderr


GRANTS = """
from django.contrib.auth.models import Group, Permission
from armybuilder.players.models import Player
curate = Permission.objects.get(codename="curate")
Permission.objects.filter(pk=curate.pk).update(id=9000)
own, member, other = (Player.objects.create(username=x) for x in ("own", "member", "other"))
own.user_permissions.add(9000)
member.groups.create(name="Curators").permissions.add(9000)
own.packs.create(name="Club", edit_token="t").editors.add(other)
"""
EDITORS = "print(*Player.objects.filter(edited_packs__edit_token='t'))"


def test_a_backup_keeps_curators_and_co_editors(database, tmp_path):
    """The site that restores it numbers its permissions otherwise."""
    data, file = tmp_path / "data", tmp_path / "site.backup"
    for command in (["manage", "curator"], ["manage", "shell", "-c", GRANTS], ["backup", file]):
        assert run_command(data, *command, **database).returncode == 0
    assert run_command(tmp_path / "other", "restore", file).returncode == 0
    assert run_command(tmp_path / "other", "manage", "curator").stdout == "Curators: member, own\n"
    assert (
        run_command(tmp_path / "other", "manage", "shell", "-v0", "-c", EDITORS).stdout == "other\n"
    )
