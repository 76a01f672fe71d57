"""Download everything comes back whole, and twice is the same as once."""

import base64
import json
import random
import re

import pytest
from bs4 import BeautifulSoup

from armybuilder.battles import writer
from armybuilder.catalogue.models import BUNDLED, Statlist
from armybuilder.formats import archives
from armybuilder.rosters.writer import lifecycle
from armybuilder.site.http import new_token
from armybuilder.tournaments.models import Tournament
from rules.battle.command import Command
from rules.text import UUID_PATTERN
from tests import uploads
from tests.exchange.test_importing import bring_in, preview
from tests.factories import BattleFactory, CardFactory, EntryFactory, PackFactory, RosterFactory
from tests.helpers import words


def live_a_while(player, chance):
    """Armies on old and deleted cards, deleted packs, a friend's pack, frozen lists, battles."""
    friends = PackFactory(share_token=new_token())
    friends.subscribers.add(player)
    packs = [PackFactory(owner=player), PackFactory(owner=player), friends]
    cards = [CardFactory(pack=chance.choice(packs), slug=chance.choice("abc")) for _ in range(8)]
    for _ in range(chance.randint(2, 4)):
        chosen = [str(pack.pk) for pack in packs if chance.random() < 0.5]
        roster = RosterFactory(owner=player, units=["tribunators"], packs=[str(BUNDLED), *chosen])
        for card in chance.sample(cards, chance.randint(0, 3)):
            EntryFactory(roster=roster, statlist=card)
        if chance.random() < 0.6:
            lifecycle.freeze(roster)
        if chance.random() < 0.6:
            battle = BattleFactory(roster=roster, opponent=RosterFactory(units=["tribunators"]))
            writer.order(battle, new_token(), Command("dead", "a1.6", "1"), {})
            if chance.random() < 0.5:
                writer.order(battle, new_token(), Command("end"), {"passed": ["start"]})
        lifecycle.set_deleted(roster, deleted=chance.random() < 0.2)
    Statlist.objects.filter(unit=chance.choice(cards).unit).update(current=False)
    player.packs.filter(pk=packs[1].pk).update(deleted=chance.random() < 0.5)


def gist(client):
    """Another player's copies of the packs have other ids, which also reorders lists of them."""
    return json.loads(re.sub(UUID_PATTERN, "", client.get("/everything.json").text))


@pytest.mark.parametrize("seed", range(8))
def test_the_round_trip(client, player, stranger, seed):
    live_a_while(player, random.Random(seed))
    file, original = client.get("/everything.json").content, gist(client)
    for importer in (stranger, stranger, client):
        bring_in(importer, file)
        assert gist(importer) == original
    assert stranger.player.added_packs.count() == 1


def test_a_friends_pack_that_is_gone_becomes_a_copy_with_a_notice(client, player, stranger):
    pack = CardFactory(pack__share_token="link").unit.pack
    pack.subscribers.add(player)
    file = client.get("/everything.json").content
    pack.share_token = None
    pack.save()
    assert "a copy of your own" in words(preview(stranger, file))


def test_a_download_past_the_limit_of_one_file_comes_back(client, player, stranger, monkeypatch):
    for number in range(12):
        RosterFactory(owner=player, name=f"Army {number}", units=["tribunators", "raptor"])
    original = gist(client)
    with monkeypatch.context() as small:
        small.setattr("rules.limits.UPLOAD_BYTES", len(json.dumps(original)) // 2)
        download = client.get("/everything.json")
        assert download["Content-Type"] == "application/zip"
    bring_in(stranger, download.content)
    assert gist(stranger) == original


@pytest.mark.parametrize(("key", "value"), [("a2:crew", ["z9.9"]), ("a2:ammo", True)])
def test_a_battle_that_cannot_be_drawn_is_refused(client, player, stranger, key, value):
    BattleFactory(roster__owner=player)
    file = client.get("/everything.json").json()
    file["battles"][0]["events"][0]["changes"][key] = [None, value]
    assert "damaged" in words(preview(stranger, json.dumps(file).encode()))


def test_undo_takes_a_whole_import_back(client, player, stranger):
    live_a_while(player, random.Random(1))
    before = gist(stranger)
    page = bring_in(stranger, client.get("/everything.json").content)
    stranger.post(page.context["undo_offer"].url)
    assert gist(stranger) == before


@pytest.mark.parametrize("seed", range(3))
def test_its_parts_come_in_one_by_one(client, player, stranger, monkeypatch, seed):
    live_a_while(player, random.Random(seed))
    client.post("/tournaments/", {"name": "Cup"})
    Tournament.objects.update(pack=player.packs.filter(deleted=False).first())
    original = gist(client)
    with monkeypatch.context() as small:
        small.setattr("rules.limits.COLLECTION_ITEMS", 1)
        parts = list(archives.parts_of(client.get("/everything.json").content))
    for part in parts:
        bring_in(stranger, part)
    for link in original["frozen"]:
        link.pop("army", None)  # its live army was in another part
    assert gist(stranger) == original


def test_a_large_file_comes_back_whole_in_the_preview(client, player, monkeypatch):
    data = uploads.armies(60, 2)
    monkeypatch.setattr("rules.limits.UPLOAD_BYTES", 100)
    page = BeautifulSoup(preview(client, data).getvalue(), "html.parser")
    assert base64.b64decode(page.select_one("[name=payload]")["value"]) == data
    assert "More armies: 10" in " ".join(page.text.split())
