"""The lists that are handed in."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.catalogue.models import Faction
from armybuilder.players.models import Player
from armybuilder.players.quotas import Full
from armybuilder.rosters.access import ReadableArmy
from armybuilder.rosters.models import Roster
from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments import lending, quotas
from armybuilder.tournaments.competition import armies
from armybuilder.tournaments.competition.boundary import Done, Stale, update
from armybuilder.tournaments.deadlines import why_shut
from armybuilder.tournaments.models import Entrant, HandedList, Tournament
from armybuilder.tournaments.verdicts import Terms
from armybuilder.tournaments.writer.lookups import entrant_in, own_entry
from armybuilder.tournaments.writer.organising import note_what_is_shown
from rules import limits
from rules.army import Army

NO_LIST = "none"  # what a page has seen, in place of a list's stamp
_KEPT = ("document", "problems", "flagged", "older", "left_out", "accepted", "late", "source")
_NOT_IMPORTED = {"imported": False, "claimed": None}


@transaction.atomic
def start_army(
    tournament: Tournament, player: Player, idempotency_key: str, faction: Faction
) -> Roster:
    """With the tournament's settings, and its pack to draw on. The tournament does not change."""
    lending.lend(tournament, player)
    return armies.start(tournament, player, idempotency_key, faction)


def hand_in_own(
    tournament: Tournament, by: Player | None, entrant: int | None, round: int, army: ReadableArmy
) -> None:
    row = own_entry(tournament, by, entrant)
    current, has_list = tournament.current_round(), row.lists.filter(round=round).exists()
    if reason := why_shut(tournament, current, round, has_list=has_list):
        if not row.has_leave or round < tournament.list_for(current):
            raise Refused(reason)
        update(row, has_leave=False)
    source = army.roster and source_of(army.roster)
    _store(tournament, row, round, army.result.army, author=by, source=source, left_out=[])
    if by and _has_replaced_cards(tournament, army.result.army):
        lending.lend(tournament, by)  # or they could not take the versions that it asks for


def _has_replaced_cards(tournament: Tournament, army: Army) -> bool:
    replaced = {card.replaces for card in lending.offered_cards(tournament)} - {None}
    cards = (entry.statlist for entry in army.entries if entry.statlist)
    return any((card.replaces or card.ref) in replaced for card in cards)


def source_of(roster: Roster) -> list[str]:
    return [str(roster.pk), roster.updated_at.isoformat()]


def hand_in_for(
    tournament: Tournament,
    entrant: int,
    round: int,
    army: Army,
    seen: str = "",
    left_out: Sequence[str] = (),
) -> Done:
    """By an organiser, who needs no leave."""
    row = entrant_in(tournament, entrant)
    stamp = row.lists.filter(round=round).values_list("stamp", flat=True).first()
    if seen not in ("", stamp or NO_LIST):
        raise Stale(_("the list of %s") % row)
    handed = _store(tournament, row, round, army, author=None, source=None, left_out=list(left_out))
    undo = {"do": "take-back", "list": handed.pk, "seen": handed.stamp}
    return Done(_("Handed in for %s.") % row, undo)


def _check_fits(tournament: Tournament, number: int, army: Army) -> None:
    if army.edition != tournament.edition:
        raise Refused(_("This tournament plays the %s edition.") % tournament.edition)
    if number not in tournament.list_rounds:
        raise Refused(_("This tournament has no such round."))


def _store(
    tournament: Tournament, entrant: Entrant, number: int, army: Army, **fields: Any
) -> HandedList:
    _check_fits(tournament, number, army)
    fields |= Terms.of(tournament).verdict_on(army) | _NOT_IMPORTED
    fields["late"] = number <= tournament.shown_through
    if before := entrant.lists.filter(round=number).first():
        fields["previous"] = _kept(before)
        if (before.document, before.left_out) == (fields["document"], fields["left_out"]):
            fields |= {name: getattr(before, name) for name in ("accepted", "late")}
    handed = entrant.lists.update_or_create(round=number, defaults=fields)[0]
    _admit_list(tournament, fields["author"])
    note_what_is_shown(tournament)
    return handed


def _admit_list(tournament: Tournament, author: Player | None) -> None:
    """It takes the founder's room too, or an organiser could paste lists without end."""
    if author:
        quotas.ENTERED.admit_growth(author)
    if founder := tournament.organisers.filter(is_founder=True).first():
        try:
            quotas.TOURNAMENTS.admit_growth(founder.player)
        except Full as error:
            message = _(
                "The organiser's tournaments take over %d MB, which is the limit. "
                "The list can be handed in once they delete an old one."
            )
            raise Full(message % (limits.CEILING_BYTES >> 20)) from error


def _kept(handed: HandedList) -> dict[str, Any]:
    return {name: getattr(handed, name) for name in (*_KEPT, *_NOT_IMPORTED)}


def take_back(tournament: Tournament, list: int, seen: str) -> None:
    """The list that it replaced returns, by today's settings, and they can change places again."""
    handed = _shown_list(tournament, list, seen)
    if handed.previous is None:
        handed.delete()
        return
    verdict = Terms.of(tournament).recheck(HandedList(**handed.previous), cards_too=True)
    fields = _NOT_IMPORTED | handed.previous | verdict
    fields |= {"previous": _kept(handed), "author": None}
    if handed.round <= tournament.shown_through and not handed.late:  # it is the one revealed
        fields["late"] = True
    HandedList.objects.filter(pk=handed.pk).update(**fields)


def accept(tournament: Tournament, list: int, seen: str, on: str) -> Done | None:
    is_accepted = on != "0"
    if _lists(tournament, list).filter(accepted=is_accepted).exists():
        return None
    handed, stamp = _shown_list(tournament, list, seen), new_token()
    _lists(tournament, list).update(accepted=is_accepted, stamp=stamp)
    undo = {"do": "accept", "list": list, "seen": stamp, "on": 0}
    return Done(_("Accepted: the list of %s.") % handed.entrant, undo) if is_accepted else None


def give_leave(tournament: Tournament, entrant: int | None, on: str) -> Done | None:
    if entrant:
        update(entrant_in(tournament, entrant), has_leave=on == "1")
        return None
    tournament.present.update(has_leave=on == "1")
    undo = {"do": "leave", "on": 0}
    return Done(_("Everyone has leave to hand in one list."), undo) if on == "1" else None


def _lists(tournament: Tournament, pk: int) -> QuerySet[HandedList]:
    return HandedList.objects.filter(entrant__tournament=tournament, pk=pk)


def _shown_list(tournament: Tournament, pk: int, seen: str) -> HandedList:
    if (handed := _lists(tournament, pk).first()) is None:
        raise Refused(_("This tournament has no such list."))
    if seen not in ("", handed.stamp):
        raise Stale(_("the list of %s") % handed.entrant)
    return handed
