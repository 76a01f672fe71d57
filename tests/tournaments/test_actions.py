"""Nonsense gets a 4xx and changes nothing, and a retry changes nothing twice."""

import pytest
from django.test import Client
from django.utils import timezone

from armybuilder.players.models import Player
from armybuilder.tournaments.competition.boundary import Stale
from armybuilder.tournaments.models import Entrant, Game, HandedList, Tournament
from armybuilder.tournaments.views.actions import ORGANISERS, PLAYERS
from armybuilder.tournaments.writer import pairings
from tests.events import add
from tests.factories import RosterFactory
from tests.helpers import words

NONSENSE = ["abc", "-1", "1.5", "999999", str(2**63), "\0"]
# For each action, fields that work. ONE, OTHER, GAME, LIST and ARMY stand for keys.
SOUND = {
    "drop": {"drop": "ONE"},
    "paste": {"entrant": "ONE", "round": 1, "text": "Tribunators"},
    "accept": {"list": "LIST"},
    "reveal": {"on": 1},
    "pair": {"round": 1},
    "unpair": {"round": 1},
    "swap": {"one": "ONE", "other": "OTHER"},
    "result": {"game": "GAME", "between": "ONE-OTHER", "named_winner": "a"},
    "hand-in": {"army": "ARMY", "round": 1},
    "report": {"game": "GAME", "between": "ONE-OTHER", "named_winner": "a"},
    "close-entry": {"on": 1},
    "renew-link": {"seen": "LINK"},
    "rename": {"entrant": "ONE", "player": "Fox"},
    "remove": {"entrant": "LATE"},
    "put-back": {"entrant": "LATE"},
    "renew-entry": {"entrant": "LATE", "seen": "LATE'S LINK"},
    "take-back": {"list": "LIST"},
    "leave": {"entrant": "ONE", "on": 1},
    "seat": {"round": 1, "entrant": "LATE"},
    "bye": {"game": "BYE", "between": "LATE", "on": 0},
    "plan": {"round": 1, "mission": "take-and-hold", "clock": "stop"},
    "withdraw": {"on": 1},
}
TYPED = {"settings", "add", "add-many", "enter", "shut-out"}  # with no key among their fields


@pytest.fixture
def post(client, player, tournament):
    """To a tournament in its first round, which the organiser plays in too, with no list yet."""
    public = tournament.get_absolute_url()
    client.post(public, {"do": "enter", "player": "Wolf"})
    tournament.do("add", player="Bear")
    tournament.do("paste", entrant=tournament.entrants.last().pk, text="Raptor")
    tournament.do("pair", round=1)
    game, army = Game.objects.get(), RosterFactory(owner=player)
    keys = {"ONE": game.one_id, "OTHER": game.other_id, "GAME": game.pk, "ARMY": army.pk}
    keys |= {"LIST": HandedList.objects.get().pk, "ONE-OTHER": f"{game.one_id}-{game.other_id}"}
    late = tournament.entrants.create(name="Late")
    keys |= {"LATE": late.pk, "LATE'S LINK": late.token, "LINK": tournament.token}

    def post(do, **fields):
        if do == "bye" and "BYE" not in keys:
            post("seat", round=1, entrant="LATE")
            keys["BYE"] = Game.objects.get(other=None).pk
        data = {name: keys.get(value, value) for name, value in fields.items()}
        return client.post(public if do in PLAYERS else tournament.address, {"do": do, **data})

    return post


def stored():
    return [list(model.objects.values()) for model in (Tournament, Entrant, Game, HandedList)]


def test_every_action_is_tried_here():
    assert {*ORGANISERS, *PLAYERS} == {*SOUND, *TYPED}


@pytest.mark.slow
@pytest.mark.parametrize("do", SOUND)
def test_nonsense_in_any_field_is_refused_and_changes_nothing(post, do):
    assert do == "reveal" or post(do).status_code == 422  # without `on`, that hides the lists
    before = stored()
    for name in SOUND[do].keys() - {"text", "player"}:
        for value in NONSENSE:
            assert post(do, **SOUND[do] | {name: value}).status_code == 422, (name, value)
    assert stored() == before
    assert post(do, **SOUND[do]).status_code == 302


@pytest.mark.parametrize("do", ["", "dance", "DROP"])
def test_an_unknown_action_is_a_bad_request(client, tournament, do):
    for address in (tournament.address, tournament.get_absolute_url()):
        assert client.post(address, {"do": do}).status_code == 400


