"""Tournaments in a league."""

import io
import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from armybuilder.leagues.models import League
from armybuilder.tournaments.models import HandedList, Tournament
from tests.events import Page, enter, new_phone
from tests.factories import CardFactory, RosterFactory
from tests.seasons import Cup, rows_of


def join(club, cup):
    return club.do("join", tournament=cup.row.pk)


def asked(club):
    forms = club.desk().html.select("[id^=doubt-]")
    return {x.b.text: [button.text.strip() for button in x("button")][:-1] for x in forms}


def members(club):
    return sorted(club.league.present.values_list("name", flat=True))


def test_a_new_tournament_has_the_format_and_the_ticked_members_hold_their_entries(club, player):
    pack = CardFactory(pack__owner=player).unit.pack
    club.desk().press(
        "[value=settings]", edition="2025", budget=650, vehicle_discount=20, pack=pack.pk
    )
    cup = club.start("Wolf", "Fox").row
    assert (cup.edition, cup.budget, cup.vehicle_discount, cup.pack) == ("2025", 650, 20, pack)
    assert [each.name for each in cup.present] == ["Fox", "Wolf"]
    page = Page(club.phones["Wolf"], cup.get_absolute_url())
    assert page.has("#mine")
    assert page.has(f"[href='{club.path}']")
    assert club.league.token not in str(Page(new_phone(), cup.get_absolute_url()).html)


def test_two_taps_make_one_tournament(club):
    fields = {"name": "Cup", "members": [club.key("Wolf")], "once": "x"}
    first, second = (club.organiser.post(f"{club.address}tournaments/new/", fields) for _ in "12")
    assert (first.url, Tournament.objects.get().present.count()) == (second.url, 1)


def test_joining_matches_the_plain_and_asks_about_the_rest(club):
    club.do("add-many", names="Пётр\nВолк Серый\nOwl")
    cup = Cup.of(club.organiser, "ПЕТР", "Volk", "Fox_1", "Newcomer")
    club.phones["Bear"].post(cup.row.get_absolute_url(), {"do": "enter", "player": "Misha"})
    enter(cup.row, "Wolf")  # not the league's Wolf's phone
    assert "New members: 1. Players in doubt, for you to match: 3." in join(club, cup).text()
    assert asked(club) == {"Volk": ["Волк Серый"], "Fox_1": ["Fox"], "Wolf": ["Wolf"]}

    cup.play(("ПЕТР", "Volk", 1, 0), ("Misha", "Fox_1", 1, 0), ("Wolf", "Newcomer", 1, 0))
    assert club.points() == {"Пётр": 3, "Bear": 3, "Wolf": 3, "Volk": 0, "Fox_1": 0, "Newcomer": 0}
    assert "places may change" in club.page().text("#places")
    for name, answer in (
        ("Volk", club.key("Волк Серый")),
        ("Fox_1", club.key("Fox")),
        ("Wolf", "new"),
    ):
        club.desk().press(f"[id^=doubt-][id$='-{cup.key(name)}'] button[value='{answer}']")
    assert club.points() == {
        "Пётр": 3,
        "Bear": 3,
        "Wolf (2)": 3,
        "Волк Серый": 0,
        "Fox": 0,
        "Newcomer": 0,
    }
    assert "places may change" not in club.page().text("#places")


def test_a_wrong_match_can_be_changed_and_undone(club):
    cup = Cup.of(club.organiser, "Wolf", "Reynard")
    cup.play(("Reynard", "Wolf", 1, 0))
    join(club, cup)
    path = f"tournaments/{club.league.stages.get().pk}/players/{cup.key('Reynard')}/"
    earlier, changed = club.desk(path), club.desk(path).press(f"button[value='{club.key('Fox')}']")
    assert (club.points(), members(club)) == ({"Fox": 3, "Wolf": 0}, ["Bear", "Fox", "Wolf"])
    assert "changed meanwhile" in earlier.press(f"button[value='{club.key('Bear')}']").text()
    changed.press("#undo-offer")
    assert club.points() == {"Reynard": 3, "Wolf": 0}


def test_only_someone_who_organises_both_joins_them(club):
    assert "organises both" in join(club, Cup.of(new_phone(), "Wolf")).text()


def test_undo_of_a_join_takes_its_new_members_too_and_can_be_undone(club):
    cup = Cup.of(club.organiser, "Wolf", "Elk")
    cup.play(("Elk", "Wolf", 1, 0))
    out = cup.desk().press("#leagues button").press("#undo-offer")
    assert (club.points(), members(club)) == ({}, ["Bear", "Fox", "Wolf"])
    out.press("#undo-offer")
    assert club.points() == {"Elk": 3, "Wolf": 0}


def test_a_late_entrant_becomes_a_member_when_paired_and_needs_no_second_link(club):
    cup = club.start("Wolf")
    elk, _typo = enter(cup.row, "Elk"), enter(cup.row, "Typo")
    cup.do("remove", entrant=cup.key("Typo"))
    assert (members(club), asked(club)) == (["Bear", "Fox", "Wolf"], {})
    cup.play(("Elk", "Wolf", 1, 0))
    assert club.points() == {"Elk": 3, "Wolf": 0}
    assert Page(elk, club.path).text("#mine h2 small") == "Elk"


