"""A list that an organiser pastes for a player: a text, a file or a share link."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from django.http import HttpRequest
from django.utils.translation import gettext as _

from armybuilder.exchange.previewing import read_or_follow
from armybuilder.formats import detect
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import Answer, Defaults, ImportResult
from armybuilder.tournaments.lending import offered_cards
from armybuilder.tournaments.models import Tournament


def read(
    request: HttpRequest,
    tournament: Tournament,
    data: bytes,
    name: str = "",
    answers: Mapping[int, Answer] | None = None,
) -> tuple[ImportResult, bytes]:
    """One army, and the bytes that give it again."""
    faction, cards = request.POST.get("faction") or None, offered_cards(tournament)
    defaults = Defaults(tournament.edition, faction, tournament.budget, tournament.vehicle_discount)
    reader = partial(detect.read, name=name, defaults=defaults, own_cards=cards, answers=answers)
    found, data = read_or_follow(request, data, reader)
    if len(found.armies) != 1 or found.is_collection:
        raise Unreadable(_("This is not one army. Paste a single list."))
    if found.armies[0].edition != tournament.edition:
        raise Unreadable(_("This tournament plays the %s edition.") % tournament.edition)
    lists = tuple(replace(each, likely_discount=None) for each in found.lists)
    return replace(found, open_edition=None, lists=lists), data
