import pytest
from django.test import Client

from armybuilder.formats.bundled import bundle
from tests.factories import CardFactory
from tests.helpers import parsed, words

pytestmark = pytest.mark.django_db


def found(client, **query):
    groups = client.get("/catalogue/2005/", query).context["groups"]
    return {row.listing.card.id for _, rows in groups for row in rows}


@pytest.mark.parametrize(
    ("query", "slugs"),
    [
        ("ВЕРВОЛЬФ", {"werewolf"}),
        ("миномет", {"mortar"}),
        ("тяжелая клон", {"heavy-clone-infantry"}),
        ("t rex", {"t-rex"}),
        ("предатор", {"werewolf"}),
        ("zzz", set()),
    ],
)
def test_search_takes_either_language_any_case_and_aliases(client, query, slugs):
    assert found(client, q=query) == slugs


def test_filters_combine(client):
    assert found(client, faction="any", kind="gun", source="official") == {"mortar", "twin-cannon"}


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_card_has_a_page(client, language):
    for (edition, slug), revisions in bundle().revisions.items():
        page = client.get(f"/catalogue/{edition}/{slug}/", headers={"Accept-Language": language})
        assert getattr(revisions[-1].name, language) in words(page)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("2005/hunter", "One record"),
        ("2002/mortar", "Sample figures"),
        ("2005/tribunators", "AR Army rank."),
    ],
)
def test_a_card_is_badged_and_explained(client, path, text):
    assert text in words(client.get(f"/catalogue/{path}/"))


@pytest.mark.parametrize("path", ["/catalogue/1999/", "/catalogue/2002/werewolf/"])
def test_what_does_not_exist_gets_the_designed_page(client, path):
    page = client.get(path)
    assert (page.status_code, "Nothing here" in page.text) == (404, True)


def column(client, name, edition="2025", **query):
    page = parsed(client.get(f"/catalogue/{edition}/", {"kind": "vehicle", **query}))
    return [cell.text for cell in page.select(f".catalogue td.{name}")]


@pytest.mark.parametrize("name", ["cost", "rank", "armor", "speed"])
def test_the_table_sorts_by_each_figure_both_ways(client, name):
    rising = list(map(int, column(client, name, sort=name)))
    assert rising == sorted(map(int, column(client, name)))
    assert list(map(int, column(client, name, sort=f"-{name}"))) == rising[::-1]


def test_the_unarmed_come_last_whichever_way_weapons_sort(client):
    falling, rising = (column(client, "weapon", sort=sort) for sort in ("-weapon", "weapon"))
    assert (falling[-1], rising[-1], rising[0]) == ("–", "–", "D12/2D6")
    assert falling.index("D12/3D20") < falling.index("D12/2D20") < falling.index("D12/1D20")


def test_the_figures_filter_takes_a_level_of_trust_or_a_released_source(client):
    assert len(column(client, "cost", source="disputed")) == 1
    assert len(column(client, "cost", source="verified")) == 2


def test_a_pack_whose_owner_has_left_is_offered_to_nobody(client, player):
    card = CardFactory(name="Left behind")
    card.unit.pack.owner.delete()
    for visitor in (client, Client()):
        assert "Left behind" not in visitor.get("/catalogue/2005/").text
        assert visitor.get(card.unit.pack.get_absolute_url()).status_code == 404
