"""A tournament as the release before tie-breaks and private links stored it."""

import gzip
import json

import pytest

from tests.events import figures
from tests.helpers import parsed, words
from tests.ops.test_backups import RELEASED, sql
from tests.servers import run_command
from tests.web import WebPlayer

KEY = "b4e122645e555503896cb6f573a84cdb"  # of the tournament in site-2, with entrants 1 to 3
PACK = "1" * 32
GAME = "INSERT INTO tournaments_game (tournament_id, round, [table], one_id, other_id, named_winner"


@pytest.fixture
def upgraded(serve, database, tmp_path):
    def upgrade(*statements):
        backup = tmp_path / "site.backup"
        backup.write_bytes(gzip.decompress((RELEASED / "site-2.sqlite3.gz").read_bytes()))
        for statement in statements:
            sql(backup, statement)
        assert run_command(tmp_path / "data", "restore", backup, **database).returncode == 0
        expected = json.loads((RELEASED / "site-2.json").read_text("utf-8"))
        guest = WebPlayer(serve(), expected["cookies"])
        guest.desk = next(x for x in expected["pages"] if x.startswith("/tournaments/"))
        return guest

    return upgrade


def test_one_that_has_ended_keeps_its_places(upgraded):
    """A has had the bye and B has beaten C, who then beats A: all are level on wins."""
    guest = upgraded(
        f"{GAME}) VALUES ('{KEY}', 2, 1, 3, 1, 'a')", "UPDATE tournaments_tournament SET rounds = 2"
    )
    assert [row[0] for row in figures(guest.get(guest.desk)).values()] == ["1", "1", "1"]
    links = {
        parsed(guest.get(f"{guest.desk}players/{n}/")).select_one("#entry-link")["value"]
        for n in (1, 2, 3)
    }
    assert len(links) == 3


def test_one_in_play_keeps_its_report_and_gains_the_tie_breaks(upgraded):
    report = json.dumps({"named_winner": "a", "scenario_a": None, "army_a": None})
    guest = upgraded(f"{GAME}, report) VALUES ('{KEY}', 2, 1, 3, 1, '', '{report}')")
    assert "Reported by: A player Winner: C" in words(guest.get(guest.desk))
    assert guest.post(guest.desk, do="result", game=3, confirm="").status == 302
    places = figures(guest.get(guest.desk))
    assert [(name, row[0]) for name, row in places.items()] == [("C", "1"), ("A", "2"), ("B", "2")]


@pytest.mark.parametrize("is_offered", [True, False])
def test_a_pack_got_through_a_tournament_becomes_a_loan(upgraded, is_offered):
    owner = "(SELECT max(id) FROM players_player)"
    guest = upgraded(
        "INSERT INTO catalogue_pack (id, name, stamp, deleted, owner_id) "
        f"VALUES ('{PACK}', 'Club cards', '', 0, {owner})",
        f"INSERT INTO catalogue_pack_subscribers (pack_id, player_id) VALUES ('{PACK}', 1)",
        f"UPDATE tournaments_organiser SET player_id = {owner}",
        f"UPDATE tournaments_tournament SET pack_id = '{PACK}' WHERE {is_offered}",
    )
    assert ("Club cards" in guest.get("/packs/").text) is is_offered
