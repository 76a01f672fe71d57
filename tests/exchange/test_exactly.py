"""An import changes exactly what its preview lists, in all the player's packs."""

import json
import random
from dataclasses import replace

import pytest

from armybuilder.catalogue import browsing
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.models import Statlist
from rules.price_only import price_only_card
from rules.statlist import PRICE_ONLY, Color, Faction, Kind
from rules.text import Name
from tests.exchange.test_importing import press, preview
from tests.factories import EntryFactory, PackFactory, RosterFactory
from tests.helpers import parsed, words


def put_card(pack, slug, cost, faction):
    figures = PRICE_ONLY[Kind.GUN](price_only=True, cost=cost)
    card = price_only_card("2005", Name(f"Gun {slug}", f"Gun {slug}"), figures)
    card = replace(card, id=slug, pack=pack.pk, faction=faction)
    return CardStore(pack.owner).cards([card], supersede=True)[0]


def put_faction(pack, name):
    faction = Faction(f"{pack.pk}/order", Name(name, name))
    return CardStore(pack.owner).faction(faction, supersede=True).value


def edit_faction(client, pack, **fields):
    return client.post(f"{pack.get_absolute_url()}factions/order/edit/", {"color": "grey"} | fields)


def holdings(player):
    """Packs' names, factions and cards, in one mapping."""
    found = {}
    for pack in player.packs.filter(deleted=False):
        found[pack.pk] = pack.name
        found |= {row.value.id: row.value for row in browsing.current_factions([pack])}
        found |= keyed(browsing.contents(pack).values())
    return found


def keyed(cards):
    return {(card.ref, card.edition): replace(card, revision=1) for card in cards}


def as_listed(before, page):
    """What the player would have, by the preview; each change must be named in its text."""
    after, text = dict(before), words(page)
    for plan in (each for each in page.context["plan"].packs if each.has_effect):
        cards = [*plan.added, *(change.new for change in plan.changed)]
        cards += [card for change in plan.factions for card in change.cards]
        factions = [change.new for change in plan.factions]
        after |= {plan.home: plan.name} | keyed(cards) | {each.id: each for each in factions}
        for key in keyed(plan.removed.values()):
            del after[key]
        named = (plan, *cards, *factions, *plan.removed.values())
        assert [each.name for each in named if str(each.name) not in text] == []
    return after


def live(client, player, chance, turns):
    for _ in range(turns):
        packs = sorted(player.packs.filter(deleted=False), key=str)
        pack, factions = chance.choice(packs), [x.value for x in browsing.current_factions(packs)]
        action = chance.random()
        if action < 0.5:
            faction = chance.choice([None, *factions])
            put_card(pack, chance.choice("abcd"), chance.randint(1, 3), faction)
        elif action < 0.8:
            name, color = f"Order {chance.randint(1, 3)}", chance.choice(list(Color)[:2])
            edit_faction(client, pack, name=name, color=color, allies=["polaris"][: turns % 2])
        elif action < 0.87:
            Statlist.objects.filter(unit__pack=pack, unit__slug="a").update(current=False)
        elif action < 0.94 or len(packs) == 1:
            player.packs.filter(pk=pack.pk).update(name=f"{pack} renamed")
        else:
            client.post(f"{pack.get_absolute_url()}delete/")


@pytest.mark.parametrize("seed", range(12))
def test_an_import_changes_exactly_what_its_preview_lists(client, player, stranger, seed):
    chance = random.Random(seed)
    packs = [PackFactory(owner=player, name=name) for name in ("One", "Two", "Three")]
    factions = [put_faction(pack, f"Order of {pack}") for pack in packs[:2]]
    roster = RosterFactory(owner=player, faction=packs[0].factions.get())
    for pack in packs:
        EntryFactory(roster=roster, statlist=put_card(pack, "a", 1, chance.choice(factions)))
    live(client, player, chance, 5)
    paths = ["/everything.json", f"{roster.get_absolute_url()}roster.json"]
    for pack in sorted(player.packs.filter(deleted=False), key=str):
        paths += [f"{pack.get_absolute_url()}pack.{chance.choice(['json', 'csv'])}"]
    files = [client.get(path).content for path in paths]
    live(client, player, chance, 8)

    for file in files:
        importer, owner = chance.choice([(client, player)] * 2 + [(stranger, stranger.player)])
        before, page = holdings(owner), preview(importer, file)
        for choices in ("label:has([name=into-0])", "[name=pack-0] option:not([value=''])"):
            if controls := parsed(page).select(choices):
                page = press(importer, page, chance.choice(controls).text.strip())
        expected, done = as_listed(before, page), press(importer, page, "Import")
        assert holdings(owner) == expected
        if expected != before and chance.random() < 0.5:
            importer.post(done.context["undo_offer"].url)
            assert holdings(owner) == before


@pytest.fixture
def two(player):
    """A faction's pack, and another with a card of that faction."""
    first, second = (PackFactory(owner=player, name=name) for name in ("One", "Two"))
    put_card(second, "a", 1, put_faction(first, "Order"))
    return first, second


def factions_on_cards(pack):
    return [str(card.faction) for card in browsing.contents(pack).values()]


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_a_rename_reaches_every_pack_and_outlasts_their_files(client, player, two, extension):
    file = client.get(f"{two[1].get_absolute_url()}pack.{extension}").content
    edit_faction(client, two[0], name="Guild")
    assert factions_on_cards(two[1]) == ["Guild"]
    before, page = holdings(player), preview(client, file)
    assert "It stays as its own pack has it: “Guild”" in words(page)
    press(client, page, "Import")
    assert holdings(player) == before


def test_a_file_that_renames_its_own_faction_says_so(client, two):
    file = client.get(f"{two[0].get_absolute_url()}pack.json").json()
    file["factions"][0] |= {"name": {"en": "Guild"}, "color": "red", "allies": ["polaris"]}
    page = preview(client, json.dumps(file).encode())
    for shown in ("Order → Guild", "grey → red", "→ Polaris Empire", "in “Two”: Gun a"):
        assert shown in words(page)
    press(client, page, "Import")
    assert factions_on_cards(two[1]) == ["Guild"]


def test_a_faction_that_reaches_a_shared_pack_says_so(client, player, two):
    file = client.get(f"{two[0].get_absolute_url()}pack.json").json()
    file["factions"][0] |= {"color": "red"}
    page = preview(client, json.dumps(file).encode())
    assert "Whoever has its link" not in words(page)
    player.packs.filter(name="Two").update(share_token="link")
    again = press(client, page, "Import")
    assert again.status_code == 409
    assert "in “Two”: Gun a. Whoever has its link gets the changes too." in words(again)


def test_a_faction_on_another_packs_card_cannot_be_deleted(client, two):
    edit_faction(client, two[0], delete="")
    assert browsing.current_factions([two[0]]).exists()
