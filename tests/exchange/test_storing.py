"""An import is all or nothing, but for a long one: that can be completed, undone or kept."""

import base64
import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import deepcopy

import pytest
from bs4 import BeautifulSoup
from django.db import OperationalError

from armybuilder.accounts import ownership
from armybuilder.catalogue import owned
from armybuilder.exchange import storing
from armybuilder.exchange.models import Import
from armybuilder.rosters.models import Roster
from armybuilder.rosters.writer import importing
from tests import uploads
from tests.accounts.test_accounts import SIGN_IN, sign_up
from tests.exchange.test_everything import gist, live_a_while
from tests.exchange.test_importing import confirm, preview
from tests.factories import BattleFactory, PackFactory, statlist_row
from tests.helpers import words
from tests.servers import Server, run_command
from tests.web import WebPlayer

NOTICE = "An import has not finished"


def send(client, data, once="first"):
    fields = {"payload": base64.b64encode(data).decode(), "confirm": "", "once": once}
    return client.post("/import/", fields, follow=True)


@contextmanager
def between_batches(action, after):
    """Every step is a batch, and `action` runs once, after that many of them."""
    pauses = iter(range(1, 1000))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(storing, "BATCH_SECONDS", 0)
        patch.setattr(storing, "let_others_write", lambda: next(pauses) == after and action())
        yield


def fail():
    raise OperationalError("database is locked")


def cut_short(client, data, *, after=3, once="first"):
    """The first batch holds the packs, so by default two armies are stored."""
    with between_batches(fail, after):
        return send(client, data, once)


def press(client, label):
    notice = BeautifulSoup(client.get("/armies/").text, "html.parser").select_one("form.note")
    [button] = [x for x in notice.select("button") if label in x.text]
    return client.post(button.get("formaction", notice["action"]), follow=True)


def names(player):
    return sorted(player.rosters.filter(deleted_at=None).values_list("name", flat=True))


@pytest.fixture
def five():
    return uploads.armies(5, 2)


FIVE = [f"Army {n}" for n in range(5)]


@pytest.fixture
def everything(client, player):
    live_a_while(player, random.Random(1))
    BattleFactory(roster=player.rosters.filter(deleted_at=None).first())
    client.post("/tournaments/", {"name": "Cup"})
    return client.get("/everything.json").content


def test_an_ordinary_import_is_all_or_nothing(client, player, five, monkeypatch):
    add = importing.add_army
    monkeypatch.setattr(
        importing, "add_army", lambda *args: fail() if Roster.objects.count() == 4 else add(*args)
    )
    page = send(client, five)
    assert (page.status_code, NOTICE in page.text) == (503, False)
    assert (names(player), Import.objects.count()) == ([], 0)


def test_batches_store_the_same_and_leave_no_notice(client, stranger, everything):
    with between_batches(fail, after=0):
        page = send(stranger, everything)
    assert ("Imported." in page.text, NOTICE in page.text) == (True, False)
    assert gist(stranger) == gist(client)


def test_one_cut_short_says_so_to_its_player(client, player, stranger, five):
    page = cut_short(client, five)
    assert (page.status_code, NOTICE in page.text, names(player)) == (503, True, FIVE[:2])
    for path in ("/armies/", "/import/"):
        assert (NOTICE in client.get(path).text, NOTICE in stranger.get(path).text) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("once", ["first", "another"])
def test_cut_anywhere_it_is_completed_or_undone(client, stranger, everything, once):
    original, empty, lists = gist(client), gist(stranger), json.loads(everything)
    steps = sum(len(lists[name]) for name in ("rosters", "frozen", "battles", "tournaments"))
    for after in range(1, steps + 1):
        assert NOTICE in cut_short(stranger, everything, after=after, once=f"undone{after}").text
        assert "The import is undone" in press(stranger, "Undo").text
        assert gist(stranger) == empty

        cut_short(stranger, everything, after=after, once=f"first{after}")
        page = send(stranger, everything, f"{once}{after}")
        assert (NOTICE in page.text, gist(stranger)) == (False, original)
        stranger.post(page.context["undo_offer"].url)
        assert gist(stranger) == empty


def test_the_preview_offers_only_the_rest(client, player, five):
    cut_short(client, five)
    page = preview(client, five)
    assert [name in words(page) for name in FIVE] == [False, False, True, True, True]
    confirm(client, page)
    assert names(player) == FIVE


def test_an_army_edited_meanwhile_is_not_doubled(client, player, five):
    cut_short(client, five)
    player.rosters.filter(name="Army 0").update(name="Mine")
    cut_short(client, five, after=2, once="second")
    send(client, five, "third")
    assert names(player) == [*FIVE[1:], "Mine"]


def test_undo_spares_what_was_made_between_the_tries(client, player, roster, five):
    cut_short(client, five)
    pack, unit = PackFactory(owner=player), statlist_row("raptor").unit_id
    owned.set_count(player, unit, 3)
    client.post(send(client, five, "second").context["undo_offer"].url)
    assert (names(player), player.packs.get(deleted=False)) == ([roster.name], pack)
    assert player.owned.get().count == 3


