"""Between a player's rows and files."""

from django.db import transaction

from armybuilder.catalogue import browsing, owned
from armybuilder.catalogue.keeper import Keeper
from armybuilder.catalogue.models import Pack
from armybuilder.exchange.found import CardSet, Found
from armybuilder.players.models import Player
from armybuilder.rosters.models import Roster
from armybuilder.rosters.writer import lifecycle


@transaction.atomic
def store(player: Player, once: str, found: Found) -> tuple[list[Pack], list[Roster]]:
    """All or nothing."""
    keeper = Keeper(player, {pack.id: pack.name for pack in found.packs})
    packs = [keeper.home(pack.id) for pack in found.packs if pack.id]
    for pack in found.packs:
        for faction in pack.factions:
            keeper.faction(faction, supersede=True)
    for pack in found.packs:
        keeper.cards(pack.cards, supersede=True)
    rosters = [
        lifecycle.store(player, f"{once}:{index}", army, keeper)
        for index, army in enumerate(found.armies)
    ]
    for document in found.frozen:
        lifecycle.keep_frozen(player, document)
    if found.owned:
        homes = {pack.id: keeper.home(pack.id).pk for pack in found.packs if pack.id}
        owned.absorb_refs(player, found.owned, homes)
    return packs, rosters


def card_set(pack: Pack) -> CardSet:
    factions = tuple(faction.value for faction in browsing.current_factions([pack]))
    return CardSet(pack.pk, pack.name, factions, tuple(browsing.contents(pack).values()))
