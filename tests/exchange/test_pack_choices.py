"""Adding to a pack, replacing it, or making a new one."""

import base64
import json

import pytest

from armybuilder.catalogue import browsing
from armybuilder.catalogue.statlists import value_of
from armybuilder.exchange import storing
from armybuilder.players import guests
from tests.exchange.test_exactly import put_card
from tests.exchange.test_importing import APP_ARMY, press, preview
from tests.factories import CardFactory, PackFactory
from tests.helpers import words


def batch(*names, cost=10):
    rows = ["Row,Name,Cost,Price only", *(f"Gun,{name},{cost},yes" for name in names)]
    return "\n".join(rows).encode()


def shelf(player):
    return {
        pack.name: sorted(str(card.name) for card in browsing.contents(pack).values())
        for pack in player.packs.filter(deleted=False)
    }


def as_a_program(client, data, **fields):
    fields |= {"payload": base64.b64encode(data).decode(), "name": "Cards.csv", "confirm": ""}
    return client.post("/import/", fields)


@pytest.fixture
def second(client, player):
    """The preview of a second batch, under the first one's file name."""
    press(client, preview(client, batch("A"), "Cards.csv"), "Import")
    return preview(client, batch("B"), "Cards.csv")


@pytest.mark.parametrize(
    ("buttons", "shown", "result"),
    [
        ([], "Goes into your pack “Cards”", {"Cards": ["A", "B"]}),
        (["Replace a pack"], "Will be removed A", {"Cards": ["B"]}),
        (["Replace a pack", "Add to a pack"], "Nothing is removed", {"Cards": ["A", "B"]}),
        (["New pack"], "a new pack, “Cards (2)”", {"Cards": ["A"], "Cards (2)": ["B"]}),
    ],
)
def test_each_choice_is_shown_done_once_and_undone(client, player, second, buttons, shown, result):
    page = second
    for label in buttons:
        page = press(client, page, label)
    assert shown in words(page)
    press(client, page, "Import")
    done = press(client, page, "Import")
    assert shelf(player) == result
    client.post(done.context["undo_offer"].url)
    assert shelf(player) == {"Cards": ["A"]}


def test_any_pack_of_the_players_may_be_chosen_and_keeps_its_name(client, player, second):
    CardFactory(pack=PackFactory(owner=player, name="Club", share_token="link"), name="C")
    page = press(client, press(client, second, "Replace a pack"), "Club")
    assert "Whoever has its link" in words(page)
    press(client, page, "Import")
    assert shelf(player) == {"Cards": ["A"], "Club": ["B"]}


def test_a_card_that_came_after_the_preview_is_not_removed_unseen(client, player, second):
    page = press(client, second, "Replace a pack")
    CardFactory(pack=player.packs.get(), name="Late")
    again = press(client, page, "Import")
    assert (again.status_code, shelf(player)) == (409, {"Cards": ["A", "Late"]})
    assert "Will be removed A; Late." in words(again)
    press(client, again, "Import")
    assert shelf(player) == {"Cards": ["B"]}


def test_nor_is_one_that_came_just_before_the_lock(client, player, second, monkeypatch):
    page, late = press(client, second, "Replace a pack"), ["Late"]
    pack = player.packs.get()
    monkeypatch.setattr(
        storing, "_lock", lambda _: late and CardFactory(pack=pack, name=late.pop())
    )
    assert press(client, page, "Import").status_code == 409


def test_a_second_tab_makes_no_second_new_pack_unseen(client, player, second):
    for page in [press(client, second, "New pack") for _tab in range(2)]:
        last = press(client, page, "Import")
    assert (last.status_code, list(shelf(player)).count("Cards (3)")) == (409, 0)


def test_another_players_pack_cannot_be_chosen(client, player):
    theirs = CardFactory().unit.pack
    assert as_a_program(client, batch("B"), **{"into-0": f"replace:{theirs.pk}"}).status_code == 409
    assert (shelf(player), len(browsing.contents(theirs))) == ({}, 1)


