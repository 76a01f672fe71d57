"""A list that an organiser pastes for a player: a text, a file or a share link."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from armybuilder.formats import detect, roster_json
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import Answer, Defaults, ImportResult
from armybuilder.rosters.access import open_link
from armybuilder.tournaments.lending import offered_cards
from armybuilder.tournaments.models import Tournament

_SHARE_LINK = re.compile(rb"/r/[\w-]{8,}")


def read(
    request: HttpRequest,
    tournament: Tournament,
    data: bytes,
    name: str = "",
    answers: Mapping[int, Answer] | None = None,
) -> tuple[ImportResult, bytes]:
    """One army, and the bytes that give it again: a linked army may change at any time."""
    faction = request.POST.get("faction") or None
    defaults = Defaults(tournament.edition, faction, tournament.budget, tournament.vehicle_discount)
    link, cards = _SHARE_LINK.search(data), offered_cards(tournament)
    try:
        found = detect.read(data, name, defaults, own_cards=cards, answers=answers)
        is_only_a_link = bool(found.readings) and not any(x.candidates for x in found.readings)
    except Unreadable:
        if not link:
            raise
        is_only_a_link = True
    if link and is_only_a_link:
        data = _linked(request, link[0].decode())
        found = detect.read(data)
    if len(found.armies) != 1 or found.is_collection:
        raise Unreadable(_("This is not one army. Paste a single list."))
    if found.armies[0].edition != tournament.edition:
        raise Unreadable(_("This tournament plays the %s edition.") % tournament.edition)
    return replace(found, edition_is_open=False, likely_discount=None), data


def _linked(request: HttpRequest, path: str) -> bytes:
    try:
        return json.dumps(roster_json.write(open_link(request, path).result)).encode()
    except Http404 as error:
        message = _("That link opens no army here. It may be revoked, or of another site.")
        raise Unreadable(message) from error
