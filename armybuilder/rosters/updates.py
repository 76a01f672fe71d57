"""Newer revisions of the cards in a roster. The owner sees the difference, and chooses."""

from dataclasses import dataclass

from armybuilder.catalogue.browsing import Listing
from rules.evaluation import Evaluation
from rules.printing.differences import Difference, differences


@dataclass(frozen=True)
class Update:
    newer: Listing
    differences: list[Difference]


def updates_for(result: Evaluation, listings: list[Listing]) -> list[Update]:
    current = {listing.card.ref: listing for listing in listings}
    found = {}
    for card in filter(None, (entry.statlist for entry in result.army.entries)):
        newer = current.get(card.ref)
        if newer and newer.card.revision != card.revision and card.ref not in found:
            found[card.ref] = Update(newer, differences(card, newer.card))
    return list(found.values())