def test_each_page_takes_only_its_own_actions(client, tournament, stranger):
    public = tournament.get_absolute_url()
    assert stranger.post(public, {"do": "add", "player": "Wolf"}).status_code == 400
    assert client.post(tournament.address, {"do": "enter", "player": "Wolf"}).status_code == 400
    assert not tournament.entrants.exists()


def test_a_key_from_another_tournament_is_refused(client, post):
    elsewhere = Tournament.objects.create(name="Other", edition="2005").entrants.create(name="Fox")
    assert post("drop", drop=elsewhere.pk).status_code == 422
    assert not Entrant.objects.filter(dropped=True).exists()


def test_what_a_player_types_is_refused_in_their_words(post):
    assert "Enter a name." in words(post("add", player="  "))
    assert "whole numbers" in words(post("result", game="GAME", army_a="many"))
    assert "Mend what is marked" in words(post("settings", name="Cup", edition="2005", rounds="x"))


def test_clearing_a_result_does_not_read_the_points_beside_it(post):
    post("result", game="GAME", named_winner="a")
    assert post("result", game="GAME", clear="", army_a="many").status_code == 302
    assert not Game.objects.get().winner


def test_a_round_out_of_turn_is_refused(post):
    assert "has not been paired" in words(post("pair", round=3))
    assert "no such round" in words(post("unpair", round=4))
    post("result", game="GAME", named_winner="a")
    post("pair", round=2)
    assert "Only the last round" in words(post("unpair", round=1))
    assert Game.objects.count() == 3  # the late player has a bye


def test_a_retry_is_not_refused_for_what_it_did_itself(post):
    assert [post("add", player="Fox", once="k").status_code for _ in range(2)] == [302, 302]
    assert post("add", player="Fox", once="other").status_code == 422


def test_a_retry_is_not_refused_for_what_has_happened_since(post, player):
    assert post("hand-in", army="ARMY", once="key").status_code == 302
    player.rosters.update(deleted_at=timezone.now())
    assert post("hand-in", army="ARMY", once="key").status_code == 302
    assert "This army was deleted" in words(post("hand-in", army="ARMY", once="other"))


def test_a_name_with_nothing_to_store_is_no_name(post):
    assert "Enter a name." in words(post("add", player="\0 \0"))
    assert "Enter a name." in words(post("add", player="\u200b \u2060"))


@pytest.mark.parametrize(
    ("deadline", "zone"),
    [("9999-12-31T23:59", 800), ("0001-01-01T00:00", -800), ("9999-12-31T23:59-08:00", 0)],
)
def test_a_deadline_beyond_the_calendar_is_refused(post, tournament, deadline, zone):
    fields = {"name": "Cup", "edition": "2005", "rounds": 3, "zone": zone}
    assert post("settings", deadline=deadline, **fields).status_code == 422
    assert post("settings", deadline="2030-01-01T10:00", **fields).status_code == 302


def test_a_refused_setting_is_not_shown_as_if_it_were_saved(post, tournament):
    terms = {"name": "Cup", "edition": "2005", "rounds": 3, "budget": 500}
    post("settings", **terms)
    refused = post("settings", **terms | {"budget": 777, "edition": "2025"})
    assert (refused.status_code, refused.context["tournament"].budget) == (422, 500)


def test_a_visitor_becomes_a_guest_only_by_a_sound_entry(tournament):
    visitor, public = Client(), tournament.get_absolute_url()
    tournament.do("add", player="Wolf")
    assert visitor.post(public, {"do": "enter"}).status_code == 422
    assert Player.objects.count() == 1
    assert "entered already" in words(visitor.post(public, {"do": "enter", "player": "wolf"}))
    assert visitor.post(public, {"do": "enter", "player": "Fox"}).status_code == 302
    assert Player.objects.count() == 2


def test_a_battle_or_an_army_needs_its_field(client, tournament):
    public = tournament.get_absolute_url()
    assert client.post(f"{public}battle/", {"game": "abc"}).status_code == 400
    assert client.post(f"{public}army/", {"faction": "abc"}).status_code == 404


def test_a_round_is_drawn_before_the_lock_and_not_stored_if_a_player_has_left_since(tournament):
    wolf = add(tournament, ["Wolf", "Bear", "Fox"])["Wolf"]
    ahead = pairings.draw_ahead(tournament, 1)
    tournament.do("drop", drop=wolf)
    with pytest.raises(Stale, match="players and results"):
        pairings.pair_round(tournament, 1, **ahead)
    ahead = pairings.draw_ahead(tournament, 1)
    pairings.pair_round(tournament, 1, **ahead)
    assert list(tournament.games.values_list("one", "other")) == ahead["ahead"].pairs
