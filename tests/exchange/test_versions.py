"""Versions in typed lists, spreadsheets and files."""

import csv
import io
from dataclasses import replace

import pytest

from armybuilder.catalogue import browsing
from armybuilder.catalogue.statlists import value_of
from armybuilder.formats import typed_list
from armybuilder.rosters.access import updates_of
from rules.evaluation import evaluate
from tests.clubs import version
from tests.exchange.test_importing import bring_in
from tests.factories import EntryFactory, PackFactory, RosterFactory
from tests.helpers import army, card, stored, words


@pytest.fixture
def club(player):
    return PackFactory(owner=player, name="Wolves")


def read(text, *rows):
    return typed_list.read(text, own_cards=[value_of(row) for row in rows])


def cards(found):
    return [entry.statlist for entry in found.armies[0].entries]


def take(client, text, **fields):
    page = client.post("/import/", {"text": text, "confirm": "1"} | fields)
    assert page.status_code == 302, words(page)


@pytest.mark.parametrize("name", ["", "Ящер"])
def test_a_typed_name_means_the_version_whatever_that_is_called(club, name):
    row = version(club, name=name)
    found = read("Полярис 2005: трибунаторы, раптор", row)
    assert cards(found) == [card("tribunators"), value_of(row)]
    assert all(reading.certain for reading in found.readings)


def test_a_fit_is_the_versions_fit(club):
    row, fit = version(club, "werewolf"), card("werewolf").fits[1]
    [entry] = read(f"2005: Вервольф {fit.name.ru}", row).armies[0].entries
    assert (entry.statlist, set(entry.mounted)) == (value_of(row), set(fit.items))


def test_two_versions_are_a_question(player, club):
    other = version(PackFactory(owner=player, name="Bears"), cost=80)
    [reading] = read("Полярис 2005: раптор", version(club), other).readings
    assert not reading.certain
    assert {x.label for x in reading.candidates} == {
        "Raptor · Version: Wolves",
        "Raptor · Version: Bears",
    }


@pytest.mark.parametrize("write", [typed_list.write, typed_list.write_line])
@pytest.mark.parametrize("name", ["Wolves", "[1] — 5 (Волки) " * 7])
def test_an_exported_text_gives_back_the_very_cards(player, write, name):
    row = version(PackFactory(owner=player, name=name))
    text = write(evaluate(army("raptor", value_of(row))))
    assert cards(read(text, row)) == [card("raptor"), value_of(row)]


def sheet(client, club):
    text = client.get(f"/packs/{club.pk}/pack.csv").content.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def as_text(rows):
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue()


def replaced(pack):
    return [each.replaces for each in browsing.contents(pack).values()]


def test_a_sheet_keeps_it_even_without_the_column(client, stranger, club):
    version(club)
    rows = sheet(client, club)
    take(stranger, as_text(rows))
    assert replaced(stranger.player.packs.get()) == ["raptor"]
    at = rows[0].index("Replaces")
    take(client, as_text([row[:at] + row[at + 1 :] for row in rows]).replace(",65,", ",75,"))
    assert [(x.replaces, x.figures.cost) for x in browsing.contents(club).values()] == [
        ("raptor", 75)
    ]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("", "Replaces: Raptor → –"),
        ("Хеликс", "Replaces: Raptor → Helix"),
        ("Нет такой", "Give the full name"),
    ],
)
def test_a_changed_cell_is_shown(client, club, cell, said):
    version(club)
    text = as_text([[cell if x == "raptor" else x for x in row] for row in sheet(client, club)])
    assert said in words(client.post("/import/", {"text": text}))


def test_a_files_version_is_the_next_revision_of_the_packs(client, player, club):
    row, other = version(club), PackFactory(owner=player)
    version(other, id="theirs", cost=80)
    take(client, client.get(f"/packs/{other.pk}/pack.json").text, **{"into-0": f"add:{club.pk}"})
    [now] = browsing.contents(club).values()
    assert (now.id, now.figures.cost, now.pack_name) == (row.unit.slug, 80, "Wolves")


def test_a_pack_file_says_what_it_will_replace(client, stranger, club):
    version(club)
    text = client.get(f"/packs/{club.pk}/pack.json").text
    page = stranger.post("/import/", {"text": text})
    assert "will take the place of bundled cards for you: Raptor" in words(page)


def test_a_roster_file_brings_its_version_for_that_army_alone(client, player, stranger, club):
    EntryFactory(roster=(roster := RosterFactory(owner=player)), statlist=version(club))
    older = RosterFactory(owner=stranger.player, units=["raptor"])
    take(stranger, client.get(f"{roster.get_absolute_url()}roster.json").text)
    copy = stranger.player.rosters.exclude(pk=older.pk).get()
    assert stored(copy).lines[0].entry.statlist.badge == "Version: Wolves"
    assert updates_of([copy, older]) == {}
    everything = stranger.get("/everything.json").text
    client.cookies.clear()
    take(client, everything)
    assert client.get("/packs/").context["packs"][0][0].came_with_army


def test_download_everything_keeps_it(client, player, stranger, club):
    roster = RosterFactory(owner=player, packs=[str(club.pk)])
    EntryFactory(roster=roster, statlist=(row := version(club)))
    text = client.get("/everything.json").text
    take(stranger, text)
    pack, copy = stranger.player.packs.get(), stranger.player.rosters.get()
    assert stored(copy).lines[0].entry.statlist == replace(value_of(row), pack=pack.pk)
    assert (replaced(pack), pack.came_with_army, updates_of([copy])) == (["raptor"], False, {})
    client.post(f"/packs/{club.pk}/rename/", {"name": "Bears"})
    take(client, text)
    assert (player.rosters.count(), stored(roster).lines[0].entry.statlist.pack_name) == (
        1,
        "Wolves",
    )


def test_a_version_that_was_declined_is_not_offered_again_after_an_import(client, club, stranger):
    version(club)
    RosterFactory(owner=club.owner, units=["raptor"], packs_off=[str(club.pk)])
    RosterFactory(owner=club.owner, units=["raptor"], name="Undecided")
    bring_in(stranger, client.get("/everything.json").content)
    offered = updates_of(list(stranger.player.rosters.all()))
    assert [each.now.army.name for each in offered.values()] == ["Undecided"]
