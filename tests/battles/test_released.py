"""Battles as the releases stored them open, undo and go on."""

import gzip
import json
from pathlib import Path

import pytest

from tests.helpers import data_value, parsed, words
from tests.servers import run_command
from tests.web import WebPlayer

RELEASED = Path(__file__).parent.parent / "released"


@pytest.fixture
def restored(serve, database, tmp_path):
    """Gives a release's guest, and the addresses of their battles."""

    def restore(release):
        backup = tmp_path / "site.backup"
        backup.write_bytes(gzip.decompress((RELEASED / f"site-{release}.sqlite3.gz").read_bytes()))
        assert run_command(tmp_path / "data", "restore", backup, **database).returncode == 0
        site = json.loads((RELEASED / f"site-{release}.json").read_text("utf-8"))
        guest = WebPlayer(serve(), site["cookies"])
        return guest, [x for x in site["pages"] if x.startswith("/battles/") and "log" not in x]

    return restore


def latest(guest, path):
    return " ".join(parsed(guest.get(path)).select_one("#latest").stripped_strings)


def undo(guest, path):
    guest.post(path, do=parsed(guest.get(path)).select_one("#undo")["value"])
    return latest(guest, path)


@pytest.mark.parametrize("release", [1, 2])
def test_a_released_battle_is_undone_and_goes_on(restored, release):
    guest, [path, *_others] = restored(release)
    assert undo(guest, path).startswith("Undone:")
    before = int(data_value(guest.get(path), "round"))
    guest.post(path, do="round")
    guest.post(path, do="volley:a1", go="roll:start", overrule=9, distance=30)
    assert "Hits: 0 of" in latest(guest, path)
    assert int(data_value(guest.get(path), "round")) == before + 1


def test_a_released_unfinished_attack_is_finished_with_its_own_dice(restored):
    guest, [waiting, overtaken, _over] = restored(5)
    guest.post(waiting, do="turn:b")
    sheet = parsed(guest.post(waiting, do="volley:a3"))
    fields = {each["name"]: each["value"] for each in sheet.select("#order [type=hidden]")}
    guest.post(waiting, **fields, go="on:blast")
    assert "Killed: Light Robotic Cyber Infantry, trooper 2." in latest(guest, waiting)

    guest.post(overtaken, do="volley:a3")  # its victim was marked dead
    assert "The unfinished attack of Mortar #1 is dropped" in latest(guest, overtaken)
    assert parsed(guest.post(overtaken, do="volley:a3")).select("#go-roll")


def test_a_released_unfinished_attack_is_undone_first_and_hidden_once_over(restored):
    guest, [waiting, _overtaken, over] = restored(5)
    assert "is dropped" in undo(guest, waiting)
    assert undo(guest, waiting).startswith("Undone:")

    assert "Finish the attack" not in words(guest.get(over))
    assert undo(guest, over).startswith("Undone: The battle is over.")
    assert "Finish the attack" in words(guest.get(over))
