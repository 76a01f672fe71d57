import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import date, timedelta

import pytest
from django.utils import timezone
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.ops import backups, daily_backups, storage
from armybuilder.ops.daily_backups import NAME, back_up_if_due, days_to_keep
from tests.factories import RosterFactory
from tests.programs import until
from tests.servers import Server, run_command
from tests.web import WebPlayer

ON = {"ARMYBUILDER_AUTO_BACKUP": "1"}


def test_daily_use_keeps_a_week_and_four_mondays():
    kept = set()
    for day in (date(2026, 1, 1) + timedelta(n) for n in range(365)):
        kept = days_to_keep({*kept, day})
        assert day.month < 3 or 28 <= (day - min(kept)).days <= 34
    assert sorted(day.day for day in kept) == [7, 14, 21, 25, 26, 27, 28, 29, 30, 30, 31]


@given(st.sets(st.dates(date(2025, 1, 1), date(2027, 1, 1))))
def test_the_last_seven_are_kept_however_old(days):
    kept = days_to_keep(days)
    assert {*sorted(days)[-7:]} <= kept <= days
    assert (len(kept) <= 11, days_to_keep(kept)) == (True, kept)


@pytest.fixture
def folder(db, settings, tmp_path, monkeypatch):
    """The suite's database cannot be copied from within its transaction, so a word stands in."""
    settings.BACKUP_DIR = tmp_path / "backups"
    settings.BACKUP_DIR.mkdir()
    monkeypatch.setattr(backups, "back_up", lambda file: file.write_text("new"))
    monkeypatch.setattr(daily_backups, "failure", None)
    return settings.BACKUP_DIR


@pytest.fixture
def in_use(folder):
    RosterFactory(units=["raptor"])


def put(folder, *days_ago):
    files = [folder / NAME.format(timezone.localdate() - timedelta(n)) for n in days_ago]
    for file in files:
        file.write_text("old")
    return files


def contents():
    return [file.read_text() for file in daily_backups.stored().values()]


def test_a_new_site_waits_for_something_to_keep(folder):
    RosterFactory()
    back_up_if_due()
    assert contents() == []
    RosterFactory(units=["raptor"])
    back_up_if_due()
    assert contents() == ["new"]


def test_there_is_one_a_day(folder, in_use):
    put(folder, 0)
    back_up_if_due()
    assert contents() == ["old"]


@pytest.mark.parametrize(("held", "after"), [((1, 1), "new"), ((2, 1), "old"), ((1, 2), "old")])
def test_closing_renews_todays_unless_the_site_has_shrunk(folder, in_use, monkeypatch, held, after):
    put(folder, 0)
    monkeypatch.setattr(backups, "head_count", lambda _: held)
    daily_backups.back_up_at_close()
    assert contents() == [after]


def test_a_drive_that_is_not_plugged_in_is_noticed(folder, in_use, settings):
    settings.BACKUP_DIR = folder / "stick" / "backups"
    with pytest.raises(FileNotFoundError):
        back_up_if_due()
    assert list(folder.iterdir()) == []


def test_they_can_be_switched_off(folder, in_use, settings):
    settings.AUTO_BACKUP = False
    back_up_if_due()
    daily_backups.back_up_at_close()
    assert contents() == []


def test_only_our_own_old_files_and_drafts_are_deleted(folder, in_use):
    put(folder, *range(1, 60))
    others = [folder / name for name in ("site.backup", NAME.format("2020-13-45"), "notes.txt")]
    for file in others:
        file.touch()
    (draft := folder / f".{NAME.format('2020-01-01')}-abc").mkdir()
    back_up_if_due()
    assert contents() == [*["old"] * 10, "new"]
    assert ([file.exists() for file in others], draft.exists()) == ([True] * 3, False)


def test_a_clock_that_was_ahead_does_not_push_out_todays(folder, in_use):
    put(folder, *range(-400, -300, 7))
    back_up_if_due()
    assert contents()[0] == "new"


def test_one_process_at_a_time(folder, in_use):
    with FileLock(folder / ".lock"):
        back_up_if_due()
    assert (contents(), daily_backups.failure) == ([], None)


@pytest.mark.parametrize("spare", [-1, 0])
def test_none_is_made_at_the_cost_of_a_full_disk(folder, in_use, monkeypatch, spare):
    put(folder, *range(1, 60))
    monkeypatch.setattr(storage, "database_size", lambda: 1000)
    monkeypatch.setattr(storage, "free_and_total", lambda _: (1000 + (256 << 20) + spare, 1 << 40))
    if spare < 0:
        with pytest.raises(backups.BackupError, match="too little free space"):
            back_up_if_due()
        assert contents() == ["old"] * 59
    else:
        back_up_if_due()
        assert contents()[-1] == "new"


