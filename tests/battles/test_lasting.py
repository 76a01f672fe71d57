"""What was frozen or finished stays as it was, and what was revoked stays shut."""

from dataclasses import replace
from decimal import Decimal

import pytest

from armybuilder.battles import writer
from armybuilder.rosters.writer import lifecycle
from rules.battle.command import Command
from rules.editions import EDITIONS
from rules.pricing import Cost
from tests.factories import BattleFactory, CardFactory, RosterFactory
from tests.helpers import data_value, edit, parsed, words


@pytest.fixture
def roster(player):
    return RosterFactory(owner=player, units=["tribunators", "raptor"])


def test_a_frozen_list_keeps_its_total_and_verdict_when_the_rules_change(
    client, roster, monkeypatch
):
    address = lifecycle.freeze(roster).get_absolute_url()
    assert not parsed(client.get(address)).select("#today")
    monkeypatch.setitem(
        EDITIONS, "2005", replace(EDITIONS["2005"], cost=lambda _: Cost(Decimal(400)))
    )

    page = client.get(address)

    assert data_value(page, "total") == "200"
    assert parsed(page).select_one(".summary .verdict").text.strip() == "Legal"
    assert "By today's: 800 points · Not legal" in words(page)
    assert [each["cost"] for each in client.get(f"{address}roster.json").json()["entries"]] == [
        140,
        60,
    ]


def test_a_finished_battle_keeps_its_score(client, roster, monkeypatch):
    battle = BattleFactory(roster=roster)
    writer.order(battle, "key", Command("end"), {"passed": ["start"]})
    rules = replace(EDITIONS["2005"].play(), worth=lambda board, unit: Decimal(1))
    monkeypatch.setitem(EDITIONS, "2005", replace(EDITIONS["2005"], play=lambda: rules))

    page = client.get(battle.get_absolute_url())

    cells = [cell.text.strip() for cell in parsed(page).select("#result tbody td")]
    assert cells == ["200", "0", "0"]
    assert "By today's: Polaris Empire, 2 / 198" in words(page)


@pytest.mark.parametrize("action", ["revoke", "remove"])
def test_an_invitation_can_be_shut(client, stranger, roster, action):
    battle = BattleFactory(roster=roster)
    assert stranger.get(f"/b/{battle.join_token}/").status_code == 200
    client.post(f"{battle.get_absolute_url()}{action}/")
    assert stranger.get(f"/b/{battle.join_token}/").status_code == 404


def test_an_edit_changes_the_link_to_send_and_the_old_one_still_opens(client, stranger, roster):
    def link():
        page = client.post(f"{roster.get_absolute_url()}share/", follow=True)
        return parsed(page).select_one("#share-link")["value"]

    first = link()
    edit(client, roster, "remove", entry="e2")
    assert link() != first
    assert data_value(stranger.get(first), "total") == "140"


def test_addresses_that_only_their_sender_can_open_say_so(client, stranger, roster):
    own = CardFactory(pack__owner=roster.owner)
    odds = f"/odds/2005/shot/?attacker={own.unit.pack_id}/{own.unit.slug}"
    assert "only for those who have that pack" in words(client.get(odds))
    assert "a player's own card" in words(stranger.get(odds))
    comparison = f"/compare/?my-a={roster.pk}"
    assert "Only you can open" in words(client.get(comparison))
    assert "private to whoever sent" in words(stranger.get(comparison))
