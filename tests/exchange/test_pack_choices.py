"""Adding to a pack, replacing it, or making a new one."""

import base64
import json

import pytest

from armybuilder.catalogue import browsing
from armybuilder.exchange import storing
from armybuilder.players import guests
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


def test_a_program_replaces_a_pack_by_its_id_or_by_saying_so(client, player, second):
    as_a_program(client, batch("B"))
    assert shelf(player) == {"Cards": ["A", "B"]}
    file = client.get(f"{player.packs.get().get_absolute_url()}pack.json").json()
    as_a_program(client, json.dumps(file | {"cards": file["cards"][:1]}).encode())
    assert shelf(player) == {"Cards": ["A"]}
    as_a_program(client, batch("C"), **{"into-0": "replace"})
    assert shelf(player) == {"Cards": ["C"]}


@pytest.mark.parametrize("data", [batch("A"), APP_ARMY, b"Raptor"], ids=["pack", "army", "list"])
def test_a_newcomer_has_a_cookie_before_anything_is_stored(client, db, data):
    page = preview(client, data)
    token = client.cookies[guests.COOKIE].value
    press(client, page, "Import")
    assert storing.Import.objects.get().player.guest_key == guests.key_for(token)
