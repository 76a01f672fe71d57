"""Putting a designed card into a player's pack."""

from dataclasses import replace
from hashlib import sha256
from itertools import count
from uuid import UUID

from django.db import transaction

from armybuilder.catalogue import browsing
from armybuilder.catalogue.card_store import CardStore
from armybuilder.formats.bundled import wording
from armybuilder.players.models import Player
from rules.statlist import Statlist


@transaction.atomic
def save(player: Player, pack: UUID, card: Statlist) -> Statlist:
    """A design's id comes from what it says, so saving it again finds the same card.

    If the player has since edited that card, it is left alone, and the design gets the next id.
    """
    store = CardStore(player)
    home = store.home(pack, even_co_edited=True)
    taken = {each.id: each for each in browsing.contents(home).values()}
    for attempt in count():
        slug = sha256(repr((card.edition, wording(card), attempt)).encode()).hexdigest()[:10]
        there = taken.get(slug)
        if there is None or wording(there) == wording(card):
            break
    card = replace(card, id=slug, pack=home.pk)
    store.cards([card], supersede=True)
    return card
