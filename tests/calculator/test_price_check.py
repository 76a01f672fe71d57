"""A card's price beside the formula's, or beside those of the cards nearest to it."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.template import Context, Template

from armybuilder.calculator import neighbours
from armybuilder.formats.bundled import bundle
from rules.editions import EDITIONS
from rules.statlist import Kind, Source
from tests.helpers import by_price, card, data_value, parsed, words

pytestmark = pytest.mark.django_db


def check(subject, like=None, in_list=False):
    template = Template("{% price_check card like=like in_list=in_list %}")
    context = Context({"card": subject, "like": like, "in_list": in_list})
    return BeautifulSoup(template.render(context), "html.parser")


def typed(original, **figures):
    return replace(original, id="", figures=replace(original.figures, **figures))


def preview(client, edition, kind, **fields):
    url = f"/packs/new-card/?edition={edition}&kind={kind}"
    return client.post(url, {"do": "preview", **fields}, headers={"HX-Request": "true"})


def test_a_vehicles_page_shows_both_prices_and_reprices_nothing(client):
    page = client.get("/catalogue/2025/hunter/")
    assert data_value(page, "formula-price") == "175"
    assert "Its price 200 By the formula 175" in words(page)
    assert parsed(page).select_one(".card-cost b").text == "200"
    assert "Far apart" not in words(page)


@pytest.mark.parametrize(
    ("path", "message", "is_priced"),
    [
        ("2025/thunder", "own invention", True),
        ("2025/kharon", "notes say is not priced", True),
        ("2025/anqui", "share their ammo", False),
    ],
)
def test_a_vehicles_page_says_where_the_formula_stops(client, path, message, is_priced):
    page = client.get(f"/catalogue/{path}/")
    assert message in words(page)
    assert bool(parsed(page).select("#formula-price")) == is_priced


@pytest.mark.parametrize("path", ["2005/raptor", "2025/line-clone-infantry"])
def test_other_cards_pages_have_no_formula(client, path):
    assert "formula" not in words(client.get(f"/catalogue/{path}/"))


@pytest.mark.parametrize(
    ("cost", "remark"), [(0, ""), (260, ""), (255, "50 less"), (350, ""), (355, "50 more")]
)
def test_a_vehicle_far_from_the_formula_is_marked(cost, remark):
    marks = check(typed(card("gryphon", "2025"), cost=cost)).select(".warning")
    assert [remark in mark.text for mark in marks] == [True] * bool(remark)


@pytest.mark.parametrize("edition", ["2005", "2025"])
def test_six_giants_at_five_points_get_a_remark(client, edition):
    giant = {"rank": 5, "speed": 5, "range": "D20", "power": "3D20", "melee": 5, "armor": 8}
    rows = {f"troopers-{n}-{name}": value for n in range(6) for name, value in giant.items()}
    page = preview(client, edition, "squad", cost=5, **rows)
    assert len(parsed(page).select(".price-near tr")) == 3
    assert "At 5, this card is far cheaper" in words(page)
    assert "only a rough guide" in words(page)
    assert "formula" in words(page)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("kind", Kind)
def test_an_empty_draft_is_compared_with_nothing(client, edition, kind):
    page = preview(client, edition, kind, cost=5)
    assert "once its main figures are in" in words(page)
    assert not parsed(page).select(".price-check")


def test_a_card_is_not_its_own_neighbour():
    raptor = card("raptor")

    def links(like):
        return [link["href"] for link in check(typed(raptor), like).select(".price-near a")]

    assert links(None)[0] == "/catalogue/2005/raptor/"
    assert links(raptor)[:2] == links(None)[1:]


def test_a_hero_is_compared_with_heroes():
    hero = card("mark-ballard", "2025")
    assert [x.is_hero for x in neighbours.nearest(hero, bundle().cards("2025"), None).cards] == [
        True
    ] * 3
    assert "does not cover heroes" in check(hero).text


def test_a_sample_is_named_as_one_and_is_no_evidence():
    found = check(typed(card("sample-polaris-heavy-squad", "2002"), rank=90))
    assert [badge.text for badge in found.select(".badge")] == ["Sample figures"] * 3
    assert "proves nothing" in found.text
    assert not found.select(".note")


def test_real_cards_come_before_samples():
    squads = [each for each in bundle().cards("2002") if each.kind is Kind.SQUAD]
    real = [replace(each, source=Source.VERIFIED) for each in squads[1:]]
    found = neighbours.nearest(typed(squads[0], rank=90), [squads[0], *real], None)
    assert set(found.cards) == set(real)
    assert found.judge(96) == "high"


def test_one_card_is_too_few_to_judge_by():
    found = check(typed(card("mortar", "2025"), cost=900))
    assert "too few" in found.text
    assert not found.select(".note")


def test_few_bundled_cards_would_get_a_remark():
    cards = [each for edition in EDITIONS for each in bundle().cards(edition)]
    remarked = {each.id for each in cards if check(each).select(".note")}
    assert remarked == {"mdb-15", "young-shoots-natives", "mutants", "hornet", "condor"}


def test_a_list_gets_no_ids_and_no_queries(django_assert_num_queries):
    gryphon, raptor = card("gryphon", "2025"), card("raptor")
    check(raptor)
    with django_assert_num_queries(0):
        assert check(gryphon).select("#formula-price")
        assert not check(gryphon, in_list=True).select("[id]")
        assert not check(raptor, in_list=True).select("[id]")


def test_a_card_with_only_a_price_is_compared_with_nothing():
    assert check(by_price(Kind.VEHICLE)).text.strip() == ""
