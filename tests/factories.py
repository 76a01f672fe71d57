import factory
from factory.django import DjangoModelFactory

from armybuilder.battles import writer
from armybuilder.battles.models import Battle
from armybuilder.catalogue.card_store import CardStore
from armybuilder.catalogue.models import BUNDLED, Faction, Pack, Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.players.models import Player
from armybuilder.rosters.models import Entry, Roster
from armybuilder.rosters.reading import army_of
from armybuilder.site.http import new_token
from rules import statlist as values
from rules.evaluation import evaluate
from rules.text import Name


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


class PackFactory(DjangoModelFactory):
    class Meta:
        model = Pack

    owner = factory.SubFactory(PlayerFactory)
    name = factory.Sequence("Pack {}".format)


class CardFactory(DjangoModelFactory):
    """A custom card, with the figures and faction of the bundled card that `like` names.

    A slug that the pack has already makes a new revision.
    """

    class Meta:
        model = Statlist

    pack = factory.SubFactory(PackFactory)
    slug = factory.Sequence("card-{}".format)
    name = factory.Sequence("Card {}".format)
    edition = "2005"
    like = "raptor"

    @classmethod
    def _create(cls, model_class, *, pack, slug, name, edition, like):
        bundled = value_of(statlist_row(like, edition))
        card = values.Statlist(
            id=slug,
            pack=pack.pk,
            edition=edition,
            name=Name(name, name),
            figures=bundled.figures,
            faction=bundled.faction,
        )
        [row] = CardStore(pack.owner).cards([card], supersede=True)
        row.refresh_from_db()  # the store reads it before making it current
        return row


class BattleFactory(DjangoModelFactory):
    """Started by the owner of `roster`. `opponent` is a second roster, whose owner joins."""

    class Meta:
        model = Battle

    roster = factory.SubFactory(RosterFactory, units=["tribunators", "raptor"])
    opponent = None

    @classmethod
    def _create(cls, model_class, *, roster, opponent):
        battle = writer.start(roster.owner, new_token(), evaluate(army_of(roster)))
        if opponent:
            writer.join(battle, opponent.owner, new_token(), evaluate(army_of(opponent)))
        return battle
