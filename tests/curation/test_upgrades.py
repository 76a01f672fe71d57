"""A site's corrections, and a release that has its own word on the same card."""

from dataclasses import replace

import pytest
from django.test import Client

from armybuilder.catalogue import site_cards
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation.models import Ruling
from armybuilder.formats.bundled import shipped
from rules.statlist import Source
from rules.text import Name
from tests.curating import Form, accept, next_raptor, on_card, suggest, suggest_new, update
from tests.factories import RosterFactory, statlist_row
from tests.helpers import parsed, stored, words

SAMPLE = "sample-polaris-heavy-squad"


def cost():
    return value_of(statlist_row("raptor")).figures.cost


def questions(curator):
    return parsed(curator.get("/suggestions/")).select(".clash")


def choose(curator, released):
    return Form(curator, "/suggestions/", ".clash").send(released=released)


@pytest.fixture
def corrected(client, player, curator):
    accept(curator, suggest(client, cost="65"))
    return RosterFactory(owner=player, units=["raptor"])


@pytest.mark.parametrize(("released", "standing"), [(0, 65), (1, 70)])
def test_both_are_kept_and_the_curator_says_which_stands(
    corrected, curator, upgrade, released, standing
):
    upgrade(next_raptor(70))
    assert sorted(site_cards.revisions("2005", "raptor").values_list("revision", flat=True)) == [
        1,
        2,
        1001,
    ]
    assert cost() == 65
    assert "Cost 65 70" in words(curator.get("/suggestions/"))
    choose(curator, released)
    upgrade()
    assert (cost(), questions(curator), stored(corrected).total) == (standing, [], 65)

    on_card(curator, "revert").send()
    assert (cost(), len(questions(curator))) == (65, 1)


def test_each_later_release_asks_again_only_while_the_site_differs(corrected, curator, upgrade):
    upgrade(next_raptor(70))
    late = Form(curator, "/suggestions/", ".clash")
    choose(curator, 0)
    upgrade(next_raptor(75, revision=3))
    assert "Nothing was changed" in words(late.send(released=1))
    assert (cost(), len(questions(curator))) == (65, 1)
    choose(curator, 1)
    upgrade(next_raptor(80, revision=4))
    assert (cost(), questions(curator)) == (80, [])


@pytest.mark.parametrize("skips_a_release", [False, True])
def test_a_release_that_brings_the_same_correction_asks_nothing(
    client, corrected, curator, upgrade, skips_a_release
):
    if skips_a_release:
        upgrade(next_raptor(65), next_raptor(70, revision=3))
    else:
        upgrade(next_raptor(65))
        assert questions(curator) == []
        assert "update-cards" not in client.get(corrected.get_absolute_url()).text
        assert curator.get("/suggestions/corrections.json").json()["cards"] == []
        upgrade(next_raptor(70, revision=3))
    assert (cost(), questions(curator)) == (70, [])


def test_reverting_the_last_correction_goes_to_the_newest_release(corrected, curator, upgrade):
    upgrade(next_raptor(70))
    on_card(curator, "revert").send(reply="No")
    assert (cost(), questions(curator)) == (70, [])


def test_a_card_that_was_only_judged_follows_the_release(curator, upgrade):
    on_card(curator, "trust").send(trust="disputed")
    upgrade(next_raptor(70))
    assert (cost(), value_of(statlist_row("raptor")).trust, questions(curator)) == (
        70,
        "checked",
        [],
    )


def test_a_retired_sample_stays_so_until_the_curator_takes_the_releases(curator, upgrade):
    on_card(curator, "retire", SAMPLE, "2002").send()
    old = shipped().current("2002", SAMPLE)
    upgrade(replace(old, revision=2, figures=replace(old.figures, rank=1)))
    assert site_cards.standing("2002", SAMPLE) is None
    choose(curator, 1)
    assert site_cards.standing("2002", SAMPLE).revision == 2


@pytest.mark.parametrize("other_id", [False, True])
@pytest.mark.parametrize("released", [0, 1])
def test_a_release_that_adds_the_sites_new_card_leaves_one(
    client, player, curator, upgrade, other_id, released
):
    accept(curator, suggest_new(client))
    ours = value_of(Ruling.objects.get().after)
    theirs = replace(ours, revision=1, figures=replace(ours.figures, rank=3))
    upgrade(replace(theirs, id="rangers") if other_id else theirs)
    choose(curator, released)
    [row] = [
        x
        for x in parsed(Client().get("/catalogue/2002/")).select("tbody tr")
        if x.b.text == "Рейнджеры"
    ]
    assert f"rank {3 if released else 2}" in row.text
    assert questions(curator) == []


def test_a_card_that_is_kept_retired_is_named(curator, upgrade):
    on_card(curator, "retire", SAMPLE, "2002").send()
    old = shipped().current("2002", SAMPLE)
    upgrade(replace(old, revision=2, figures=replace(old.figures, rank=1)))
    assert f"{old.name}: Kept retired" in words(choose(curator, 0))


def test_a_samples_armies_follow_its_successors_successor(client, player, curator, upgrade):
    roster = RosterFactory(owner=player, edition="2002", units=[SAMPLE])
    accept(curator, suggest_new(Client()), place=SAMPLE)
    upgrade(replace(value_of(Ruling.objects.first().after), id="rangers", revision=1))
    choose(curator, 1)
    update(client, roster)
    cards = client.get(f"{roster.get_absolute_url()}roster.json").json()["cards"]
    assert [card["id"] for card in cards] == ["rangers"]


def test_only_a_choice_answers_the_question(corrected, stranger, curator, upgrade):
    upgrade(next_raptor(70))
    on_card(curator, "trust").send(trust="read")
    accept(curator, suggest(stranger, rank="2"))
    assert len(questions(curator)) == 1


@pytest.mark.parametrize(("ours", "theirs"), [("checked", "unverified"), ("single", "verified")])
def test_a_release_that_takes_it_up_keeps_the_surer_level(
    client, player, curator, upgrade, ours, theirs
):
    accept(curator, suggest(client, cost="65"), trust=ours)
    upgrade(replace(next_raptor(65), source=Source(theirs)))
    upgrade()
    card, page = value_of(statlist_row("raptor")), curator.get("/catalogue/2005/raptor/")
    assert (card.revision, card.trust) == (2, "checked")
    assert "1 player has confirmed" in words(page)
    assert not parsed(page).select("[action$='/revert/']")


def test_a_release_may_put_another_card_in_the_same_samples_place(client, player, curator, upgrade):
    accept(curator, suggest_new(client), place=SAMPLE)
    theirs = replace(shipped().current("2002", SAMPLE), revision=2, name=Name("Лисы", "Лисы"))
    upgrade(theirs)
    choose(curator, 1)
    page = words(Client().get("/catalogue/2002/"))
    assert ("Лисы" in page, "Рейнджеры" in page) == (True, True)
