"""What the pages and files show, and what they cost."""

import csv
import io
from dataclasses import replace
from datetime import timedelta

import pdfplumber
import pytest
from django.test import Client
from django.utils import timezone

from armybuilder.accounts import ownership
from armybuilder.tournaments.models import HandedList, Tournament
from armybuilder.tournaments.overview import Overview
from armybuilder.tournaments.tables import standings_table
from tests.events import Page, add, enter, new_phone
from tests.factories import RosterFactory
from tests.helpers import parsed
from tests.queries import queries

LIVE = {"HX-Request": "true"}


def poll(page):
    view = {x["name"]: x["value"] for x in page.html.select("#poll input")}
    return page.client.get(page.path, view, headers=LIVE)


def on_paper(response):
    with pdfplumber.open(io.BytesIO(response.content)) as pdf:
        return " ".join(page.extract_text() for page in pdf.pages)


def test_the_public_page_has_points_earlier_rounds_and_revealed_factions(tournament, game):
    tournament.desk().save_points(game, 3, 20, 1, 135).press("#pair button")
    public = lambda: Page(Client(), tournament.get_absolute_url())  # noqa: E731
    lines = f"{game.one} Winner Polaris Empire 3/20 {game.other} Polaris Empire 1/135"
    assert lines in public().text("#round-1")
    tournament.do("reveal", on=0)
    assert "Polaris" not in public().text()


def test_a_finished_tournament_shows_its_winner_and_no_forms(tournament, game):
    tournament.set(rounds=1)
    live = tournament.desk()
    live.press(f"#wins-b-{game.pk}")
    for page in (game.a.page(), tournament.desk()):
        assert page.text("#champion") == f"Winner of the tournament {game.other}"
        assert not page.has("#tournament form[method=post]")
    assert parsed(poll(live)).select(".winners")  # a slip can be mended where it was made
    page = tournament.desk("?editing=1").press(f"#draw-{game.pk}")
    assert "They share first place" in page.text("#champion")


def test_hidden_lists_are_only_in_the_organisers_own_file(client, tournament):
    wolf, _bear = enter(tournament, "Wolf", ["tribunators"]), enter(tournament, "Bear")
    tournament.do("pair", round=1)
    pairings = on_paper(client.get(f"{tournament.get_absolute_url()}print.pdf"))
    assert ("Standings" in pairings, "Table 1" in pairings, "Tribunators" in pairings) == (1, 1, 0)
    secret = client.get(path := f"{tournament.address}all-lists.pdf")
    assert "hidden ones too" in secret.headers["Content-Disposition"]
    assert "Tribunators" in on_paper(secret)
    assert wolf.get(path).status_code == 404
    assert "all-lists" not in str(wolf.page().html)


def test_each_column_of_the_games_sheet_has_its_own_heading(client, tournament, game):
    tournament.desk().save_points(game, 3, 20, 1, 135)
    text = client.get(f"{tournament.get_absolute_url()}games.csv").content.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(text))
    assert (row["Player: army points"], row["Opponent: army points"], len(row)) == ("20", "135", 10)


def test_no_overview_reads_a_lists_document(client, tournament, game):
    public = tournament.get_absolute_url()
    for path in (
        public,
        f"{public}standings.csv",
        tournament.address,
        f"{tournament.address}rounds/1/",
    ):
        read = queries(lambda path=path: client.get(path))
        assert [sql for sql in read if "tournaments_handedlist" in sql]
        assert [sql for sql in read if '."document"' in sql or '."previous"' in sql] == []


def test_a_version_is_read_once_and_each_player_sees_their_own_part(tournament, game):
    pages = [game.a.page(), game.b.page(), Page(Client(), tournament.get_absolute_url())]
    assert poll(pages[0]).status_code == 204
    tournament.do("result", game=game.pk, named_winner="a")
    reads = [
        sum("tournaments_entrant" in sql for sql in queries(lambda x=x: poll(x))) for x in pages
    ]
    assert reads == [2, 0, 0]
    answers = [parsed(poll(each)) for each in pages]
    assert [[x.text for x in each.select("#mine h2")] for each in answers] == [
        [game.one.name],
        [game.other.name],
        [],
    ]
    assert all(each.select("#pairings .verdict") for each in answers)


def test_a_poll_leaves_out_the_armies_and_rounds_that_the_page_has(tournament, game):
    tournament.set(list_per_round="on")
    tournament.desk().press(f"#wins-a-{game.pk}").press("#pair button")
    page = game.a.page()
    tournament.do("add", player="Fox")
    assert not parsed(poll(page)).select("#earlier *, #hand-in *")
    RosterFactory(owner=game.a.player, name="Newer")
    tournament.desk("rounds/1/").press(f"#wins-b-{game.pk}")
    tournament.set(budget=600)
    answer = parsed(poll(page))
    assert (answer.select_one("#hand-in option").text, bool(answer.select("#round-1"))) == (
        "Newer",
        True,
    )


def test_open_pages_hear_of_a_deadline_and_of_a_sign_in(tournament, monkeypatch):
    tournament.set(deadline=f"{timezone.now() + timedelta(hours=1):%Y-%m-%dT%H:%M}")
    wolf, account = enter(tournament, "Wolf", ["raptor"]), new_phone()
    page = Page(account, tournament.get_absolute_url())
    ownership.merge(wolf.player, account.player)
    assert parsed(poll(page)).select("#mine")
    page, later = Page(account, page.path), timezone.now() + timedelta(hours=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "too late" in parsed(poll(page)).select_one("#mine").text


def test_the_organisers_page_does_not_grow_with_the_rounds(client, tournament):
    tournament.set(rounds=7, list_per_round="on")
    keys = add(tournament, "ABCDEFGHIJKLMNOP")
    tournament.do("paste", entrant=keys["A"], text="Tribunators")
    sample, sizes = HandedList.objects.values("document", "problems").get(), []
    for number in range(1, 8):
        for key in keys.values():
            HandedList.objects.get_or_create(entrant_id=key, round=number, defaults=sample)
        sizes.append(len(tournament.do("pair", round=number).content))
        tournament.games.update(named_winner="a")
    assert sizes[-1] < sizes[1] * 1.05


@pytest.mark.parametrize(
    ("parted_by", "note"), [("opponents", ""), ("meeting", "placed by the game between them")]
)
def test_the_standings_note_only_a_tie_break_that_has_no_column(tournament, game, parted_by, note):
    overview = Overview(Tournament.objects.get(pk=tournament.pk))
    first = overview.places[0]
    overview.places = [replace(first, standing=replace(first.standing, parted_by=parted_by))]
    _head, row = standings_table(overview)
    assert row[-1] == note