def test_a_tournaments_link_claims_only_a_member_that_nobody_has_held(club):
    club.do("add", player="Owl")
    club.desk(f"members/{club.key('Wolf')}/").press("#releasing")
    cup, phones = club.start("Wolf", "Owl"), {"Wolf": new_phone(), "Owl": new_phone()}
    for entrant in cup.row.present:
        phones[entrant.name].post(f"/tournaments/entry/{entrant.token}/")
    assert [Page(x, club.path).has("#log") for x in phones.values()] == [False, True]


def test_typing_a_members_name_into_a_tournament_does_not_claim_it(club):
    club.do("add-many", names="Owl\nВолчара")
    cup = club.start()
    owl, wolf = enter(cup.row, "owl"), enter(cup.row, "Volchara")
    cup.play(("owl", "Volchara", 1, 0))
    club.desk().press("[id^=doubt-] button")
    assert club.points() == {"Owl": 3, "Волчара": 0}
    assert [Page(x, club.path).has("#log") for x in (owl, wolf)] == [False, True]


def test_a_renamed_entrant_is_asked_about_again(club):
    cup = club.start("Wolf", "Bear")
    cup.do("rename", entrant=cup.key("Wolf"), player="Fox")
    cup.do("rename", entrant=cup.key("Bear"), player="BEAR")
    cup.play(("Fox", "BEAR", 1, 0))
    assert asked(club) == {"Fox": ["Fox", "Wolf"]}
    club.desk().press(f"[id^=doubt-] button[value='{club.key('Wolf')}']")
    assert (club.points(), asked(club)) == ({"Wolf": 3, "Bear": 0}, {})


def test_a_renamed_entrant_can_be_matched_to_somebody_else(club):
    cup = club.start("Wolf", "Bear")
    cup.do("rename", entrant=cup.key("Wolf"), player="Reynard")
    cup.play(("Reynard", "Bear", 1, 0))
    page = Page(club.organiser, club.desk().html.select_one("[id^=doubt-] a")["href"])
    assert not page.has("[aria-pressed=true]")
    page.press(f"button[value='{club.key('Fox')}']")
    assert club.points() == {"Fox": 3, "Bear": 0}


def test_a_repeated_tournament_stays_in_a_league_that_has_not_ended(club):
    cup = club.start("Wolf", "Bear")
    assert "“Cup (2)” now counts in the league" in cup.desk().press("#repeating").text(".notices")
    club.desk().press("[value=settings]", ends_on="2020-01-01")
    cup.desk().press("#repeating")
    assert club.league.stages.count() == 2


def test_an_earlier_releases_tournament_keeps_its_place_in_the_order_through_a_download(club):
    cup, other = club.start("Wolf", "Bear"), new_phone()
    cup.play(("Wolf", "Bear", 1, 0))
    cup.row.games.update(paired_at=None)
    Tournament.objects.update(made_at="2020-01-01T10:00Z")
    club.play("Bear", "Wolf", played_on="2020-06-01")
    download = club.organiser.get("/everything.json").content
    other.post("/import/", {"file": io.BytesIO(download), "confirm": 1})
    for league in League.objects.all():
        club.path = league.get_absolute_url()
        assert (League.objects.count(), club.table()["Wolf"]) == (2, "1 1–0–1 3 1 999")


def test_a_corrected_or_forfeited_game_corrects_the_season(club):
    cup = club.start("Wolf", "Bear")
    [game] = cup.play(("Wolf", "Bear", 2, 1))
    cup.do("result", game=game.pk, scenario_a=0, scenario_b=1)
    assert club.table() == {"Bear": "1 1–0–0 3 1 1016", "Wolf": "2 0–0–1 0 0 984"}
    cup.do("result", game=game.pk, forfeit="a")
    assert club.table() == {"Wolf": "1 1–0–0 3 0 –"}
    cup.do("result", game=game.pk, forfeit="nobody")
    assert club.table() == {}


@pytest.fixture
def with_lists(club):
    """Round 1 is played, with Raptors. The lists of round 2 have Locusts."""
    cup = club.start("Wolf", "Bear")
    cup.desk().press("[value=settings]", list_per_round="on")
    for name in ("Wolf", "Bear"):
        for number, unit in enumerate(["raptor", "locust"], 1):
            army = RosterFactory(owner=club.phones[name].player, units=[unit])
            fields = {"do": "hand-in", "army": army.pk, "round": number}
            club.phones[name].post(cup.row.get_absolute_url(), fields)
    cup.play(("Wolf", "Bear", 1, 0))
    return cup


