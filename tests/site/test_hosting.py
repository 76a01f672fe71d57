import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from armybuilder.rosters.models import Edit, Entry, Roster
from tests.factories import RosterFactory
from tests.helpers import edit, labels
from tests.servers import ROOT, run_command
from tests.web import WebPlayer


def test_the_deploy_check_is_clean(tmp_path):
    words = ["manage", "check", "--deploy", "--fail-level", "WARNING"]
    done = run_command(tmp_path, *words, ARMYBUILDER_PUBLIC_URL="https://army.test")
    assert done.stdout == "System check identified no issues (1 silenced).\n"


@pytest.mark.parametrize(("chosen", "end"), [("", "includeSubDomains"), ("1", "preload")])
def test_hsts_has_preload_only_if_asked(serve, chosen, end):
    env = {"ARMYBUILDER_PUBLIC_URL": "https://army.test", "ARMYBUILDER_HSTS_PRELOAD": chosen}
    assert WebPlayer(serve(env=env)).get("/").headers["Strict-Transport-Security"].endswith(end)


def test_a_link_stays_out_of_referers_and_searches(client, db):
    RosterFactory(share_token="t")
    for path in ("/r/t/", "/r/t/roster.json"):
        headers = client.get(path).headers
        assert (headers["Referrer-Policy"], headers["X-Robots-Tag"]) == ("strict-origin", "noindex")
    home = client.get("/").headers
    assert "X-Robots-Tag" not in home
    assert "default-src 'self'" in home["Content-Security-Policy"]
    assert "unsafe" not in home["Content-Security-Policy"]


def test_no_page_or_style_loads_from_a_third_party():
    for file in [*(ROOT / "templates").rglob("*.html"), *(ROOT / "static" / "css").iterdir()]:
        assert not re.search(
            r'(src="|<link[^>]*href="|url\("?)(https?:)?//', file.read_text("utf-8")
        ), file


@pytest.mark.parametrize(
    ("what", "request_"),
    [
        ("guest", lambda **a: Client().post("/", {"edition": "2005", "faction": "polaris"}, **a)),
        ("write", lambda **a: Client().post("/language/", **a)),
        ("sign-in", lambda **a: Client().post("/account/sign-in/", **a)),
        ("pdf", lambda **a: Client().get("/catalogue/2005/mortar/print.pdf", **a)),
    ],
)
def test_a_flood_from_one_address_gets_a_clear_429(db, settings, what, request_):
    settings.THROTTLES = settings.THROTTLES | {what: (2, 10**9)}
    pages = [request_() for _ in range(3)]
    assert [page.status_code == 429 for page in pages] == [False, False, True]
    assert ("Too many tries" in pages[2].text, "Retry-After" in pages[2].headers) == (True, True)
    assert request_(REMOTE_ADDR="127.0.0.2").status_code != 429


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "sqlite", reason="fills a SQLite file")
@pytest.mark.django_db(transaction=True)
def test_a_full_database_gives_an_honest_error(client, player):
    roster = RosterFactory(owner=player, units=["raptor"])
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")  # rounds up to the size it has
        try:
            answers = [edit(client, roster, "duplicate", entry="e1") for _ in range(120)]
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000")
    refused = [answer for answer in answers if answer.status_code != 200]
    assert (refused[0].status_code, "storage is full" in refused[0].text) == (503, True)
    assert len(labels(roster)) == 1 + len(answers) - len(refused)


def test_tidy_forgets_only_what_undo_no_longer_reaches(client, player):
    old, recent = (RosterFactory(owner=player, units=["raptor", "locust"]) for _ in range(2))
    long_ago = timezone.now() - timedelta(days=31)
    RosterFactory(owner=player, deleted_at=long_ago)
    for roster in (old, recent):
        edit(client, roster, "remove", entry="e1")
    Edit.objects.filter(roster=old).update(made_at=long_ago)
    call_command("tidy")
    edit(client, recent, "undo")
    assert (Roster.objects.count(), Entry.objects.count()) == (2, 3)
    assert (labels(old), labels(recent)) == (["Locust"], ["Raptor", "Locust"])
