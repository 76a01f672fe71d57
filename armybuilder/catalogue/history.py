"""A card's revisions, each with what it changed."""

from dataclasses import dataclass
from itertools import pairwise

from armybuilder.catalogue.models import BUNDLED, Statlist
from armybuilder.catalogue.statlists import cards_in
from armybuilder.formats.bundled import FIRST_SITE_REVISION
from rules import statlist as values
from rules.printing.differences import Difference, differences

MOST_SHOWN = 10  # a player's card gets one with each save


@dataclass(frozen=True)
class Revision:
    card: values.Statlist
    is_current: bool
    differences: list[Difference]  # from the one before


def revisions_of(row: Statlist) -> list[Revision]:
    """The latest first. Empty if it has never changed. A site's own are told with its rulings."""
    latest = row.unit.statlists.filter(edition=row.edition).order_by("-revision")
    if row.unit.pack_id == BUNDLED:
        latest = latest.filter(revision__lt=FIRST_SITE_REVISION)
    cards = sorted(cards_in(latest[: MOST_SHOWN + 1]).values(), key=lambda card: -card.revision)
    found = [
        Revision(
            card,
            row.current and card.revision == row.revision,
            differences(older, card) if older else [],
        )
        for card, older in pairwise([*cards, None])
        if card
    ]
    return found[:MOST_SHOWN] if len(found) > 1 else []
