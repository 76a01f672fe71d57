import factory
from factory.django import DjangoModelFactory

from armybuilder.catalogue.models import BUNDLED, Faction, Statlist
from armybuilder.players.models import Player
from armybuilder.rosters.models import Entry, Roster


def statlist_row(slug, edition="2005"):
    return Statlist.objects.get(unit__pack=BUNDLED, unit__slug=slug, edition=edition, current=True)


def faction_row(slug):
    return Faction.objects.get(pack=BUNDLED, slug=slug)


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = Player

    username = factory.Sequence("player{}".format)


class RosterFactory(DjangoModelFactory):
    """`units=[...]` adds entries keyed e1, e2 and so on."""

    class Meta:
        model = Roster
        skip_postgeneration_save = True

    class Params:
        side = "polaris"

    owner = factory.SubFactory(PlayerFactory)
    edition = "2005"
    faction = factory.LazyAttribute(lambda roster: faction_row(roster.side))
    budget = 500
    packs = [str(BUNDLED)]

    @factory.post_generation
    def units(self, create, slugs, **kwargs):
        for position, slug in enumerate(slugs or (), 1):
            EntryFactory(roster=self, unit=slug, key=f"e{position}", position=position)


class EntryFactory(DjangoModelFactory):
    class Meta:
        model = Entry

    class Params:
        unit = "raptor"

    roster = factory.SubFactory(RosterFactory)
    key = factory.Sequence("k{}".format)
    position = factory.Sequence(lambda n: 1000 + n)
    statlist = factory.LazyAttribute(
        lambda entry: entry.unit and statlist_row(entry.unit, entry.roster.edition)
    )
