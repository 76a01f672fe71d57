"""Packs' versions of bundled cards."""

from dataclasses import replace

from armybuilder.catalogue import browsing
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.statlists import value_of
from rules.text import Name
from tests.helpers import card


def version(pack, of="raptor", *, cost=65, name="", **fields):
    """Its row. Another of the same card is its next revision."""
    original = card(of)
    made = replace(
        original.as_custom(pack.pk),
        **{"id": f"our-{of}", "revision": 1, "replaces": of} | fields,
        name=Name(name, name) if name else original.name,
        aliases=(),
        figures=replace(original.figures, cost=cost),
    )
    [row] = CardStore(pack.owner).cards([made], supersede=True)
    row.refresh_from_db()
    return row


def page_of(row):
    return browsing.card_url(value_of(row))
