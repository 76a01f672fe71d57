import io
import re
from datetime import timedelta

import openpyxl
import pdfplumber
from django.test import Client
from django.utils import timezone

from armybuilder.accounts import ownership
from armybuilder.battles import writer as battles
from armybuilder.tournaments.models import HandedList
from rules.battle.command import Command
from tests.events import add
from tests.exchange.test_importing import bring_in
from tests.factories import CardFactory, EntryFactory, RosterFactory
from tests.helpers import edit, parsed, words

# An open tournament in the Southern Urals, as recorded by bronepehota.github.io.
RECORDED = [
    "B 3/591 H 1/292; A 0/454 E 0/428; C 1/420 G 1/191; D 2/142 F 1/122",
    "A 4/592 G 2/477; C 5/223 H 2/497; B 5/322 F 3/156; E 1/395 D 0/186",
    "E 4/480 C 2/20; D 5/347 B 5/125; A 3/547 H 0/80; F 5/222 G 0/375",
]


def table(page, key):
    return [row.get_text(" ").split() for row in parsed(page).select(f"#{key} tbody tr")]


def hand_in(tournament, visitor, roster, name="Wolf"):
    visitor.post(tournament.get_absolute_url(), {"do": "enter", "player": name})
    return visitor.post(
        tournament.get_absolute_url(), {"do": "hand-in", "army": roster.pk}, follow=True
    )


def test_the_recorded_tournament_comes_to_its_places(tournament):
    keys = add(tournament, "HGFEDCBA")
    for number, line in enumerate(RECORDED, 1):
        tournament.do("pair", round=number)
        results = [re.split("[ /]", game.strip()) for game in line.split(";")]
        for place, (one, _, _, other, _, _) in enumerate(results, 1):
            for seat, name in (("one_id", one), ("other_id", other)):
                there = getattr(tournament.games.get(round=number, table=place), seat)
                if there != keys[name]:
                    tournament.do("swap", one=there, other=keys[name])
        for game, (_, a, b, _, c, d) in zip(
            tournament.games.filter(round=number), results, strict=True
        ):
            page = tournament.do(
                "result", game=game.pk, scenario_a=a, army_a=b, scenario_b=c, army_b=d
            )
    assert [" ".join(row) for row in table(page, "standings")] == [
        "1 A 3 7 1593",
        "2 B 2 13 1038",
        "3 C 2 8 663",
        "4 D 2 7 675",
        "5 E 2 5 1303",
        "6 F 1 9 500",
        "7 G 0 3 1043",
        "8 H 0 3 869",
    ]


def test_rounds_are_paired_once_and_never_hang(tournament):
    assert "at least two" in words(tournament.do("pair", round=1))
    keys = add(tournament, "ABC")
    tournament.do("pair", round=1)
    tournament.do("pair", round=1)
    assert tournament.games.count() == 2
    assert "no result yet" in words(tournament.do("pair", round=2))
    tournament.do("result", game=tournament.games.first().pk, named_winner="a")
    assert "has results" in words(tournament.do("unpair", round=1))
    for key in keys.values():
        tournament.do("drop", drop=key)
    assert "at least two" in words(tournament.do("pair", round=2))


def test_two_people_entering_one_game_lose_nothing(tournament):
    add(tournament, "AB")
    tournament.do("pair", round=1)
    blank = {f"{was}{x}": "" for x in ("scenario_a", "army_a") for was in ("", "was-")}
    for change in ({"scenario_a": 3}, {"army_a": 200}, {"named_winner": "b"}):
        tournament.do("result", game=tournament.games.get().pk, **blank | change)
    game = tournament.games.get()
    assert (game.scenario_a, game.army_a, game.winner) == (3, 200, "b")


def test_a_list_is_checked_by_the_tournaments_rules_and_kept_whatever_its_owner_does(
    tournament, stranger
):
    roster = RosterFactory(owner=stranger.player, budget=None, units=["tribunators"] * 4)
    EntryFactory(roster=roster, statlist=CardFactory(pack__owner=stranger.player, name="Mine"))
    page = hand_in(tournament, stranger, roster)
    assert "Not legal" in words(page)
    assert "Over budget" in parsed(page).select_one("#mine .note").text
    handed = HandedList.objects.get()
    edit(stranger, roster, "remove", entry="e1")
    roster.delete()
    assert (HandedList.objects.get().document, handed.flagged) == (handed.document, ["Mine"])
    assert "Accepted" in words(tournament.do("accept", list=handed.pk))


