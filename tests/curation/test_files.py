"""Corrections in files: rosters, packs, the next release, and a player's download."""

import json
import shutil

import jsonschema
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from armybuilder.accounts import ownership
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation.models import CardPhoto, Confirmation, Ruling, Suggestion
from armybuilder.formats import bundled, pack_json, roster_json, schemas
from armybuilder.formats.corrections import next_revisions
from armybuilder.formats.missions import missions
from armybuilder.rosters.models import Roster
from armybuilder.rosters.writer import lifecycle
from armybuilder.tournaments.models import HandedList, Tournament
from rules.evaluation import evaluate
from tests.curating import Form, accept, correcting, photo_token, suggest, suggest_new
from tests.events import Page, enter
from tests.exchange.test_importing import bring_in
from tests.factories import RosterFactory, statlist_row
from tests.helpers import parsed, stored, words
from tests.servers import ROOT


@pytest.fixture
def corrections(client, player, curator):
    """The file of a site that has corrected Raptor and added a squad."""
    accept(curator, suggest(client, cost="65"), trust="checked")
    accept(curator, suggest_new(client))
    return curator.get("/suggestions/corrections.json").content


def forget_corrections(curator):
    for ruling in Ruling.objects.reverse():
        curator.post(f"/suggestions/rulings/{ruling.pk}/revert/", {"reply": "Gone"})
    Suggestion.objects.all().delete()


def import_pack(curator, data, name="corrections.json"):
    file = SimpleUploadedFile(name, data)
    return words(curator.post("/suggestions/import/", {"file": file}, follow=True))


def test_the_sites_card_is_its_own_in_files_links_and_typed_lists(corrections, stranger):
    roster = RosterFactory(owner=stranger.player, units=["raptor"])
    bring_in(stranger, stranger.get(f"{roster.get_absolute_url()}roster.json").content)
    bring_in(stranger, "2005\nРаптор\nТрибунаторы".encode())
    bring_in(stranger, "Рейнджеры".encode())
    cards = [
        stored(each).army.entries[0].statlist for each in Roster.objects.order_by("updated_at")
    ]
    assert [(str(card.name), card.pack, card.revision) for card in cards] == [
        *[("Raptor", None, 1001)] * 3,
        ("Рейнджеры", None, 1001),
    ]
    assert "Custom card" not in words(stranger.get(lifecycle.freeze(roster).get_absolute_url()))
    assert not stranger.player.packs.exists()


def test_a_tournament_takes_the_sites_card_and_marks_the_one_before(client, player, curator):
    desk = client.post("/tournaments/", {"name": "Cup"}).url
    tournament = Tournament.objects.get()
    enter(tournament, "Wolf", ["tribunators", "raptor"])
    assert "Raptor" not in Page(client, desk).text(".entrants")
    accept(curator, suggest(Client(), cost="65", name="Lizard"))
    assert "Older version: Raptor" in Page(client, desk).text(".entrants")
    enter(tournament, "Bear", ["tribunators", "raptor"])
    handed = HandedList.objects.get(entrant__name="Bear")
    assert (handed.flagged, handed.older, handed.document["total"]) == ([], [], 205)


def test_a_roster_keeps_its_figures_on_a_site_that_lacks_the_correction(
    corrections, client, player
):
    roster = RosterFactory(owner=player, units=["raptor"])
    export = client.get(f"{roster.get_absolute_url()}roster.json").json()
    army = roster_json.read(export)  # outside a request, so by the release's cards
    assert (evaluate(army).total, army.entries[0].statlist.badge) == (65, "Custom card")


def test_another_sites_revision_of_the_same_number_is_not_taken_for_ours(
    corrections, client, player
):
    roster = RosterFactory(owner=player, units=["raptor"])
    export = client.get(f"{roster.get_absolute_url()}roster.json").json()
    export["cards"][0]["figures"]["cost"] = 45
    bring_in(client, json.dumps(export).encode())
    brought = stored(Roster.objects.exclude(pk=roster.pk).get())
    assert (brought.total, brought.army.entries[0].statlist.badge) == (45, "Custom card")
    assert value_of(statlist_row("raptor")).figures.cost == 65


def test_a_mission_fields_the_sites_card_though_its_fit_is_renamed(client, player, curator):
    fielded = (
        (each, unit) for each in missions().values() for x in each.forces for unit in x.units
    )
    mission, unit = next((each, unit) for each, unit in fielded if unit.fit)
    fits = len(value_of(statlist_row(unit.unit, mission.edition)).fits)
    renamed = {f"fits-{n}-name": f"Fit {n}" for n in range(fits)}
    accept(curator, suggest(client, unit.unit, mission.edition, name="Моя машина", **renamed))
    assert "Моя машина" in words(client.get(f"/missions/{mission.slug}/"))


def test_another_curator_imports_them_as_suggestions(corrections, curator):
    jsonschema.validate(json.loads(corrections), schemas.schema("pack"))
    assert "The site already has these (2): Raptor, Рейнджеры" in import_pack(curator, corrections)
    forget_corrections(curator)
    import_pack(curator, corrections)
    page = import_pack(curator, corrections)
    assert "Added to the queue: 2." in page
    assert "Cost 60 65" in page
    assert "From a file: Corrections from testserver" in page
    for suggestion in Suggestion.objects.all():
        accept(
            curator,
            suggestion,
            trust="checked" if suggestion.against.edition == "2005" else "single",
        )
    assert curator.get("/suggestions/corrections.json").content == corrections
    assert not curator.player.confirmations.exists()


