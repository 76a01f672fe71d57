"""Nonsense gets a 4xx and changes nothing."""

import pytest
from django.apps import apps

from armybuilder.leagues import quotas
from armybuilder.leagues.rows import state_of
from armybuilder.leagues.views.actions import ORGANISERS, PLAYERS
from tests.events import Page, new_phone
from tests.seasons import Cup

NONSENSE = ["abc", "-1", "1.5", "999999", str(2**63), "\0"]
# Those with no key among their fields, and those that the tournaments' tests try.
ELSEWHERE = {"settings", "add", "add-many", "enter", "shut-out", "close-entry", "renew-link"}


def stored():
    return [list(model.objects.values()) for model in apps.get_app_config("leagues").get_models()]


@pytest.mark.slow
def test_nonsense_in_any_field_is_refused_and_changes_nothing(club):
    cup, other = club.start("Wolf", "Bear"), Cup.of(club.organiser, "Wolf")
    club.log("Wolf", "Bear")
    game, fox = club.last, club.league.present.get(name="Fox")
    details = {"played_on": "2020-01-01", "mission": "take-and-hold", "list_a": "faction:polaris"}
    sound = {
        "take-back": {"game": game.pk, "seen": state_of(game)},
        "log": {"one": club.key("Wolf"), "other": fox.pk, "named_winner": "a", **details},
        "amend": {"game": game.pk, **details},
        "result": {"game": game.pk, "confirm": "a::::"},
        "battle": {"battle": ""},
        "claim": {"token": fox.token},
        "join": {"tournament": other.row.pk},
        "match": {
            "stage": club.league.stages.get().pk,
            "entrant": cup.key("Wolf"),
            "member": "new",
        },
        "renew-entry": {"entrant": fox.pk, "seen": fox.token},
        "rename": {"entrant": fox.pk},
        **{do: {"entrant": fox.pk} for do in ("part", "remove", "put-back", "leave")},
    }
    assert {*ORGANISERS, *PLAYERS} == {*sound, *ELSEWHERE, "take-out"}
    before = stored()
    for do, fields in sound.items():
        path = club.address if do in ORGANISERS else club.path
        for name in fields:
            for value in NONSENSE:
                answer = club.organiser.post(path, {"do": do, "player": "X", **fields, name: value})
                assert answer.status_code == 422, (do, name, value)
    assert stored() == before
    for do in ("log", "amend", "result", "join", "match", "renew-entry", "rename", "part"):
        assert club.do(do, player="X", **sound[do]).status == 200, do


def test_an_organisers_action_is_no_players(club):
    fields = {"do": "remove", "entrant": club.key("Fox")}
    assert [club.phones["Wolf"].post(x, fields).status_code for x in (club.path, club.address)] == [
        400,
        404,
    ]


def test_another_leagues_keys_open_nothing(club):
    other = type(club)(new_phone(), "Elk", "Owl")
    other.log("Elk", "Owl")
    for below in (f"games/{other.last.pk}/", f"members/{other.key('Elk')}/"):
        assert club.page(below=below).status == 404
    assert club.do("result", game=other.last.pk, named_winner="b").status == 422


def test_a_players_leagues_are_limited(club, monkeypatch):
    monkeypatch.setattr(quotas.LEAGUES, "most", 1)
    monkeypatch.setattr(quotas.MEMBERSHIPS, "most", 0)
    refused = Page(club.organiser, "/leagues/").press("main .primary", name="Spring")
    assert ("at most 1 leagues" in refused.text(), refused.value("[name=name]")) == (True, "Spring")
    assert "at most 0 leagues" in club.page().press("#entering", player="Elk").text()
