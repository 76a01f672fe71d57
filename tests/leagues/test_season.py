"""A whole season through its pages, against a table and ratings worked out by hand.

Each line of the working is a game: the first player's score and gain, and both ratings afterwards.

    Autumn Cup  Wolf Bear 1   +16.00  1016.00  984.00    Fox  Lynx 0   -16.00   984.00 1016.00
                Wolf Lynx 1   +16.00  1032.00 1000.00    Bear Fox  ½     0.00   984.00  984.00
    Evenings    Bear Wolf 1   +18.20  1002.20 1013.80    Fox  Owl  1   +16.74  1000.74  983.26
                Owl  Lynx ½    +0.77   984.03  999.23    Wolf Fox  1   +15.40  1029.20  985.34
                Lynx Bear 0   -15.86   983.37 1018.06    Owl  Wolf 1   +18.07  1002.10 1011.13
    Open        Wolf Owl  1   +15.58  1026.72  986.52    Fox  Elk  0   -15.33   970.01 1015.33
                Elk  Wolf 1   +16.52  1031.85 1010.19    Bear Fox  1   +13.80  1031.86  956.21
    Evenings    Elk  Bear 0   -16.00  1015.85 1047.86    Fox  Wolf ½    +2.47   958.68 1007.73
                Lynx Elk  1   +17.49  1000.86  998.36    Owl  Bear 0   -13.20   973.31 1061.06
                Wolf Lynx 1   +15.68  1023.41  985.17    Fox  Owl  0   -15.33   943.35  988.64
"""

import csv
import io
import json

import openpyxl
import pytest

from armybuilder.leagues.models import League
from tests.events import Page, new_phone
from tests.seasons import Club, Cup, rows_of

TABLE = {  # place, won–drawn–lost, points, scenario points, rating
    "Bear": "1 6–1–1 19 10 1061",  # with a bye, which brings the 4 of his one game there
    "Wolf": "2 5–1–3 16 14 1023",
    "Owl": "3 3–1–3 10 0 989",  # with a bye
    "Lynx": "4 2–1–3 7 4 985",
    "Elk": "5 2–0–2 6 5 998",
    "Fox": "6 1–2–5 5 5 943",
}


@pytest.fixture
def club(client, player):
    club = Club(client, "Wolf", "Bear", "Fox", "Lynx", "Owl")
    autumn = club.start("Wolf", "Bear", "Fox", "Lynx", name="Autumn Cup")
    autumn.play(("Wolf", "Bear", 3, 1), ("Fox", "Lynx", 0, 2))
    autumn.play(("Wolf", "Lynx", 4, 2), ("Bear", "Fox", 1, 1))

    club.play("Bear", "Wolf")
    club.play("Fox", "Owl", "a", (2, "", 0, ""))
    club.play("Owl", "Lynx", "draw")
    club.play("Wolf", "Fox")
    club.log("Lynx", "Bear")
    club.game("Bear").press(f"#wins-b-{club.last.pk}")
    assert "The reports disagree" in club.desk().text("#questions")
    club.desk().press("#questions [name=confirm][value^=b]")
    club.play("Owl", "Wolf")

    club.open = Cup.of(client, "WOLF", "Owl", "Fox", "Elk", "Bear77")
    club.open.play(("WOLF", "Owl", 5, 0), ("Fox", "Elk", 1, 2), ("Bear77", None))
    club.open.play(("Elk", "WOLF", 3, 2), ("Bear77", "Fox", 4, 1), ("Owl", None))
    club.desk().press("#adding-tournament").press(f"#questions [value='{club.key('Bear')}'].chip")
    club.phones["Elk"] = new_phone()
    club.phones["Elk"].post(club.desk(f"members/{club.key('Elk')}/").value("#entry-link"))

    club.play("Elk", "Bear", "b")
    club.play("Fox", "Wolf", "draw")
    mistaken = club.play("Lynx", "Elk", "b")
    club.play("Owl", "Bear", "b")
    club.play("Wolf", "Lynx")
    club.play("Fox", "Owl", "b")
    assert club.table()["Elk"].startswith("4 3–0–1 9")
    club.game(game=mistaken).press(f"#wins-a-{mistaken.pk}")
    return club


@pytest.mark.slow
def test_a_season_gives_what_was_worked_out_by_hand(club):
    assert list(club.table().items()) == list(TABLE.items())
    page = club.page()
    assert rows_of(page, "rating") == [
        *("1 Bear 7 1061", "2 Wolf 9 1023", "3 Elk 4 998"),
        *("4 Owl 6 989", "5 Lynx 6 985", "6 Fox 8 943"),
    ]
    preview = page.html.select_one("[property='og:description']")["content"]
    assert preview.endswith("1. Bear (19) · 2. Wolf (16) · 3. Owl (10) · Players: 6 · Games: 20")

    elk = club.page(below=f"members/{club.key('Elk')}/")
    assert (
        elk.text("#games .rated")
        == "Rating 998 -18 Rating 1016 -16 Rating 1032 +17 Rating 1015 +15"
    )
    assert sorted(rows_of(elk, "opponents")) == [
        *("Bear 0–0–1 1 0%", "Fox 1–0–0 1 100%", "Lynx 0–0–1 1 0%", "Wolf 1–0–0 1 100%")
    ]

    book = openpyxl.load_workbook(
        io.BytesIO(club.organiser.get(f"{club.path}standings.xlsx").content)
    )
    assert list(book.active.values)[1] == (1, "Bear", 8, 6, 1, 1, 1, 19, 10, 1061, None)
    games = list(csv.reader(io.StringIO(club.organiser.get(f"{club.path}games.csv").text)))
    assert (len(games), games[1][1:8]) == (23, ["Autumn Cup", "1", "Wolf", "Bear", "Wolf", "3", ""])


@pytest.mark.slow
def test_a_deleted_tournament_leaves_the_season_until_it_is_restored(club):
    club.organiser.post(f"{club.open.address}delete/")
    assert club.points() == {"Bear": 13, "Wolf": 13, "Lynx": 7, "Owl": 7, "Fox": 5, "Elk": 0}
    club.organiser.post(f"{club.open.address}restore/")
    assert club.table() == TABLE


@pytest.mark.slow
def test_download_everything_carries_the_season_to_another_player(club):
    club.rename("Elk", "Elk the Great")
    club.do("add", player="Elk")
    club.rename("Elk the Great", "Elk")
    club.log("Wolf", "Bear").press("#another-game")
    download, other = club.organiser.get("/everything.json").content, new_phone()
    for _twice in range(2):
        answer = other.post("/import/", {"file": io.BytesIO(download), "confirm": 1})
        assert answer.status_code == 302

    copy = League.objects.get(organisers__player=other.player)
    club.path = copy.get_absolute_url()
    assert club.table() == TABLE
    assert Page(other, copy.desk_url).text("#questions h2") == "To confirm: 1"
    again = json.loads(other.get("/everything.json").content)
    assert again["leagues"] == json.loads(download)["leagues"]