def test_it_can_still_be_undone_after_another_import(client, player, five):
    cut_short(client, five)
    client.post("/import/", {"text": "Название: Дозор\nПолярис\nРаптор", "confirm": ""})
    press(client, "Undo")
    assert names(player) == ["Дозор"]


def test_the_part_can_be_kept(client, player, five):
    cut_short(client, five)
    assert (NOTICE in press(client, "Keep this part").text, names(player)) == (False, FIVE[:2])


@pytest.mark.parametrize("action", ["undo", "keep"])
def test_another_player_cannot_settle_it(client, player, stranger, five, action):
    cut_short(client, five)
    stranger.post(f"/import/{player.imports.get().pk}/{action}/")
    assert (NOTICE in client.get("/armies/").text, names(player)) == (True, FIVE[:2])


@pytest.mark.parametrize("once", ["first", "another"], ids=["double tap", "second tab"])
def test_the_same_file_sent_meanwhile_is_stored_once(client, player, five, once):
    with between_batches(lambda: send(client, five, once), after=3):
        page = send(client, five)
    assert (NOTICE in page.text, names(player)) == (False, FIVE)
    storing.undo(player, player.imports.exclude(undo={}).get().pk)
    assert names(player) == []


def test_undo_in_another_tab_stops_it(client, player, five):
    with between_batches(lambda: press(client, "Undo"), after=3):
        page = send(client, five)
    assert ("Imported." in page.text, NOTICE in page.text, names(player)) == (False, False, [])


def test_keeping_a_part_in_another_tab_does_not_stop_it(client, player, five):
    with between_batches(lambda: press(client, "Keep this part"), after=3):
        page = send(client, five)
    assert ("Imported." in page.text, NOTICE in page.text, names(player)) == (True, False, FIVE)


def test_a_new_visitor_is_told_even_if_no_answer_reached_them(client, db, five):
    client.post("/import/", {"payload": base64.b64encode(five).decode()})
    cookies = deepcopy(client.cookies)
    cut_short(client, five)
    client.cookies = cookies
    assert NOTICE in client.get("/armies/").text


def test_a_stale_undo_does_not_claim_to_have_worked(client, player, five):
    cut_short(client, five)
    stale = f"/import/{player.imports.get().pk}/undo/"
    send(client, five, "second")
    assert "a later one has replaced it" in client.post(stale, follow=True).text
    assert names(player) == FIVE


def test_it_follows_a_guest_into_their_account(client, stranger, everything):
    counts = {k: len(v) for k, v in gist(client).items() if isinstance(v, list) and k != "packs"}
    cut_short(stranger, everything, after=sum(counts.values()))  # all but the tournament
    account = type(client)()
    sign_up(account)
    stranger.post("/account/sign-in/", SIGN_IN)
    assert NOTICE in account.get("/armies/").text
    assert NOTICE not in send(account, everything, "second").text
    assert {name: len(gist(account)[name]) for name in counts} == counts


def test_it_goes_with_its_player(client, player, five):
    cut_short(client, five)
    ownership.erase(player)
    assert not Import.objects.exists()


# The real server, where every step is a batch and `%s` runs between two of them.
BATCHING = """
import os, time
from django.core.signals import request_started
from armybuilder.cli import main

def patch(**_):
    from armybuilder.exchange import storing
    storing.BATCH_SECONDS, storing.let_others_write = 0, lambda: %s

request_started.connect(patch)
main()
"""


@contextmanager
def serving(data_dir, database, pause):
    server = Server(data_dir, command=[sys.executable, "-c", BATCHING % pause], env=database)
    try:
        yield server
    finally:
        server.stop()


def armies_of(guest):
    return sorted(x["name"] for x in json.loads(guest.get("/everything.json").text)["rosters"])


def test_three_requests_at_once_store_it_once(tmp_path, database, five):
    with serving(tmp_path / "data", database, "time.sleep(0.01)") as server:
        guest, payload = WebPlayer(server), base64.b64encode(five).decode()
        guest.start()
        before = armies_of(guest)

        def tap(once):
            tab = WebPlayer(server, guest.cookies)
            return tab.upload("/import/", payload=payload, confirm="", once=once).status

        with ThreadPoolExecutor() as pool:
            assert 302 in set(pool.map(tap, "aab"))
        assert armies_of(guest) == sorted(before + FIVE)
        assert NOTICE not in guest.get("/armies/").text


def test_after_a_crash_and_a_restore_it_says_so_and_is_completed(tmp_path, database, five):
    fields = {"payload": base64.b64encode(five).decode(), "confirm": ""}
    crash = "storing.Roster.objects.count() == 3 and os._exit(1)"
    with serving(tmp_path / "data", database, crash) as server:
        guest = WebPlayer(server)
        guest.start()
        before = armies_of(guest)
        with pytest.raises(ConnectionError):
            guest.upload("/import/", **fields)
    assert run_command(tmp_path / "data", "backup", tmp_path / "copy", **database).returncode == 0
    assert run_command(tmp_path / "new", "restore", tmp_path / "copy").returncode == 0
    with serving(tmp_path / "new", {}, "None") as server:
        guest = WebPlayer(server, guest.cookies)
        assert NOTICE in guest.get("/armies/").text
        guest.upload("/import/", **fields)
        assert armies_of(guest) == sorted(before + FIVE)
