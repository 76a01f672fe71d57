"""Between a player's rows and files."""

from django.db import transaction

from armybuilder.catalogue import browsing, owned
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.models import Pack
from armybuilder.formats.results import CardSet, ImportResult
from armybuilder.players.models import Player
from armybuilder.rosters.models import Roster
from armybuilder.rosters.writer import lifecycle


@transaction.atomic
def store(
    player: Player, idempotency_key: str, found: ImportResult
) -> tuple[list[Pack], list[Roster]]:
    """All or nothing."""
    card_store = CardStore(player, {pack.id: pack.name for pack in found.packs})
    packs = [card_store.home(pack.id) for pack in found.packs if pack.id]
    for pack in found.packs:
        for faction in pack.factions:
            card_store.faction(faction, supersede=True)
    for pack in found.packs:
        card_store.cards(pack.cards, supersede=True)
    rosters = [
        lifecycle.store(player, f"{idempotency_key}:{index}", army, card_store)
        for index, army in enumerate(found.armies)
    ]
    for document in found.frozen:
        lifecycle.keep_frozen(player, document)
    if found.owned:
        homes = {pack.id: card_store.home(pack.id).pk for pack in found.packs if pack.id}
        owned.absorb_refs(player, found.owned, homes)
    return packs, rosters


def card_set(pack: Pack) -> CardSet:
    factions = tuple(faction.value for faction in browsing.current_factions([pack]))
    return CardSet(pack.pk, pack.name, factions, tuple(browsing.contents(pack).values()))
