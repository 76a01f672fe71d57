"""Correcting a bundled card makes the player's version of it."""

import json
from dataclasses import replace

import pytest

from armybuilder.catalogue import browsing
from armybuilder.catalogue.models import Pack, Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.formats import pack_json, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.formats.card_json import write_card
from rules.evaluation import evaluate
from tests.catalogue.test_editor import copy_url, edit_url, submit
from tests.catalogue.test_two_tabs import sent
from tests.factories import PackFactory
from tests.helpers import army, card, words


def correct(client, slug="raptor", edition="2005", **fields):
    url = f"{copy_url(slug, edition)}&correct=1"
    url = client.get(url).get("Location", url)  # of the player's version, if they have one
    return submit(client, url, {"cost": "65"} | fields).context["row"]


def test_it_replaces_from_a_private_pack(client, db):
    version = value_of(correct(client))
    pack = Pack.objects.get(pk=version.pack)
    assert (version.replaces, pack.name, pack.share_token) == ("raptor", "My corrections", None)
    assert version.badge == "Version: My corrections"


def test_correcting_again_makes_a_revision(client, player):
    first, second = correct(client), correct(client, cost="70")
    assert (second.unit, second.revision) == (first.unit, 2)
    third = submit(client, f"/packs/new-card/?from={first.pk}&correct=1", cost="75").context["row"]
    assert (third.unit, third.revision, third.replaces) == (first.unit, 3, "raptor")


@pytest.mark.parametrize("link", ["share_token", "edit_token"])
def test_a_pack_that_others_see_is_never_the_default(client, player, link):
    first = correct(client)
    player.packs.update(**{link: "t"})
    second = correct(client, "helix")
    assert second.unit.pack != first.unit.pack
    assert second.unit.pack.name == "My corrections (2)"


def test_anothers_version_is_corrected_in_the_players_own_pack(client, player, stranger):
    theirs = correct(stranger)
    theirs.unit.pack.subscribers.add(player)
    mine = submit(client, f"/packs/new-card/?from={theirs.pk}&correct=1", cost="70").context["row"]
    assert (mine.unit.pack.owner, mine.replaces) == (player, "raptor")


def test_the_box_and_the_pack_are_the_players_choice(client, player):
    pack = PackFactory(owner=player)
    assert correct(client, replaced="", pack=pack.pk).replaces == ""
    assert submit(client, copy_url("helix")).context["row"].replaces == ""
    row = submit(client, copy_url("helix"), replace="1", pack=pack.pk).context["row"]
    assert (row.replaces, row.unit.pack) == ("helix", pack)


def test_a_version_stops_replacing_and_begins_again(client, player):
    url = edit_url(correct(client))
    form = sent(client.get(url))
    del form["replace"]
    assert client.post(url, form, follow=True).context["row"].replaces == ""
    again = client.post(url, sent(client.get(url)) | {"replace": "1"}, follow=True)
    assert again.context["row"].replaces == "raptor"


def test_a_copy_cannot_become_a_packs_second_version(client, player):
    pack = correct(client).unit.pack
    url = edit_url(submit(client, copy_url("raptor"), pack=pack.pk).context["row"])
    page = client.post(url, sent(client.get(url)) | {"replace": "1"})
    assert "This pack already has a version of that card" in words(page)
    assert Statlist.objects.filter(replaces="raptor").count() == 1


def test_files_carry_it_only_where_it_is_set(client, player):
    row = correct(client)
    assert not {"replaces", "pack_name"} & write_card(card("raptor")).keys()
    document = json.loads(client.get(f"/packs/{row.unit.pack_id}/pack.json").content)
    [read] = pack_json.read_custom(document, bundle().factions).cards
    assert [read] == list(browsing.contents(row.unit.pack).values())
    [entry] = roster_json.read(roster_json.write(evaluate(army(value_of(row))))).entries
    assert (entry.statlist, entry.statlist.pack_name) == (read, "My corrections")
    assert replace(read, replaces=None) != read