def test_a_players_download_and_a_spreadsheet_are_imported_too(client, player, curator):
    correcting(client).send(cost="65", suggest=None)
    row = player.packs.get().units.get().statlists.get()
    sent = client.get(f"/suggestions/cards/{row.pk}/correction.json").content
    assert "Cost 60 65" in import_pack(curator, sent)
    Suggestion.objects.all().delete()
    sheet = client.get(f"{player.packs.get().get_absolute_url()}pack.csv").content
    assert "Cost 60 65" in import_pack(curator, sheet, "mine.csv")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "The file is empty"), (b'{"format": ', "cut short"), (b"Raptor", "not a pack of cards")],
)
def test_a_file_that_is_no_pack_is_refused_by_its_cause(curator, data, cause):
    assert cause in import_pack(curator, data)


def test_too_many_at_once_are_refused_whole(corrections, curator):
    pack = json.loads(corrections)
    squad = pack["cards"][1]
    pack["cards"] = [
        squad | {"id": f"n{n}", "replaces": None, "name": {"ru": f"Отряд {n}"}} for n in range(201)
    ]
    assert "at most 200" in import_pack(curator, json.dumps(pack).encode())
    assert not Suggestion.objects.waiting().exists()


def test_the_command_makes_them_the_next_bundled_revisions(
    corrections, curator, tmp_path, upgrade, capsys
):
    fixtures, file = shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures"), tmp_path / "in.json"
    file.write_bytes(corrections)
    for _ in range(2):
        call_command("bundle_corrections", file, "--fixtures", fixtures)
    said = capsys.readouterr().out
    assert "2005 raptor, revision 2: Raptor\n  Cost: 60 -> 65" in said
    assert said.endswith("Added: 2. Bundled already: 0.\nAdded: 0. Bundled already: 2.\n")
    jsonschema.validate(
        json.loads((fixtures / "corrections.json").read_bytes()), schemas.schema("pack")
    )
    release = bundled.read_folder(fixtures)
    raptor, squad = release.current("2005", "raptor"), release.cards("2002")[-1]
    assert [(x.revision, x.trust) for x in (raptor, squad)] == [(2, "checked"), (1, "single")]

    upgrade(raptor, squad)
    assert not parsed(curator.get("/suggestions/")).select(".clash")
    assert words(Client().get("/catalogue/2002/")).count("Рейнджеры") == 1


def test_the_command_names_what_it_cannot_bundle(corrections, tmp_path):
    pack, file = json.loads(corrections), tmp_path / "in.json"
    pack["cards"][1]["faction"]["id"] = "horde"
    file.write_text(json.dumps(pack))
    fixtures = shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    with pytest.raises(CommandError, match="The faction of “Рейнджеры”"):
        call_command("bundle_corrections", file, "--fixtures", fixtures)
    assert not (fixtures / "corrections.json").exists()


@pytest.fixture
def sent(client, player, curator):
    client.post(f"/suggestions/cards/{statlist_row('locust').pk}/matches/")
    return suggest(client, cost="65", photo=photo_token(client), comment="Box", signature="Волк")


def test_download_everything_brings_them_back_unsent_and_once(sent, client, stranger, curator):
    everything = client.get("/everything.json").content
    for who in (client, stranger, stranger):
        bring_in(who, everything)
    assert Suggestion.objects.count() == Confirmation.objects.count() == 2
    brought = stranger.player.suggestions.get()
    assert (brought.state, brought.comment, brought.signature) == ("unsent", "Box", "Волк")
    assert stranger.get(brought.photo.get_absolute_url()).status_code == 200
    stranger.post(f"{brought.get_absolute_url()}send/")
    assert "2 senders agree" in words(curator.get("/suggestions/"))


def test_a_merge_keeps_them_and_counts_the_player_once(sent, player, stranger):
    stranger.post(f"/suggestions/cards/{statlist_row('locust').pk}/matches/")
    ownership.merge(player, stranger.player)
    assert [each.player for each in Confirmation.objects.all()] == [stranger.player]
    assert stranger.get(sent.photo.get_absolute_url()).status_code == 200
    assert "Waiting for a curator" in words(stranger.get("/suggestions/mine/"))


def test_deleting_an_account_leaves_the_card_but_no_name_or_photo(sent, player, curator):
    accept(curator, sent)
    for each in (player, curator.player):
        ownership.erase(each)
    assert [model.objects.count() for model in (Suggestion, CardPhoto, Confirmation)] == [0, 0, 0]
    page = words(Client().get("/catalogue/2005/raptor/"))
    assert ("Corrected" in page, "Волк" in page) == (True, False)
    assert value_of(statlist_row("raptor")).figures.cost == 65


def test_two_players_files_of_one_name_both_wait(corrections, curator):
    pack = json.loads(corrections)
    for cost in (70, 75):
        pack["cards"][0]["figures"]["cost"] = cost
        import_pack(curator, json.dumps(pack).encode())
    assert [each.card.figures.cost for each in Suggestion.objects.waiting()] == [70, 75]


def test_a_namesake_of_another_faction_is_a_card_of_its_own(client, player, curator):
    form = Form(client, f"/packs/new-card/?from={statlist_row('raptor').pk}", "#editor")
    form.send(suggest="1", faction="protectorate")
    accept(curator, Suggestion.objects.get())
    pack = pack_json.read(curator.get("/suggestions/corrections.json").json(), {})
    [card] = next_revisions(pack, bundled.shipped())
    assert (card.id.startswith("raptor-"), card.revision) == (True, 1)
