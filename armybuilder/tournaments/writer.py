"""The only code that changes an event. Each change runs under its lock, once."""

import random
import uuid
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import F, Max, Q
from django.utils.translation import gettext as _

from armybuilder.battles import writer as battles
from armybuilder.battles.models import Battle
from armybuilder.catalogue import browsing
from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import cards_in
from armybuilder.formats import frozen, roster_json
from armybuilder.formats.bundled import bundle
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments.models import Entrant, Game, HandedList, Tournament
from rules import limits
from rules.army import Army
from rules.edition import Edition
from rules.evaluation import evaluate
from rules.tournament.pairing import pair
from rules.tournament.standings import standings

RULES = ("edition", "budget", "vehicle_discount", "pack")


@transaction.atomic
def create(player: Player, idempotency_key: str, name: str, edition: Edition) -> Tournament:
    fields = {"name": name, "edition": edition.key, "budget": edition.default_budget}
    pk = uuid.uuid5(player.seed, f"tournament:{idempotency_key}")
    event, made = Tournament.objects.get_or_create(pk=pk, defaults=fields)
    if made:
        event.organisers.create(player=player, is_founder=True)
    return event


@transaction.atomic
def apply(event: Tournament, idempotency_key: str, change: Callable[[], object]) -> None:
    event.refresh_from_db(from_queryset=Tournament.objects.select_for_update())
    if not event.actions.filter(once=idempotency_key).exists():
        change()
        event.actions.create(once=idempotency_key)
        Tournament.objects.filter(pk=event.pk).update(version=F("version") + 1)
        event.refresh_from_db()


def current_round(event: Tournament) -> int:
    return int(event.games.aggregate(last=Max("round"))["last"] or 0)


def configure(event: Tournament, **fields: Any) -> None:
    """Lists that are in already are checked again if the rules change."""
    lists = HandedList.objects.filter(entrant__tournament=event)
    changed = {name for name, value in fields.items() if getattr(event, name) != value}
    if "edition" in changed and lists.exists():
        raise Refused(_("Lists have been handed in, so the edition cannot change."))
    if fields.get("rounds", event.rounds) < current_round(event):
        raise Refused(_("More rounds than that have been paired."))
    for name in changed:
        setattr(event, name, fields[name])
    event.save(update_fields=changed)
    for each in lists if changed.intersection(RULES) else ():
        hand_in(event, each.entrant, each.round, roster_json.read(each.document))


def shut_out_helpers(event: Tournament) -> None:
    event.organisers.filter(is_founder=False).delete()
    configure(event, helper_token=new_token())


def enter(event: Tournament, name: str, player: Player | None = None) -> Entrant:
    names = [each.casefold() for each in event.entrants.values_list("name", flat=True)]
    if name.casefold() in names:
        raise Refused(_("“%s” is entered already. Choose another name.") % name)
    if len(names) >= limits.ENTRANTS:
        raise Refused(_("An event holds at most %d players.") % limits.ENTRANTS)
    return event.entrants.create(name=name, player=player)


def hand_in(event: Tournament, entrant: Entrant, number: int, army: Army) -> None:
    if army.edition != event.edition:
        raise Refused(_("This event plays the %s edition.") % event.edition)
    if number not in event.list_rounds:
        raise Refused(_("This event has no such round."))
    army = replace(army, budget=event.budget, vehicle_discount=event.vehicle_discount)
    foreign, older = _outside_the_rules(event, army)
    fields = {
        "document": roster_json.write(evaluate(army)),
        "problems": frozen.problems_of(army),
        "flagged": foreign,
        "older": older,
        "accepted": False,
    }
    entrant.lists.update_or_create(round=number, defaults=fields)


def _outside_the_rules(event: Tournament, army: Army) -> tuple[list[str], list[str]]:
    """The names of cards or prices from outside, and of older versions of the cards allowed."""
    current = browsing.contents(event.pack) if event.pack else {}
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


def pair_round(event: Tournament, number: int) -> None:
    """`number` is the round that the organiser meant, so two of them pair it once."""
    games = [game.played for game in event.games.all()]
    if number != current_round(event) + 1:
        return
    if number > event.rounds:
        raise Refused(_("Every round has been played. Add rounds in the settings."))
    if any(game.other and not game.winner for game in games):
        raise Refused(_("Some games have no result yet."))
    dropped = dict(event.entrants.values_list("pk", "dropped"))
    by_lot = random.sample(list(dropped), len(dropped))
    ranked = [each for each in standings(by_lot, games) if not dropped[each.player]]
    if len(ranked) < 2:
        raise Refused(_("A round needs at least two players."))
    Game.objects.bulk_create(
        Game(tournament=event, round=number, table=table, one_id=one, other_id=other)
        for table, (one, other) in enumerate(pair(ranked, games), 1)
    )


def unpair_round(event: Tournament, number: int) -> None:
    games = event.games.filter(round=number)
    if number == current_round(event):
        if any(game.winner for game in games):
            raise Refused(_("This round has results. Clear them first."))
        games.delete()


def swap(event: Tournament, one: int, other: int) -> None:
    """In the current round. Either may be a player who has no game in it."""
    places = {one: other, other: one}
    if event.entrants.filter(pk__in=places).count() != 2:
        raise Refused(_("Choose two different players."))
    games = event.games.filter(Q(one__in=places) | Q(other__in=places), round=current_round(event))
    for game in games:
        if game.winner:
            raise Refused(_("This round has results. Clear them first."))
        game.one_id = places.get(game.one_id, game.one_id)
        game.other_id = game.other_id and places.get(game.other_id, game.other_id)
        game.report = game.battle = None
        game.save()


def record(game: Game, fields: Mapping[str, Any]) -> None:
    """Only what is given changes, so two people entering one game lose nothing."""
    Game.objects.filter(pk=game.pk).update(**fields)


def start_battle(event: Tournament, game: Game, starter: Player) -> Battle:
    """A player who has no phone is played from the starter's."""
    if game.battle:
        return game.battle
    number, entrants = game.round if event.list_per_round else 1, [game.one, game.other]
    lists = [HandedList.objects.filter(entrant=each, round=number).first() for each in entrants]
    if not event.revealed or None in lists:
        raise Refused(_("A battle needs both lists, revealed by the organiser."))
    one, other = (frozen.thaw(x.document, x.problems).then for x in filter(None, lists))
    ours, theirs = ((each and each.player) or starter for each in entrants)
    battle = battles.start(ours, new_token(), one)
    battles.join(battle, theirs, new_token(), other)
    record(game, {"battle": battle})
    return battle