def test_no_list_shows_until_its_tournament_reveals_it(club, with_lists):
    def everything():
        paths = [
            "",
            "games/",
            f"members/{club.key('Wolf')}/",
            "games.csv",
            "factions.csv",
            "units.csv",
        ]
        return " ".join(new_phone().get(club.path + path).text for path in paths)

    assert [word for word in ("Polaris", "Raptor", "Locust") if word in everything()] == []
    with_lists.do("reveal", on=1)
    assert rows_of(club.page(), "units") == ["Raptor 1–0–1 2 50%"]
    assert "Locust" not in everything()
    with_lists.do("reveal", on=0)
    assert "Polaris" not in everything()


def test_lists_handed_in_under_an_earlier_release_get_their_units(with_lists):
    today = dict(HandedList.objects.values_list("pk", "summary"))
    for pk, summary in today.items():
        earlier = {name: value for name, value in summary.items() if name != "units"}
        HandedList.objects.filter(pk=pk).update(summary=earlier)
    migration = import_module("armybuilder.tournaments.migrations.0009_units_in_summaries")
    migration.add_units(apps, SimpleNamespace(connection=connection))
    assert dict(HandedList.objects.values_list("pk", "summary")) == today


def test_a_download_has_anothers_tournament_only_as_all_see_it(club, with_lists):
    helper = new_phone()
    helper.post(f"/leagues/help/{club.league.helper_token}/")
    with_lists.do("reveal", on=1)
    with_lists.do("plan", round=3, note="Surprise")
    download = helper.get("/everything.json")
    assert "Surprise" not in download.text
    assert ("Raptor" in download.text, "Locust" in download.text) == (True, False)

    helper.post("/import/", {"file": io.BytesIO(download.content), "confirm": 1})
    assert (League.objects.count(), Tournament.objects.count()) == (1, 1)
    other = new_phone()
    imported = other.post(
        "/import/", {"file": io.BytesIO(download.content), "confirm": 1}, follow=True
    )
    club.path = League.objects.get(organisers__player=other.player).get_absolute_url()
    assert club.points() == {"Wolf": 3, "Bear": 0}
    Page(other, "/", imported).press("#undo-offer")
    assert (League.objects.count(), Tournament.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda doc: doc.pop("tournaments"), "needs the tournament “Cup”"),
        (lambda doc: doc["leagues"][0]["members"][0].update(merged_into=0), "damaged"),
        (lambda doc: doc["leagues"][0]["members"][0].update(name="BEAR"), "one name"),
        (lambda doc: doc["leagues"][0]["games"][0].update(other=3), "damaged"),
        (lambda doc: doc["leagues"][0]["games"][0].update(report=None), "damaged"),
        (lambda doc: doc["leagues"][0]["tournaments"][0]["matches"][0].update(member=3), "damaged"),
    ],
)
def test_a_spoiled_download_is_refused_whole(club, spoil, cause):
    club.start("Wolf", "Bear")
    club.log("Wolf", "Bear")
    spoil(doc := json.loads(club.organiser.get("/everything.json").content))
    answer = new_phone().post(
        "/import/", {"file": io.BytesIO(json.dumps(doc).encode()), "confirm": 1}
    )
    assert (answer.status_code, cause in answer.text) == (422, True)
    assert (League.objects.count(), Tournament.objects.count()) == (1, 1)


def test_a_tournaments_organiser_can_take_it_out_of_anothers_league(club):
    cup = Cup.of(new_phone(), "Wolf", "Bear")
    cup.play(("Wolf", "Bear", 1, 0))
    club.organiser.post(f"/tournaments/help/{cup.row.helper_token}/")
    join(club, cup)
    assert club.points() == {"Wolf": 3, "Bear": 0}
    assert not cup.desk().press("#leagues button").has("#undo-offer")
    assert club.points() == {}


def test_any_tournament_is_repeated_with_its_settings_and_nothing_else(client, player):
    pack, cup = CardFactory(pack__owner=player).unit.pack, Cup.of(client, "Wolf", "Bear")
    settings = {
        "budget": 700,
        "rounds": 5,
        "note": "Be kind",
        "list_per_round": "on",
        "pack": pack.pk,
    }
    cup.desk().press("[value=settings]", date="2020-01-01", deadline="2020-01-01T10:00", **settings)
    cup.do("plan", round=2, mission="take-and-hold", minutes=90)
    again = Cup(client, cup.desk().press("#repeating").path)
    row = again.row
    assert (row.name, row.budget, row.rounds, row.note, row.pack) == (
        "Open (2)",
        700,
        5,
        "Be kind",
        pack,
    )
    assert (row.date, row.deadline, row.present.count(), row.list_per_round) == (
        None,
        None,
        0,
        True,
    )
    assert list(row.plans.values_list("round", "mission", "minutes", "ends_at")) == [
        (2, "take-and-hold", 90, None)
    ]
    assert again.desk().press("#repeating").text("h1") == "Open (3)"

    helper = new_phone()
    helper.post(f"/tournaments/help/{cup.row.helper_token}/")
    assert "it was left out" in Page(helper, cup.address).press("#repeating").text(".notices")
