"""Typed lists, our own messages and our links, on the import page."""

import pytest

from armybuilder.cli import main
from armybuilder.rosters.models import Roster
from armybuilder.rosters.writer import lifecycle
from armybuilder.site.editions import COOKIE
from tests.exchange.test_importing import confirm
from tests.factories import EntryFactory, RosterFactory
from tests.helpers import edit, labels, stored, words


def paste(client, text):
    return client.post("/import/", {"text": text})


def link_to(roster):
    lifecycle.share(roster)
    roster.refresh_from_db()
    return f"https://club.example/r/{roster.share_token}-ab12/"


def test_our_message_of_two_armies_is_two_armies_at_their_totals(client, player, stranger):
    one = RosterFactory(owner=player, name="Дозор", units=["tribunators", "raptor", "raptor"])
    two = RosterFactory(owner=player, name="", units=["locust"])
    edit(client, two, "add_by_price", unit_name="Громилы", unit_kind="squad", cost=85, rank=3)
    sent = client.post("/armies/share/", {"army": [one.pk, two.pk]}, follow=True).context["text"]

    page = paste(stranger, sent)
    assert ("Unknown" in words(page), words(page).count("Legal")) == (False, 2)
    confirm(stranger, page)

    copies = stranger.player.rosters.all()
    assert {x.name: stored(x).total for x in copies} == {"Дозор": 260, "": 175}


def test_a_link_alone_imports_the_army_as_it_was_previewed(client, player, stranger):
    theirs = RosterFactory(owner=stranger.player, name="Дозор", units=["tribunators"])
    page = paste(client, f"Вот, смотри: {link_to(theirs)}")
    EntryFactory(roster=theirs)
    confirm(client, page)
    assert (player.rosters.get().name, labels(player.rosters.get())) == ("Дозор", ["Tribunators"])


def test_several_links_import_each_army(client, player, stranger):
    armies = [RosterFactory(owner=stranger.player, name=name, units=["raptor"]) for name in "AB"]
    confirm(client, paste(client, "\n".join(map(link_to, armies))))
    assert sorted(roster.name for roster in player.rosters.all()) == ["A", "B"]


def test_the_address_of_anothers_private_army_opens_nothing(client, player, stranger):
    theirs = RosterFactory(owner=stranger.player, units=["raptor"])
    assert "opens no army" in words(
        paste(client, f"https://club.example{theirs.get_absolute_url()}")
    )


def test_a_2025_players_list_with_an_unknown_unit_is_priced_as_2025(client, db):
    client.cookies[COOKIE] = "2025"
    assert paste(client, "Раптор, Спайдер, Громилы").context["result"].total == 430


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Полярис 500\nРаптор х40", {}),
        ("2002\nлегкая кп 12 бойцов", {}),
        ("Полярис 500\nГромилы х40", {"answer-0": "raptor"}),
        (
            "Полярис 500\nГромилы х40",
            {"row0-unit_kind": "gun", "row0-unit_name": "Г", "row0-cost": 85},
        ),
    ],
)
def test_the_import_waits_for_a_count_in_question(client, player, text, answers):
    page = paste(client, text)
    asked = words(confirm(client, page, **answers))
    assert ("How many" in asked, "→" in asked, Roster.objects.count()) == (True, False, 0)
    confirm(client, page, **answers, **{"row0-count": "2"})
    assert len(labels(Roster.objects.get())) == 2


def test_talk_is_shown_and_leaves_the_verdict(client, db):
    page = words(paste(client, "Привет! Я беру трибунаторов и 2 раптора"))
    assert ("Words left out: Привет · Я беру" in page, "Legal" in page) == (True, True)


def test_check_says_why_it_asks(tmp_path, capsys):
    (tmp_path / "list.txt").write_text("Полярис 500, 2005\nРаптор х40\nГарм")
    assert main(["check", str(tmp_path / "list.txt")]) == 2
    error = capsys.readouterr().err
    assert ("would cost 2400" in error, "“Гарм” is a unit of another" in error) == (True, True)


def test_too_many_units_are_refused_on_their_line(client, player):
    page = confirm(
        client, paste(client, "Раптор\nЛокуст"), **{"row0-count": 300, "row1-count": 300}
    )
    assert [bool(row.reading.refusal) for row in page.context["readings"]] == [False, True]
    assert ("at most 500 entries" in words(page), Roster.objects.count()) == (True, 0)


def test_an_own_price_is_the_price_of_one(client, db):
    assert 'placeholder="45"' in paste(client, "Раптор [цена: 45]").text