def test_servers_in_use_make_one_that_restores(serve, database, tmp_path):
    env = ON | {"ARMYBUILDER_BACKUP_DIR": str(tmp_path / "копии сайта")}
    owner = WebPlayer(idle := serve())
    army = owner.start("Tribunators", "Raptor")
    idle.stop()
    servers = [serve(env=env) for _ in range(2)]
    for server in servers:
        WebPlayer(server).get("/")
    [file] = until(lambda: list((tmp_path / "копии сайта").glob("*.backup")))
    assert file.stat().st_mode & 0o077 == 0
    for server in servers:
        server.stop()

    listed = run_command(tmp_path / "new", "backups", **env).stdout
    assert listed == f"{file} (players: 1, armies: 1)\n"
    restored = run_command(tmp_path / "new", "restore", "--latest", **env).stdout
    assert restored == f"Restored: {listed}"
    again = serve(folder="new", env={"DATABASE_URL": ""})
    assert len(WebPlayer(again, owner.cookies).entries(army)) == 2


@pytest.fixture
def site_with_a_backup(tmp_path):
    data = tmp_path / "data"
    run_command(data, "manage", "createsuperuser", "--noinput", "--username", "host")
    (data / "backups").mkdir()
    assert run_command(data, "backup", data / "backups" / NAME.format("2026-01-01")).stderr == ""
    return data


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage", [lambda data: b"x" * len(data), lambda data: data[: len(data) // 2]]
)
def test_a_damaged_database_is_kept_aside_by_a_restore(site_with_a_backup, damage):
    data, live = site_with_a_backup, site_with_a_backup / "armybuilder.sqlite3"
    live.write_bytes(remains := damage(live.read_bytes()))
    assert "restore --latest --replace" in run_command(data, "--no-browser", "--port", 0).stderr
    assert "--replace" in run_command(data, "restore", "--latest").stderr
    assert "players: 1" in run_command(data, "restore", "--latest", "--replace").stdout
    assert [file.read_bytes() for file in data.glob("before-restore-*.sqlite3")] == [remains]
    assert run_command(data, "manage", "curator", "host").stdout == "Curators: host\n"


@pytest.mark.slow
def test_a_copy_that_would_not_restore_is_not_kept(site_with_a_backup, tmp_path):
    with closing(sqlite3.connect(site_with_a_backup / "armybuilder.sqlite3")) as live, live:
        live.execute("DELETE FROM catalogue_unit")
    (tmp_path / "out").mkdir()
    done = run_command(site_with_a_backup, "backup", tmp_path / "out" / "site.backup")
    assert ("The copy is damaged" in done.stderr, list((tmp_path / "out").iterdir())) == (True, [])


def test_an_emptied_site_points_to_its_backups(site_with_a_backup, serve):
    shutil.move(site_with_a_backup / "backups", backups := site_with_a_backup.parent / "backups")
    said = serve(folder="new", env=ON | {"ARMYBUILDER_BACKUP_DIR": str(backups)}).process.stdout
    assert said.readline() == f"A backup is made once a day, in {backups}\n"
    assert said.readline().startswith("The site is empty, but has backups.")


@pytest.mark.slow
@pytest.mark.parametrize("doubt", ["emptied", "unreadable", "dated ahead"])
def test_a_doubtful_latest_backup_is_not_restored(site_with_a_backup, doubt):
    data, day = site_with_a_backup, "2999-01-01" if doubt == "dated ahead" else "2026-01-02"
    [good] = (data / "backups").iterdir()
    shutil.copy(good, last := good.with_name(NAME.format(day)))
    if doubt == "unreadable":
        last.write_text("x" * 1000)
    elif doubt == "emptied":
        with closing(sqlite3.connect(last)) as database, database:
            database.execute("DELETE FROM players_player")
    done = run_command(data, "restore", "--latest", "--replace")
    assert (done.returncode, list(data.glob("before-restore-*"))) == (1, [])
    assert done.stderr.endswith(f"{good} (players: 1, armies: 0)\n")


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["armybuilder.sqlite3", "armybuilder.sqlite3*"])
def test_a_server_that_outlives_its_file_stops_rather_than_save_to_it(tmp_path, lost):
    data, file = tmp_path / "data", tmp_path / "site.backup"
    with ExitStack() as servers:
        servers.callback((server := Server(data)).stop)
        army = (owner := WebPlayer(server)).start("Raptor")
        run_command(data, "backup", file)
        for part in data.glob(lost):
            part.unlink()
        assert run_command(data, "restore", file).stderr == ""
        with pytest.raises(ConnectionError):
            owner.edit(army, "add", statlist=owner.cards["Locust"])
        assert server.process.wait(30) == 1
        servers.callback((again := Server(data)).stop)
        assert len(WebPlayer(again, owner.cookies).entries(army)) == 1
