import pytest

from armybuilder.catalogue.loading import load_bundled
from armybuilder.formats import bundled
from tests.curating import release_with, signed_in


@pytest.fixture
def curator(db):
    return signed_in(curates=True, username="keeper")


@pytest.fixture
def upgrade(monkeypatch):
    """To a release that bundles these cards too."""

    def to(*cards):
        release = release_with(*cards)
        monkeypatch.setattr(bundled, "read_folder", lambda folder: release)
        bundled.shipped.cache_clear()
        load_bundled()

    yield to
    bundled.shipped.cache_clear()
