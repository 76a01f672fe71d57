"""Which cards and factions are on offer, and how a list of them reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from armybuilder.catalogue.lenders import LENDERS
from armybuilder.catalogue.models import BUNDLED, Faction, Pack, Statlist
from armybuilder.catalogue.statlists import cards_in, values_of
from rules import statlist as values
from rules.army import Entry
from rules.edition import Edition
from rules.editions import EDITIONS
from rules.lines import Line, lone_line
from rules.provenance import Trust
from rules.search import finds
from rules.statlist import Kind, Source
from rules.text import fold, number

_RECORDED = (Source.VERIFIED, Source.UNVERIFIED)


@dataclass(frozen=True, eq=False)
class Listing:
    """A card as one row of a list. Each is made once, so it is known by its identity."""

    pk: int
    card: values.Statlist
    line: Line
    name: str
    cost: str
    emblem: str
    heading: str
    summary: str
    glance: str
    badge: str
    url: str
    order: tuple[bool, bool, Decimal, str]

    @property
    def mark(self) -> str:
        return trust_mark(self.card)


def trust_mark(card: values.Statlist | None) -> str:
    """Stands for its badge, where a row has no room for words."""
    marks = {Trust.SINGLE: "≈", Trust.DISPUTED: "≠"}
    return marks.get(card.trust, "") if card and card.trust else ""


def search_hints(edition: Edition, query: str, cards: Iterable[values.Statlist]) -> list[str]:
    """What a search should say besides its finds."""
    unrecorded = _(
        "Clubs field “%(name)s”, but nobody has recorded its %(edition)s card. "
        "You can add it by its price."
    )
    probable = _("“%(name)s” is probably %(card)s, though we judge by its price alone.")
    return [
        unrecorded % {"name": name, "edition": edition.key}
        for name in edition.unrecorded_like(query)
    ] + [
        probable % {"name": name, "card": card.name}
        for card in cards
        for name in card.probable_names
        if len(fold(query)) >= 3 and finds(query, [name])
    ]


def edition_or_404(key: str) -> Edition:
    if key not in EDITIONS:
        raise Http404
    return EDITIONS[key]


def packs_for(player_id: int | None) -> list[Pack]:
    """The bundled pack, then the player's own and those that they have added or been lent."""
    wanted = Q(pk=BUNDLED)
    if player_id is not None:  # `owner=None` would be every pack whose owner has left
        added = Pack.subscribers.through.objects.filter(player=player_id).values("pack")
        wanted |= Q(owner=player_id) | Q(pk__in=added)
        for lender in LENDERS:
            wanted |= Q(pk__in=lender.packs_lent(player_id))
    packs = Pack.objects.filter(wanted, deleted=False)
    return sorted(packs, key=lambda pack: (pack.pk != BUNDLED, pack.name.casefold()))


def current_statlists(
    edition: str, packs: Iterable[Pack | UUID] = (BUNDLED,)
) -> QuerySet[Statlist]:
    return Statlist.objects.filter(edition=edition, current=True, unit__pack__in=packs)


def current_factions(packs: Iterable[Pack | UUID] = (BUNDLED,)) -> QuerySet[Faction]:
    return Faction.objects.filter(pack__in=packs, current=True)


def statlists_of(pack: Pack) -> QuerySet[Statlist]:
    return Statlist.objects.filter(unit__pack=pack, current=True).order_by("unit", "pk")


def contents(pack: Pack) -> dict[int, values.Statlist]:
    return cards_in(statlists_of(pack))


def cards_of_faction(player_id: int, ref: str) -> list[values.Statlist]:
    """In all the player's packs: a card may have the faction of another pack."""
    pack, _slash, slug = ref.rpartition("/")
    rows = Statlist.objects.filter(current=True, faction__pack=UUID(pack), faction__slug=slug)
    own = rows.filter(unit__pack__owner=player_id, unit__pack__deleted=False)
    return list(cards_in(own).values())


def forerunners(row: Statlist) -> QuerySet[Statlist]:
    """What a player's card may take the place of: its original, or itself with only a price.

    Either may have been moved from another pack.
    """
    moved = Q(moved_to=row.unit_id) | Q(moved_to__copies=row.unit_id)
    by_price = Q(unit=row.unit_id, figures__has_key="price_only")
    return Statlist.objects.filter(by_price | moved | Q(unit__copies=row.unit_id)).exclude(
        pk=row.pk
    )


def card_url(card: values.Statlist) -> str:
    if card.pack:
        return reverse("pack-card", args=[card.pack, card.edition, card.id])
    return reverse("card", args=[card.edition, card.id])


def listings(rows: QuerySet[Statlist]) -> list[Listing]:
    """Cheapest first. Heroes come last, and the community's records after Tehnolog's own cards."""
    digests, language = dict(rows.values_list("pk", "digest")), get_language()
    found = [_listing(pk, digests[pk], language) for pk in values_of(digests.items())]
    return sorted(found, key=attrgetter("order"))


def by_kind(found: Iterable[Listing]) -> list[tuple[Kind, list[Listing]]]:
    groups: dict[Kind, list[Listing]] = {kind: [] for kind in Kind}
    for listing in found:
        groups[listing.card.kind].append(listing)
    return [(kind, group) for kind, group in groups.items() if group]


@lru_cache(maxsize=8192)
def _listing(pk: int, digest: str, language: str) -> Listing:
    card = values_of([(pk, digest)])[pk]
    edition = EDITIONS[card.edition]
    line = lone_line(edition, Entry(id=str(pk), statlist=card))
    face = edition.face(line)
    ranks = sorted(
        ({candidate.rank for candidate in line.candidates} or {line.crew_need.rank}) - {0}
    )
    facts = [face.heading]
    if card.known_size and not card.is_hero:
        facts = [ngettext("%d trooper", "%d troopers", card.size) % card.size]
    if ranks:
        facts.append(_("rank %s") % "–".join(map(str, sorted({ranks[0], ranks[-1]}))))
    glance = edition.glance(line)
    return Listing(
        pk=pk,
        card=card,
        line=line,
        name=str(card.name),
        cost=number(line.cost.value),
        emblem=face.emblem,
        heading=facts[0],
        summary=" · ".join(facts),
        glance=" · ".join([*glance, *facts[1:]] if glance else facts),
        badge=card.badge,
        url=card_url(card),
        order=(card.is_hero, card.source in _RECORDED, line.cost.value, str(card.name)),
    )
