"""A sender's own version of a card, which they need only until the site has it."""

from armybuilder.catalogue import moving
from armybuilder.catalogue.homes import is_exposed
from armybuilder.catalogue.models import Statlist, Unit
from armybuilder.catalogue.statlists import cards_in, make_current, value_of
from armybuilder.curation.models import Ruling
from armybuilder.formats.bundled import wording
from armybuilder.players.models import Player


def based_on(copy: Statlist, standing: Statlist) -> Statlist:
    """The site's latest revision that the version is younger than, or has ever agreed with."""
    own = cards_in(copy.unit.statlists.filter(edition=copy.edition))
    wordings = [wording(card) for card in own.values()]
    reverted = Ruling.objects.filter(kind=Ruling.Kind.ACCEPTED).exclude(reverted_at=None)
    earlier = standing.unit.statlists.filter(edition=standing.edition)
    for row in [standing, *earlier.exclude(pk__in=reverted.values("after")).reverse()]:
        if row.pk < min(own) or wording(value_of(row)) in wordings:
            return row
    return standing


def give_way(sender: Player, copy: Statlist | None, row: Statlist) -> None:
    """Their armies are offered the site's card. One that is shared or edited since stays."""
    if copy is None or not Statlist.objects.filter(pk=copy.pk, current=True).exists():
        return
    if copy.unit.pack.owner_id == sender.pk and not is_exposed(copy.unit.pack):
        moving.hand_over(sender, copy, row.unit_id)


def bring_back(copy: Statlist | None, unit: Unit) -> None:
    """Unless they have made another version since."""
    if copy is None or copy.moved_to_id != unit.pk:
        return
    versions = Statlist.objects.filter(
        unit__pack=copy.unit.pack_id, edition=copy.edition, current=True
    )
    if not ((replaces := value_of(copy).replaces) and versions.filter(replaces=replaces).exists()):
        make_current([copy])
