import json

import pytest

from armybuilder.cli import main
from tests.helpers import roster_document
from tests.servers import run_command


@pytest.fixture
def file(tmp_path):
    def write(name, **fields):
        (tmp_path / name).write_text(json.dumps(roster_document(**fields)))
        return str(tmp_path / name)

    return write


def test_json_output_has_a_line_for_each_file(file, capsys):
    entries = [{"id": "a", "unit": "mortar"}, {"plates": 5}]
    over = file("over.json", edition="2002", budget=5, entries=entries)
    assert main(["check", "--json", over, "missing.json"]) == 2
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["file"], first["total"], first["legal"]) == (over, 5.5, False)
    assert first["entries"] == [
        {"id": "a", "unit": "mortar", "cost": 3},
        {"id": "e2", "unit": None, "cost": 2.5},
    ]
    assert [(p["code"], p["severity"], p["entry"]) for p in first["problems"]] == [
        ("over-budget", "error", None),
        ("no-troopers", "error", None),
        ("no-crew", "warning", "a"),
    ]
    assert set(second) == {"file", "error"}


def test_flags_fill_in_only_what_a_file_lacks(file):
    assert main(["check", file("a.json"), "--budget", "100,5"]) == 1
    assert main(["check", file("b.json", budget=500), "--budget", "100"]) == 0
    assert main(["check", file("c.json"), "--budget", "lots"]) == 2


def test_it_stores_nothing(file, tmp_path):
    done = run_command(tmp_path / "data", "check", file("a.json"))
    assert (done.returncode, done.stdout.split(": ")[1]) == (0, "Legal, 140 points\n")
    assert not (tmp_path / "data").exists()


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out.startswith("armybuilder 1.")
