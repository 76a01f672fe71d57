"""One card, open in two editors."""

import pytest

from armybuilder.catalogue import browsing
from armybuilder.catalogue.statlists import value_of
from tests.factories import CardFactory, PackFactory
from tests.helpers import parsed, words


@pytest.fixture
def pack(player):
    return PackFactory(owner=player)


@pytest.fixture
def address(pack):
    return browsing.card_url(value_of(CardFactory(pack=pack, like="tribunators")))


def opened(client, address):
    return sent(client.get(f"{address}edit/"))


def sent(page):
    form = parsed(page).select_one("#editor")
    fields = form.select("input[name]:not([type=checkbox], [name=once]), input[checked]")
    return {field["name"]: field.get("value", "") for field in fields}


def figures(pack):
    [card] = browsing.contents(pack).values()
    return card.figures


def test_each_tab_keeps_the_others_fields(client, pack, address):
    form = opened(client, address)
    client.post(f"{address}edit/", form | {"cost": "125"})
    before = figures(pack)
    page = client.post(f"{address}edit/", form | {"troopers-0-armor": "9"})
    assert (page.status_code, sent(page)["cost"], figures(pack)) == (422, "125", before)
    client.post(f"{address}edit/", sent(page))
    assert (figures(pack).cost, figures(pack).troopers[0].armor) == (125, 9)


@pytest.mark.parametrize(
    ("field", "first", "second"),
    [("cost", "60", "15"), ("troopers-0-armor", "8", "9"), ("faction", "polaris", "mercenaries")],
)
def test_a_field_changed_in_both_is_shown_first(client, pack, address, field, first, second):
    client.post(f"{address}edit/", opened(client, address) | {"faction": ""})
    form = opened(client, address)
    client.post(f"{address}edit/", form | {field: first})
    before = browsing.contents(pack)
    page = client.post(f"{address}edit/", form | {field: second})
    assert ("changed meanwhile" in words(page), browsing.contents(pack)) == (True, before)
    assert client.post(f"{address}edit/", sent(page) | {field: second}).status_code == 302
    assert browsing.contents(pack) != before


def test_a_field_typed_on_the_heels_of_a_save_is_not_news(client, pack, address):
    form = opened(client, address) | {"cost": "125"}
    client.post(f"{address}edit/", form)
    assert client.post(f"{address}edit/", form | {"troopers-0-armor": "9"}).status_code == 302
    assert (figures(pack).cost, figures(pack).troopers[0].armor) == (125, 9)


def test_a_save_that_is_sent_again_is_not_news(client, address):
    form = opened(client, address) | {"name": "Watch", "cost": "125"}
    assert [client.post(f"{address}edit/", form).status_code for _ in range(2)] == [302, 302]


def test_rows_that_cannot_be_mixed_are_asked_about(client, pack, address):
    form = opened(client, address)
    client.post(f"{address}edit/", {k: v for k, v in form.items() if "troopers-5" not in k})
    page = client.post(f"{address}edit/", form | {"troopers-5-armor": "9"})
    assert "changed in another tab" in words(page)
    assert len(figures(pack).troopers) == 5

    base = parsed(page).select_one("[name=base]")["value"]
    client.post(f"{address}edit/", form | {"troopers-5-armor": "9", "base": base})
    assert figures(pack).troopers[5].armor == 9


def test_saving_a_card_that_was_deleted_brings_it_back(client, pack, address):
    form = opened(client, address)
    client.post(f"{address}delete/")
    assert "This card was deleted" in words(client.get(f"{address}edit/"))
    page = client.post(f"{address}edit/", form | {"cost": "125"}, follow=True)
    assert "brought it back" in words(page)
    assert figures(pack).cost == 125


@pytest.mark.parametrize("do", ["show", "save"])
def test_an_old_draft_is_told_of_the_newer_cost(client, pack, address, do):
    form = opened(client, address)
    client.post(f"{address}edit/", form | {"cost": "125"})
    page = client.post(f"{address}edit/", form | {"troopers-0-armor": "9", "do": do}, follow=True)
    assert f"Cost: {form['cost']} → 125). That stands" in words(page)
    if do == "show":
        assert parsed(page).select_one("[name=cost]")["value"] == "125"


def test_typing_outlasts_every_change_of_edition_and_kind(client, db):
    typed = {"name": "Watch", "cost": "30", "troopers-0-power": "2D6", "troopers-0-speed": "4"}
    form = sent(client.get("/packs/new-card/?edition=2005")) | typed
    for query in ("edition=2002", "edition=2025&kind=vehicle", "price_only=1", "edition=2005"):
        page = client.post(f"/packs/new-card/?{query}", form | {"do": "switch"})
        form = sent(page)
        assert form["name"] == "Watch"
        assert "vehicle" not in query or "speed-0-from" in form
    assert typed.items() <= form.items()
    form |= {"troopers-0-range": "D6", "troopers-0-rank": "1", "troopers-0-armor": "2"}
    assert client.post(page.wsgi_request.get_full_path(), form).status_code == 302


@pytest.mark.parametrize("cost", ["45", "as it was"])
def test_a_correction_on_the_heels_of_its_own_save_is_not_news(client, pack, address, cost):
    form = opened(client, address) | {"card": "one-tab"}
    cost = cost if cost.isdecimal() else form["cost"]
    client.post(f"{address}edit/", form | {"cost": "54"})
    assert client.post(f"{address}edit/", form | {"cost": cost}).status_code == 302
    assert figures(pack).cost == int(cost)


def test_a_correction_is_told_of_another_tabs_save_in_between(client, pack, address):
    form = opened(client, address) | {"card": "one-tab"}
    client.post(f"{address}edit/", form | {"cost": "54"})
    client.post(f"{address}edit/", opened(client, address) | {"card": "other-tab", "cost": "60"})
    page = client.post(f"{address}edit/", form | {"cost": "45"})
    assert ("changed meanwhile" in words(page), figures(pack).cost) == (True, 60)


def test_undoing_a_deletion_replaces_no_later_save(client, pack, address):
    form = opened(client, address)
    undo = client.post(f"{address}delete/", follow=True).context["undo_offer"]
    client.post(f"{address}edit/", form | {"cost": "99"})
    assert "already back" in words(client.post(undo.url, follow=True))
    assert figures(pack).cost == 99