def test_a_program_replaces_a_pack_unless_it_says_otherwise(client, player, second):
    as_a_program(client, batch("B"), **{"into-0": "add"})
    assert shelf(player) == {"Cards": ["A", "B"]}
    file = client.get(f"{player.packs.get().get_absolute_url()}pack.json").json()
    as_a_program(client, json.dumps(file | {"cards": file["cards"][:1]}).encode())
    assert shelf(player) == {"Cards": ["A"]}
    player.packs.update(name="Renamed")
    as_a_program(client, batch("C"))
    assert shelf(player) == {"Cards": ["C"]}


@pytest.mark.parametrize("choice", ["Add to a pack", "New pack"])
def test_import_on_the_heels_of_a_choice_previews_it(client, player, second, choice):
    again = press(client, press(client, second, "Replace a pack"), choice, "Import")
    assert (again.status_code, shelf(player)) == (409, {"Cards": ["A"]})
    press(client, again, "Import")
    assert sorted(name for cards in shelf(player).values() for name in cards) == ["A", "B"]


@pytest.mark.parametrize("choice", ["Add to a pack", "Replace a pack"])
def test_a_file_that_matches_no_pack_asks_which(client, player, second, choice):
    page = press(client, preview(client, batch("B"), "Other.csv"), choice)
    assert ("Choose the pack" in words(page), "Will be" in words(page)) == (True, False)
    page = press(client, page, "Import")
    assert (page.status_code, shelf(player)) == (409, {"Cards": ["A"]})
    press(client, press(client, page, "Cards"), "Import")
    assert shelf(player) == {"Cards": ["A", "B"] if "Add" in choice else ["B"]}


def test_a_files_name_alone_overwrites_no_card(client, player, second):
    page = preview(client, batch("A", "B", cost=20), "Cards.csv")
    assert "Adding to “Cards” would change cards" in words(page)
    assert "Cost: 10 → 20" in words(press(client, page, "Add to a pack"))
    press(client, page, "Import")
    assert shelf(player) == {"Cards": ["A"], "Cards (2)": ["A", "B"]}


def of_faction(name, faction, *, with_row):
    rows = ["Row,Name,Faction,Cost,Price only", f"Gun,{name},{faction},10,yes"]
    return "\n".join(rows + [f"Faction,{faction}"] * with_row).encode()


@pytest.mark.parametrize("with_row", [False, True])
@pytest.mark.parametrize("name", ["Орден", "Братство"])
def test_a_second_batch_has_the_faction_of_its_pack(client, player, name, with_row):
    for file in ("a.csv", "o.csv"):  # the first is a namesake in another pack
        press(client, preview(client, of_faction("A", "Орден", with_row=True), file), "Import")
    pack = player.packs.get(name="o")
    edit = f"{pack.get_absolute_url()}factions/{pack.factions.get().slug}/edit/"
    client.post(edit, {"name": name, "color": "grey"})
    press(client, preview(client, of_faction("B", name, with_row=with_row), "o.csv"), "Import")
    faction = browsing.current_factions([pack]).get().value
    assert [card.faction for card in browsing.contents(pack).values()] == [faction] * 2


def test_undo_keeps_a_new_pack_that_has_gained_a_card(client, player):
    old = value_of(CardFactory(pack=PackFactory(owner=player, name="Old"), name="Mine"))
    done = press(client, preview(client, batch("A"), "Cards.csv"), "Import")
    client.post(f"{browsing.card_url(old)}move/", {"to": player.packs.get(name="Cards").pk})
    page = client.post(done.context["undo_offer"].url, follow=True)
    assert shelf(player) == {"Old": [], "Cards": ["Mine"]}
    assert "Kept, because used since: Cards." in words(page)


def test_undo_keeps_a_faction_that_a_later_card_has(client, player):
    done = press(client, preview(client, of_faction("A", "Орден", with_row=True)), "Import")
    pack = player.packs.get()
    put_card(PackFactory(owner=player), "later", 1, pack.factions.get().value)
    client.post(done.context["undo_offer"].url)
    assert (shelf(player)[pack.name], browsing.current_factions([pack]).count()) == ([], 1)


@pytest.mark.parametrize("data", [batch("A"), APP_ARMY, b"Raptor"], ids=["pack", "army", "list"])
def test_a_newcomer_has_a_cookie_before_anything_is_stored(client, db, data):
    page = preview(client, data)
    token = client.cookies[guests.COOKIE].value
    press(client, page, "Import")
    assert storing.Import.objects.get().player.guest_key == guests.key_for(token)
