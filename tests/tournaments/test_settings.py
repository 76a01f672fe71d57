import pytest
from django.db import connection

from armybuilder.tournaments.models import HandedList, Tournament
from armybuilder.tournaments.verdicts import Terms
from tests.events import add, enter

OVER = ["tribunators"] * 4  # of 500 points


def test_a_second_organisers_save_keeps_the_firsts_and_its_own_typing(tournament, helper):
    stale = helper.desk()
    tournament.set(budget=700, rounds=4)
    page = stale.press("[value=settings]", name="Cup", rounds=5)
    now = Tournament.objects.values_list("name", "budget", "rounds")
    assert (page.status, now.get()) == (422, ("Winter Cup", 700, 4))
    assert page.text("#settings small") == "Changed elsewhere to: 700 Changed elsewhere to: 4"
    page.press("[value=settings]")
    assert now.get() == ("Cup", 700, 5)


def test_saving_every_setting_unchanged_changes_none(tournament):
    typed = {"date": "2027-01-02", "deadline": "2027-01-01T10:00", "list_per_round": "on"}
    tournament.set(budget="20,5", vehicle_discount=30, note="One\r\nTwo", zone=-300, **typed)
    before = Tournament.objects.values("date", "deadline", "budget", "note", "list_per_round").get()
    assert tournament.set().status == 200
    assert Tournament.objects.filter(**before).exists()


@pytest.mark.parametrize("fewer", [{"rounds": 2}, {"list_per_round": None}])
def test_lists_of_rounds_that_are_cut_wait_out_of_sight(tournament, fewer):
    tournament.set(list_per_round="on")
    tournament.do("paste", entrant=add(tournament, "A")["A"], round=3, text="Tribunators")
    assert "Lists for other rounds" not in tournament.set(**fewer).text()
    assert tournament.set(budget=100).status == 200
    tournament.set(rounds=3, list_per_round="on")
    assert not HandedList.objects.get().is_legal


def test_accepted_stands_until_the_list_is_worse(tournament):
    enter(tournament, "Wolf", OVER)
    tournament.desk().press("[id^=accepting]")
    total = HandedList.objects.get().document["total"]
    for budget, is_accepted in ((total - 1, True), ("", True), (total, True), (total - 1, False)):
        tournament.set(budget=budget)
        assert HandedList.objects.get().accepted is is_accepted, budget


def test_lists_are_checked_before_the_lock_but_for_one_that_comes_meanwhile(
    tournament, monkeypatch
):
    wolf, _bear = enter(tournament, "Wolf", OVER), enter(tournament, "Bear", OVER)
    outside, depths, recheck = len(connection.atomic_blocks), [], Terms.recheck

    def watched(terms, handed, **options):
        depths.append(len(connection.atomic_blocks) - outside)
        if len(depths) == 2:
            wolf.roster.entries.filter(key="e1").delete()
            wolf.page().press("[id^=handing]")
        return recheck(terms, handed, **options)

    monkeypatch.setattr(Terms, "recheck", watched)
    tournament.set(budget=5000)
    assert depths == [0, 0, 1]
    documents = [each.document for each in HandedList.objects.order_by("entrant")]
    assert [(len(x["entries"]), x["budget"]) for x in documents] == [(3, 5000), (4, 5000)]


@pytest.mark.parametrize("year", ["9999", "0001"])
def test_a_deadline_in_an_absurd_year_is_named(tournament, year):
    page = tournament.set(deadline=f"{year}-06-01T10:00", zone=0)
    assert (page.status, page.text(".field-error")) == (422, "Enter a year from 2000 to 2999.")


def test_a_rounds_mission_and_clock(tournament, helper, game):
    stale = helper.desk()
    page = tournament.desk().press("#start-clock", mission="take-and-hold", note="Ruins")
    assert ("how many minutes" in page.text(".field-error"), page.value("#mission-note")) == (
        1,
        "Ruins",
    )
    page = page.press("#start-clock", minutes=90)
    ends = tournament.plans.get().ends_at
    assert stale.press("#start-clock", minutes=30).status == 422
    page.press("#save-plan", minutes=100)
    assert (tournament.plans.get().ends_at - ends).seconds == 600
    page = game.a.page()
    assert (page.text(".mission"), page.has("#clock")) == ("Mission: Take and Hold · Ruins", True)
    assert "Take and Hold" in page.press("[id^=fight] button").text()


def test_a_second_save_of_a_mission_keeps_anothers_clock(tournament, helper, game):
    stale = helper.desk()
    tournament.desk().press("#start-clock", minutes=60)
    stale.press("#save-plan", note="Ruins").press("#save-plan")
    plan = tournament.plans.get()
    assert (plan.note, plan.minutes, bool(plan.ends_at)) == ("Ruins", 60, True)
