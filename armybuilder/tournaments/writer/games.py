"""A tournament's pairings and results."""

import random
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from armybuilder.battles import writer as battles
from armybuilder.formats import frozen
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import new_token
from armybuilder.tournaments.models import POINT_FIELDS, Game, HandedList, Tournament
from armybuilder.tournaments.reading import report_of
from rules.tournament.pairing import pair
from rules.tournament.standings import standings


def pair_round(tournament: Tournament, round: int) -> None:
    """`round` is the one that the organiser meant, so two of them pair it once."""
    if round <= (last := tournament.current_round()):
        return
    if round > last + 1:
        raise Refused(_("The round before that one has not been paired."))
    if round > tournament.rounds:
        raise Refused(_("Every round has been played. Add rounds in the settings."))
    games = [game.played for game in tournament.games.all()]
    if any(game.other and not game.winner for game in games):
        raise Refused(_("Some games have no result yet."))
    dropped = dict(tournament.entrants.values_list("pk", "dropped"))
    by_lot = random.sample(list(dropped), len(dropped))
    ranked = [each for each in standings(by_lot, games) if not dropped[each.player]]
    if len(ranked) < 2:
        raise Refused(_("A round needs at least two players."))
    Game.objects.bulk_create(
        Game(tournament=tournament, round=round, table=table, one_id=one, other_id=other)
        for table, (one, other) in enumerate(pair(ranked, games), 1)
    )


def unpair_round(tournament: Tournament, round: int) -> None:
    """A round that another organiser has just taken back has no games, and stays so."""
    games = tournament.games.filter(round=round)
    if round > tournament.rounds:
        raise Refused(_("This tournament has no such round."))
    if round < tournament.current_round():
        raise Refused(_("Only the last round can be taken back."))
    if any(game.winner for game in games):
        raise Refused(_("This round has results. Clear them first."))
    games.delete()


def swap(tournament: Tournament, one: int, other: int) -> None:
    """In the current round. Either may be a player who has no game in it."""
    places = {one: other, other: one}
    if tournament.entrants.filter(pk__in=places).count() != 2:
        raise Refused(_("Choose two different players."))
    games = tournament.games.filter(
        Q(one__in=places) | Q(other__in=places), round=tournament.current_round()
    )
    for game in games:
        if game.winner:
            raise Refused(_("This round has results. Clear them first."))
        game.one_id = places.get(game.one_id, game.one_id)
        game.other_id = game.other_id and places.get(game.other_id, game.other_id)
        game.report = game.battle = None
        game.save()


def set_result(
    tournament: Tournament, game: int, between: str, confirm: bool, clear: bool, **result: Any
) -> None:
    """Only what is given changes, so two people entering one game lose nothing."""
    shown = _shown_game(tournament, game, between)
    if confirm:
        result = report_of(shown) or {}
    elif clear:
        result = {"named_winner": "", "report": None, **dict.fromkeys(POINT_FIELDS)}
    _update(shown, **result)


def report_result(tournament: Tournament, by: Player, game: int, **result: Any) -> None:
    _update(_own_game(tournament, by, game), report=result)


def start_battle(tournament: Tournament, starter: Player, pk: int) -> None:
    """A player who has no phone is played from the starter's."""
    if (game := _own_game(tournament, starter, pk)).battle:
        return
    number, entrants = game.round if tournament.list_per_round else 1, [game.one, game.other]
    lists = [HandedList.objects.filter(entrant=each, round=number).first() for each in entrants]
    if not tournament.revealed or None in lists:
        raise Refused(_("A battle needs both lists, revealed by the organiser."))
    one, other = (frozen.thaw(x.document, x.problems).then for x in filter(None, lists))
    ours, theirs = ((each and each.player) or starter for each in entrants)
    battle = battles.start(ours, new_token(), one)
    battles.join(battle, theirs, new_token(), other)
    _update(game, battle=battle)


def _shown_game(tournament: Tournament, pk: int, between: str) -> Game:
    """The page names who it showed in the game, in case they have been swapped since."""
    game = tournament.games.exclude(other=None).filter(pk=pk).first()
    if game is None or between not in ("", f"{game.one_id}-{game.other_id}"):
        raise Refused(_("That game is no longer in the pairings."))
    return game


def _own_game(tournament: Tournament, player: Player, pk: int) -> Game:
    games = tournament.games.filter(Q(one__player=player) | Q(other__player=player), pk=pk)
    if game := games.exclude(other=None).first():
        return game
    raise Refused(_("That game is no longer in the pairings."))


def _update(game: Game, **fields: Any) -> None:
    Game.objects.filter(pk=game.pk).update(**fields)
