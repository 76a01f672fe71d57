"""A real file system with no room left."""

import os
import subprocess
from contextlib import suppress

import pytest

from tests.servers import run_command
from tests.web import WebPlayer

pytestmark = pytest.mark.skipif("DATABASE_URL" in os.environ, reason="SQLite's disk")


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "none", folder]
    if os.name != "posix" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user cannot mount a file system")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.slow
@pytest.mark.parametrize("closed_cleanly", [False, True])
def test_the_site_can_be_read_and_backed_up_and_writes_again_given_room(
    disk, serve, tmp_path, closed_cleanly
):
    server = serve(folder="disk/data")
    owner = WebPlayer(server)
    army = owner.start("Tribunators")
    server.stop()
    if closed_cleanly:  # which leaves no write-ahead log
        run_command(server.data_dir, "manage", "tidy")
    with suppress(OSError):
        (disk / "filler").write_bytes(bytes(9 << 20))

    assert run_command(server.data_dir, "backup", tmp_path / "site.backup").stderr == ""
    tab = WebPlayer(serve(folder="disk/data"), owner.cookies)
    assert "Tribunators" in tab.get(army).text
    # The log may have some room left inside it.
    edits = (tab.edit(army, "add", statlist=owner.cards["Raptor"]) for _ in range(300))
    refused = next(answer for answer in edits if answer.status != 200)
    assert (refused.status, "storage is full" in refused.text) == (503, True)

    (disk / "filler").unlink()
    assert tab.edit(army, "add", statlist=owner.cards["Raptor"]).status == 200
    assert run_command(tmp_path / "new", "restore", tmp_path / "site.backup").returncode == 0
    assert len(WebPlayer(serve(folder="new"), owner.cookies).entries(army)) == 1