def test_nobody_else_sees_a_list_until_it_is_revealed(tournament, stranger):
    hand_in(tournament, stranger, RosterFactory(owner=stranger.player, units=["tribunators"]))
    address, rival = (
        f"{tournament.get_absolute_url()}lists/{HandedList.objects.get().pk}/",
        Client(),
    )

    def on_paper():
        with pdfplumber.open(
            io.BytesIO(rival.get(f"{tournament.get_absolute_url()}print.pdf").content)
        ) as pdf:
            return any("Tribunators" in page.extract_text() for page in pdf.pages)

    assert (rival.get(address).status_code, on_paper()) == (404, False)
    assert stranger.get(tournament.address).status_code == 404
    tournament.do("reveal", on=1)
    assert (rival.get(address).status_code, on_paper()) == (200, True)


def test_the_deadline_is_kept_in_the_organisers_zone_and_shuts_lists(tournament, stranger):
    roster = RosterFactory(owner=stranger.player, units=["tribunators"])
    hand_in(tournament, stranger, roster)
    in_an_hour = f"{timezone.now() + timedelta(hours=1):%Y-%m-%dT%H:%M}"
    tournament.do(
        "settings", name="Cup", edition="2005", rounds=3, budget=100, deadline=in_an_hour, zone=-300
    )
    assert "too late" in words(hand_in(tournament, stranger, roster))
    assert not HandedList.objects.get().is_legal


def test_a_battles_result_comes_back_as_the_report(tournament, stranger):
    hand_in(tournament, stranger, RosterFactory(owner=stranger.player, units=["tribunators"]))
    key = add(tournament, ["Bear"])["Bear"]
    assert "understood: Шашки" in words(
        tournament.do("paste", entrant=key, text="Трибунаторы, Шашки")
    )
    tournament.do("paste", entrant=key, text="Трибунаторы")
    tournament.do("pair", round=1)
    start = {"game": tournament.games.get().pk}
    assert "revealed by" in words(
        stranger.post(f"{tournament.get_absolute_url()}battle/", start, follow=True)
    )
    tournament.do("reveal", on=1)
    stranger.post(f"{tournament.get_absolute_url()}battle/", start)
    battles.order(
        tournament.games.get().battle, "k", Command("end"), {"passed": ["start"], "winner": ["b"]}
    )
    assert not tournament.games.get().winner
    tournament.do("result", confirm="", **start)
    assert tournament.games.get().winner == "b"


def test_a_co_organiser_is_let_in_and_shut_out(tournament, stranger):
    stranger.post(f"/tournaments/help/{tournament.helper_token}/")
    assert stranger.get(tournament.address).status_code == 200
    tournament.do("shut-out")
    assert stranger.get(tournament.address).status_code == 404
    assert stranger.post(f"/tournaments/help/{tournament.helper_token}/").status_code == 404


def test_nicknames_stay_text_in_spreadsheets(client, tournament):
    add(tournament, ["=1+2", "007"])
    file = client.get(f"{tournament.get_absolute_url()}standings.xlsx").content
    rows = list(openpyxl.load_workbook(io.BytesIO(file)).active.iter_rows(min_row=2))
    assert [(row[1].value, row[1].data_type, row[2].value) for row in rows] == [
        ("=1+2", "s", 0),
        ("007", "s", 0),
    ]
    assert "'=1+2" in client.get(f"{tournament.get_absolute_url()}standings.csv").text


def test_a_tournament_is_in_download_everything_and_survives_a_sign_in(
    client, player, tournament, stranger
):
    hand_in(tournament, stranger, RosterFactory(owner=stranger.player, units=["tribunators"]))
    hand_in(tournament, client, RosterFactory(owner=player, units=["tribunators"]), "Host")
    tournament.do("pair", round=1)
    tournament.do("result", game=tournament.games.get().pk, named_winner="a")
    file, newcomer = client.get("/everything.json"), Client()
    for _ in range(2):
        bring_in(newcomer, file.content)
    assert newcomer.get("/everything.json").json()["tournaments"] == file.json()["tournaments"]
    ownership.merge(stranger.player, player)
    assert len(table(client.get(tournament.get_absolute_url()), "standings")) == 2
