"""Another site's corrections, or a player's, as suggestions."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from armybuilder.catalogue import site_cards
from armybuilder.curation import sending
from armybuilder.curation.site_bundle import site_bundle
from armybuilder.formats import corrections, detect
from armybuilder.formats.bundled import wording
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import CardSet
from armybuilder.players.models import Player
from armybuilder.players.quotas import Full
from armybuilder.site.changes import Refused
from rules import limits
from rules.statlist import Statlist


@dataclass
class Imported:
    """Cards by what became of them."""

    queued: list[Statlist] = field(default_factory=list)
    known: list[Statlist] = field(default_factory=list)
    priced: list[Statlist] = field(default_factory=list)


def read(data: bytes, name: str) -> tuple[CardSet, tuple[str, ...]]:
    """A pack in any format, and what could not be carried over."""
    found = detect.read(data, name)
    if len(found.packs) != 1 or found.is_collection:
        raise Unreadable(_("This is not a pack of cards."))
    return found.packs[0], found.notes


def as_suggestions(curator: Player, pack: CardSet) -> Imported:
    site, done = site_bundle(), Imported()
    for card in {
        (card.edition, card.id): card for card in pack.cards
    }.values():  # the last revision
        old = corrections.corrected_by(card, site)
        likely = [old] if old else corrections.namesakes(card, site)
        if card.is_price_only:
            done.priced.append(card)
        elif any(site.is_current(x) and wording(x) == wording(card) for x in likely):
            done.known.append(card)
        else:
            done.queued.append(card)
    waiting = curator.suggestions.waiting().count()
    try:
        for card in done.queued:
            old = corrections.corrected_by(card, site)
            against = site_cards.latest(old.edition, old.id) if old else None
            sending.send(curator, card, against, origin=pack.name)
    except Full:
        raise
    except Refused as error:
        message = _(
            "Nothing was imported: at most %(most)d of your suggestions may wait. "
            "You have %(waiting)d, and the file would add %(new)d."
        )
        counts = {"most": limits.SUGGESTIONS, "waiting": waiting, "new": len(done.queued)}
        raise Refused(message % counts) from error
    return done
