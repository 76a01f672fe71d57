import pytest

from armybuilder.formats.bundled import bundle
from tests.helpers import words

pytestmark = pytest.mark.django_db


def found(client, **query):
    groups = client.get("/catalogue/2005/", query).context["groups"]
    return {listing.card.id for _, listings in groups for listing in listings}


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


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_card_has_a_page(client, language):
    for (edition, slug), revisions in bundle().revisions.items():
        page = client.get(f"/catalogue/{edition}/{slug}/", headers={"Accept-Language": language})
        assert getattr(revisions[-1].name, language) in words(page)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("2005/hunter", "Unverified"),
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
