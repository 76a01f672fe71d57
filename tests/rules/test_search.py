import pytest

from tests.helpers import card


@pytest.mark.parametrize(
    ("query", "slug", "found"),
    [
        ("тяжелая кп", "heavy-clone-infantry", True),
        ("легкая кп", "heavy-clone-infantry", False),
        ("минометы", "mortar", True),
        ("рапторов", "raptor", True),
        ("кп", "raptor", False),
    ],
)
def test_search_takes_endings_and_initials(query, slug, found):
    assert card(slug).matches(query) is found
