"""What comes from a file keeps its date, and is judged by this site."""

import json
from datetime import UTC, datetime
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from armybuilder.battles.models import Battle
from armybuilder.formats import detect
from armybuilder.rosters.reading import army_of
from armybuilder.rosters.writer import lifecycle
from armybuilder.tournaments.models import Tournament
from armybuilder.tournaments.writer import lists
from tests.exchange.test_importing import bring_in
from tests.factories import BattleFactory, RosterFactory
from tests.helpers import data_value, parsed, stored, words

CLAIM = "Imported from a file. The total and verdict are this site's; the file said: Legal · 10."


@pytest.fixture
def dear(player):
    return RosterFactory(owner=player, units=["tribunators"] * 5, budget=100)


def doctored(client, stranger, change):
    file = client.get("/everything.json").json()
    change(file)
    bring_in(stranger, json.dumps(file).encode())


@pytest.mark.parametrize("written", ["2024-05-09T10:00:00+00:00", "2024-05-09T10:00:00", None])
def test_a_battle_keeps_its_date(client, player, stranger, written):
    when = datetime(2024, 5, 9, 10, tzinfo=UTC)
    BattleFactory(roster__owner=player)
    Battle.objects.update(updated_at=when)
    change = {"updated_at": written} if written else {}
    doctored(client, stranger, lambda file: file["battles"][0].update(change))
    assert stranger.player.sides.get().battle.updated_at == when


def test_an_edited_frozen_list_shows_this_sites_verdict_first(client, stranger, dear):
    lifecycle.freeze(dear)
    doctored(client, stranger, lambda file: file["frozen"][0].update(total=10, problems=[]))
    link, total = stranger.player.frozen.get(), stored(dear).total
    path = link.get_absolute_url()
    for address in (path, f"{path}print/"):
        text = words(client.get(address))
        assert text.index("Not legal") < text.index(CLAIM)
        assert "rules here have changed" not in text
    assert data_value(client.get(path), "total") == str(total)
    assert client.get(f"{path}roster.json").json()["total"] == total
    share = words(stranger.get(f"{link.roster.get_absolute_url()}share/"))
    assert "Not legal · imported from a file" in share
    lifecycle.set_deleted(link.roster, deleted=True)
    assert "imported from a file" in words(stranger.get("/armies/"))


def test_its_text_and_its_links_preview_say_so_too(client, stranger, dear):
    own = lifecycle.freeze(dear).get_absolute_url()
    doctored(client, stranger, lambda file: file["frozen"][0].update(total=10, problems=[]))
    path = stranger.player.frozen.get().get_absolute_url()
    description = parsed(client.get(path)).select_one("[property='og:description']")["content"]
    assert description.startswith("Imported from a file.")
    marked, plain = (client.get(f"{each}roster.txt") for each in (path, own))
    assert marked.text == f"{plain.text}⚠ {CLAIM}\n"
    assert detect.read(marked.content) == detect.read(plain.content)


def test_an_honest_one_only_says_that_it_was_imported(client, stranger, dear):
    own = lifecycle.freeze(dear)
    doctored(client, stranger, lambda file: None)
    link = stranger.player.frozen.get()
    text = words(client.get(link.get_absolute_url()))
    assert ("imported from a file" in text, "the file said" in text) == (True, False)
    assert "imported" not in words(client.get(own.get_absolute_url()))
    assert not lifecycle.freeze(link.roster).imported


def test_the_upgrade_marks_a_list_that_does_not_add_up(player, roster, dear):
    honest, edited = lifecycle.freeze(roster), lifecycle.freeze(dear)
    player.frozen.filter(pk=edited.pk).update(document=edited.document | {"total": 10})
    migration = import_module("armybuilder.rosters.migrations.0006_mark_imported_frozen")
    migration.mark(apps, SimpleNamespace(connection=connection))
    assert dict(player.frozen.values_list("pk", "imported")) == {honest.pk: False, edited.pk: True}


def test_a_tournaments_list_is_judged_again(client, stranger, dear):
    client.post("/tournaments/", {"name": "Cup"})
    Tournament.objects.update(edition="2005", budget=100)
    cup = Tournament.objects.get()
    lists.hand_in_for(cup, cup.entrants.create(name="Ann").pk, 1, army_of(dear))

    def change(file):
        [handed] = file["tournaments"][0]["entrants"][0]["lists"]
        handed["document"] |= {"total": 10, "budget": None}
        handed |= {"problems": [], "accepted": True}

    doctored(client, stranger, change)
    copy = Tournament.objects.get(origin=cup.pk)
    handed = copy.entrants.get().lists.get()
    page = stranger.get(f"{copy.get_absolute_url()}lists/{handed.pk}/")
    assert (data_value(page, "total"), handed.needs_accepting) == (str(stored(dear).total), True)
    assert CLAIM in words(page)
    again = stranger.get("/everything.json").json()["tournaments"][0]["entrants"][0]["lists"][0]
    assert again["claimed"] == {"total": 10, "legal": True}

    lists.hand_in_for(copy, handed.entrant_id, 1, army_of(dear))
    assert "Imported" not in words(stranger.get(f"{copy.get_absolute_url()}lists/{handed.pk}/"))
