"""A tournament's players and their lists."""

from dataclasses import replace

from django.utils.translation import gettext as _

from armybuilder.catalogue import browsing
from armybuilder.catalogue.models import Faction, Statlist
from armybuilder.catalogue.statlists import cards_in
from armybuilder.formats import frozen, roster_json, typed_list
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from armybuilder.formats.results import Defaults
from armybuilder.players.models import Player
from armybuilder.rosters.models import Roster
from armybuilder.rosters.writer import lifecycle
from armybuilder.site.changes import Refused
from armybuilder.tournaments.models import Entrant, HandedList, Tournament
from armybuilder.tournaments.reading import entrant_of
from rules import limits
from rules.army import Army
from rules.evaluation import evaluate


def enter(tournament: Tournament, player: str, by: Player | None = None) -> None:
    """`player` is a name. With `by`, the place is theirs."""
    names = [each.casefold() for each in tournament.entrants.values_list("name", flat=True)]
    if player.casefold() in names:
        raise Refused(_("“%s” is entered already. Choose another name.") % player)
    if len(names) >= limits.ENTRANTS:
        raise Refused(_("A tournament holds at most %d players.") % limits.ENTRANTS)
    tournament.entrants.create(name=player, player=by)


def enter_self(tournament: Tournament, by: Player, player: str) -> None:
    if tournament.is_past_deadline or tournament.games.exists():
        raise Refused(_("Entry is closed. Ask the organiser."))
    if not entrant_of(tournament, by):
        enter(tournament, player, by)


def drop_or_admit(tournament: Tournament, drop: int | None, admit: int | None) -> None:
    for entrant, dropped in ((drop, True), (admit, False)):
        if entrant and not tournament.entrants.filter(pk=entrant).update(dropped=dropped):
            raise Refused(_("Choose a player."))


def start_army(
    tournament: Tournament, player: Player, idempotency_key: str, faction: Faction
) -> Roster:
    """With the tournament's settings, and its pack to draw on. The tournament does not change."""
    if tournament.pack and tournament.pack.owner_id != player.pk:
        tournament.pack.subscribers.add(player)
    terms = ("name", "edition", "budget", "vehicle_discount")
    fields = {name: getattr(tournament, name) for name in terms}
    return lifecycle.start(player, idempotency_key, faction=faction, **fields)[0]


def hand_in_own(tournament: Tournament, by: Player | None, round: int, army: Army) -> None:
    if (entrant := entrant_of(tournament, by)) is None:
        raise Refused(_("Enter a name."))
    has_begun = round <= tournament.current_round() and entrant.lists.filter(round=round).exists()
    if tournament.is_past_deadline or has_begun:
        raise Refused(_("It is too late to hand in that list. Ask the organiser."))
    hand_in(tournament, entrant, round, army)


def hand_in_typed(tournament: Tournament, entrant: int, round: int, text: str) -> None:
    if (row := tournament.entrants.filter(pk=entrant).first()) is None:
        raise Refused(_("Choose a player."))
    cards = list(browsing.contents(tournament.pack).values()) if tournament.pack else []
    try:
        found = typed_list.read(text, Defaults(tournament.edition), own_cards=cards)
    except Unreadable as error:
        raise Refused(str(error)) from error
    if unclear := [each.typed for each in found.readings if not each.taken] + list(found.notes):
        raise Refused(_("Mend what was not understood: %s.") % "; ".join(unclear))
    hand_in(tournament, row, round, found.armies[0])


def accept(tournament: Tournament, list: int) -> None:
    lists = HandedList.objects.filter(entrant__tournament=tournament, pk=list)
    if not lists.update(accepted=True):
        raise Refused(_("This tournament has no such list."))


def hand_in(tournament: Tournament, entrant: Entrant, number: int, army: Army) -> None:
    if army.edition != tournament.edition:
        raise Refused(_("This tournament plays the %s edition.") % tournament.edition)
    if number not in tournament.list_rounds:
        raise Refused(_("This tournament has no such round."))
    army = replace(army, budget=tournament.budget, vehicle_discount=tournament.vehicle_discount)
    foreign, older = _outside_the_rules(tournament, army)
    fields = {
        "document": roster_json.write(evaluate(army)),
        "problems": frozen.problems_of(army),
        "flagged": foreign,
        "older": older,
        "accepted": False,
    }
    entrant.lists.update_or_create(round=number, defaults=fields)


def _outside_the_rules(tournament: Tournament, army: Army) -> tuple[list[str], list[str]]:
    """The names of cards or prices from outside, and of older versions of the cards allowed."""
    current = browsing.contents(tournament.pack) if tournament.pack else {}
    rows = Statlist.objects.filter(unit__statlists__in=current)
    alike = {(card.name, card.figures) for card in current.values()}
    former = {(card.name, card.figures) for card in cards_in(rows).values()}
    foreign, older = {}, {}
    for entry in army.entries:
        if (card := entry.statlist) is None:
            continue
        is_current = (card.name, card.figures) in alike or card == bundle().current(
            card.edition, card.id
        )
        is_former = (card.name, card.figures) in former or bundle().is_superseded(card)
        if is_former and not is_current:
            older[entry.name] = True
        if entry.price is not None or not (is_current or is_former):
            foreign[entry.name] = True
    return list(foreign), list(older)
