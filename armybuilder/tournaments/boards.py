"""What every open page of a tournament has in common, made once for each version."""

from dataclasses import dataclass
from threading import Condition

from cachetools import LRUCache, cached
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from armybuilder.tournaments.competition.live_page import KEPT, Reader
from armybuilder.tournaments.competition.meetings import fingerprint
from armybuilder.tournaments.overview import Overview, version_of

READER = Reader("tournament", version_of, Overview)


@dataclass(frozen=True)
class Board:
    """The public page, less what is one player's own."""

    heading: SafeString
    latest: SafeString
    earlier: SafeString  # rounds
    earlier_version: str


@cached(
    LRUCache(2 * KEPT),
    key=lambda request, overview: (overview, get_language()),
    condition=Condition(),
)
def board_of(request: HttpRequest, overview: Overview) -> Board:
    """Its templates are not given the request's context, so they cannot show who is asking."""
    rounds = [
        (overview.plan_of(number), tuple(overview.tables_in(number)))
        for number in range(overview.round - 1, 0, -1)
    ]
    context = {
        "request": request,  # for `part`
        "tournament": overview.tournament,
        "overview": overview,
        "plan": overview.plan_of(max(overview.round, 1)),
        "rounds": rounds,
    }
    heading, latest, earlier = (
        render_to_string(f"tournaments/{name}.html", context)
        for name in ("parts/heading", "public/latest", "public/earlier")
    )
    return Board(heading, latest, earlier, fingerprint(earlier))
