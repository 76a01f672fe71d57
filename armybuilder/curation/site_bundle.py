"""Lets files, typed lists and tournaments see the site's cards in place of the release's."""

from collections import defaultdict
from functools import cache, lru_cache

from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse

from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import cards_in
from armybuilder.curation.models import Ruling
from armybuilder.formats.bundled import Bundle, Key, bundle_from, shipped
from armybuilder.site.http import Handler
from rules import statlist as values


def site_bundle() -> Bundle:
    """In one query, until a curator changes something."""
    stamp = Ruling.objects.aggregate(Count("pk"), Count("reverted_at"), Max("made_at"))
    return _curated(shipped(), tuple(stamp.values())) if stamp["pk__count"] else shipped()


@lru_cache(maxsize=2)
def _curated(release: Bundle, stamp: object) -> Bundle:
    rows = Statlist.objects.filter(unit__in=Ruling.objects.values("unit"))
    is_current = dict(rows.order_by("current", "revision").values_list("pk", "current"))
    cards = cards_in(rows)
    revisions: dict[Key, list[values.Statlist]] = defaultdict(list)
    for card in (cards[pk] for pk in is_current):
        revisions[card.edition, card.id].append(card)
    standing = {(cards[pk].edition, cards[pk].id) for pk in is_current if is_current[pk]}
    return release.curated(revisions, retired=revisions.keys() - standing)


def middleware(get_response: Handler) -> Handler:
    def with_site_bundle(request: HttpRequest) -> HttpResponse:
        with bundle_from(cache(site_bundle)):  # read once, and only by a request that asks
            return get_response(request)

    return with_site_bundle
