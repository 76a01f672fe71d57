"""Which cards and factions are on offer, and how a list of them reads."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from uuid import UUID

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.http import Http404
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from armybuilder.catalogue.lenders import LENDERS
from armybuilder.catalogue.models import BUNDLED, Faction, Pack, Statlist
from armybuilder.catalogue.statlists import cards_in, values_of
from armybuilder.formats.bundled import bundle
from armybuilder.formats.standing import is_replaced, versions_among
from armybuilder.formats.unrecorded import unrecorded_like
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
    order: tuple[bool, bool, bool, Decimal, str]

    @property
    def mark(self) -> str:
        return trust_mark(self.card)

    @property
    def label(self) -> str:
        """For a menu, which has no badge to tell a version by."""
        return " · ".join(filter(None, (self.name, self.card.version_label)))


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
        for name in unrecorded_like(edition, query)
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
    """The bundled pack, then those that the player owns, co-edits, has added or has been lent."""
    packs = usable_packs(player_id)
    if player_id is not None:
        edited = Pack.editors.through.objects.filter(player=player_id, pack=OuterRef("pk"))
        is_only_lent = ExpressionWrapper(~_chosen_by(player_id), BooleanField())
        packs = packs.annotate(is_co_editor=Exists(edited), is_only_lent=is_only_lent)  # type: ignore[no-redef]
    return sorted(packs, key=lambda pack: (pack.pk != BUNDLED, pack.name.casefold()))


def usable_packs(player_id: int | None) -> QuerySet[Pack]:
    wanted = Q(pk=BUNDLED)
    if player_id is not None:  # `owner=None` would be every pack whose owner has left
        wanted = _chosen_by(player_id)
        for lender in LENDERS:
            wanted |= Q(pk__in=lender.packs_lent(player_id))
    return Pack.objects.filter(wanted, deleted=False)


def _chosen_by(player_id: int) -> Q:
    added = Pack.subscribers.through.objects.filter(player=player_id).values("pack")
    edited = Pack.editors.through.objects.filter(player=player_id).values("pack")
    return Q(pk=BUNDLED) | Q(owner=player_id) | Q(pk__in=added) | Q(pk__in=edited)


def set_aside(packs: Iterable[Pack]) -> frozenset[UUID]:
    """Those whose versions replace nothing, but in the armies that use them."""
    return frozenset(pack.pk for pack in packs if pack.is_set_aside)


def standing(found: Sequence[Listing], passed_over: Container[UUID | None] = ()) -> list[Listing]:
    """Less the bundled cards that others of them replace."""
    versions = versions_among((x.card for x in found), passed_over)
    return [x for x in found if not is_replaced(x.card, versions)]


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


def cards_of_faction(packs: Iterable[Pack], ref: str) -> list[values.Statlist]:
    """In all those packs: a card may have the faction of another pack."""
    pack, _slash, slug = ref.rpartition("/")
    rows = Statlist.objects.filter(current=True, faction__pack=UUID(pack), faction__slug=slug)
    return list(cards_in(rows.filter(unit__pack__in=list(packs))).values())


def forerunners(row: Statlist) -> QuerySet[Statlist]:
    """What a player's card may take the place of: its original, or itself with only a price.

    Either may have been moved from another pack. A version may also take the place of any other.
    """
    moved = Q(moved_to=row.unit_id) | Q(moved_to__copies=row.unit_id)
    by_price = Q(unit=row.unit_id, figures__has_key="price_only")
    kin = Q(unit=row.unit_id) & ~Q(replaces="")  # from before it stopped replacing
    if row.replaces:
        same = Q(unit__pack=BUNDLED, unit__slug=row.replaces) | Q(replaces=row.replaces)
        kin = same & Q(edition=row.edition, kind=row.kind) & ~Q(unit=row.unit_id)
    found = Statlist.objects.filter(by_price | moved | kin | Q(unit__copies=row.unit_id))
    return found.exclude(pk=row.pk)


def card_url(card: values.Statlist) -> str:
    if card.pack:
        return reverse("pack-card", args=[card.pack, card.edition, card.id])
    return reverse("card", args=[card.edition, card.id])


def listings(rows: QuerySet[Statlist]) -> list[Listing]:
    """Cheapest first. Samples come last, heroes before them, and records after Tehnolog's cards."""
    digests, language = dict(rows.values_list("pk", "digest")), get_language()
    found = [_listing(pk, digests[pk], language) for pk in values_of(digests.items())]
    return sorted(found, key=attrgetter("order"))


def by_kind(found: Iterable[Listing]) -> list[tuple[Kind, list[Listing]]]:
    groups: dict[Kind, list[Listing]] = {kind: [] for kind in Kind}
    for listing in found:
        groups[listing.card.kind].append(listing)
    return [(kind, group) for kind, group in groups.items() if group]


def _is_recorded(card: values.Statlist) -> bool:
    """A version is listed among the cards that the one it replaces is among."""
    original = bundle().current(card.edition, card.replaces) if card.replaces else None
    return (original or card).source in _RECORDED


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
    glance, is_sample = edition.glance(line), card.source is Source.SAMPLE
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
        order=(is_sample, card.is_hero, _is_recorded(card), line.cost.value, str(card.name)),
    )
