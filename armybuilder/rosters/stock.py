"""What the owner of a roster has to build it from."""

from functools import cached_property

from django.urls import reverse

from armybuilder.catalogue import browsing, owned, photos
from armybuilder.catalogue.models import BUNDLED
from armybuilder.rosters.models import Roster
from rules.statlist import Faction


class Stock:
    """The cards that a roster's owner has, in the roster's edition."""

    def __init__(self, roster: Roster) -> None:
        self.roster, self.packs = roster, roster.owners_packs
        self.everything = browsing.listings(roster.current_statlists)
        self.owned, self.photos = owned.counts(roster.owner_id), photos.links(roster.owner_id)
        self.packs_in_use = {pack.pk for pack in self.packs if str(pack.pk) in roster.packs}
        homes = {None if pk == BUNDLED else pk for pk in self.packs_in_use}
        self.switched_on = [x for x in self.everything if x.card.pack in homes]
        self.in_use = browsing.standing(self.switched_on)

    @cached_property
    def sides(self) -> dict[int, Faction]:
        """By key: the army's own faction, and those that have a squad to field."""
        manned = {x.card.faction.id for x in self.everything if x.card.faction and x.card.size}
        found = {
            faction.pk: faction.value
            for faction in browsing.current_factions(self.packs)
            if faction.slug in manned or faction.pack_id != BUNDLED
        }
        found[self.roster.faction_id] = self.roster.faction.value
        return {pk: found[pk] for pk in sorted(found)}

    def editor_url(self, listing: browsing.Listing) -> str:
        """Of the card itself if the owner may edit it, or else of their version of it."""
        own = {x.pk for x in self.packs if x.owner_id == self.roster.owner_id or x.is_co_editor}
        if listing.card.pack in own:
            return f"{listing.url}edit/"
        return f"{reverse('new-card')}?from={listing.pk}&correct=1"
