"""Where a finished battle can be logged."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from armybuilder.battles.models import Battle
from armybuilder.leagues.access import joined_by
from armybuilder.leagues.models import EveningGame, League, Member
from armybuilder.leagues.roll import Roll
from armybuilder.players.models import Player
from armybuilder.tournaments.claims import result_of
from armybuilder.tournaments.competition.access import undeleted
from armybuilder.tournaments.models import Game
from armybuilder.tournaments.results import Result


@dataclass(frozen=True, kw_only=True)
class Offer:
    league: League
    battle: Battle
    members: list[Member]  # by the battle's sides
    result: Result
    game: EveningGame | None  # if it has been logged
    as_logged: Result  # the same result, by that game's sides
    is_due: bool  # this player has yet to tell the league what the battle says


def offers(player: Player, battle: Battle) -> list[Offer]:
    """In each league of its edition that was running then, and has both its players."""
    players = [side.player for side in battle.sides.select_related("player") if side.player]
    is_between_two = len(set(players)) == 2 and player in players
    if not (battle.scores and is_between_two) or Game.objects.filter(battle=battle).exists():
        return []
    day, slack = timezone.localdate(battle.updated_at), timedelta(days=1)  # for the phone's zone
    leagues = undeleted(League).filter(edition=battle.edition).exclude(organisers=None)
    leagues = leagues.exclude(starts_on__gt=day + slack).exclude(ends_on__lt=day - slack)
    for each in players:
        leagues = leagues.filter(pk__in=joined_by(each))
    return list(filter(None, (_offer(league, battle, player, players) for league in leagues)))


def offer_in(league: League, player: Player, pk: UUID) -> Offer | None:
    battle = Battle.objects.filter(pk=pk).first()
    return next((x for x in offers(player, battle) if x.league == league), None) if battle else None


def _offer(league: League, battle: Battle, player: Player, players: list[Player]) -> Offer | None:
    roll, result = Roll(league), result_of(battle)
    if not any(result.points):  # nobody kept count
        result = Result(result.winner)
    members = [member for each in players for member in roll.held_by(each)[:1]]
    if len({roll.head[each.pk] for each in members}) != 2:
        return None
    game, as_logged, is_due = league.shown_games.filter(battle=battle).first(), result, True
    if game:
        as_logged = result if roll.head[game.one_id] == roll.head[members[0].pk] else result.turned
        own = game.reports.get(roll.side_of(player, (game.one_id, game.other_id)))
        is_due = not game.ruled and (own or game.result).key != as_logged.key
    return Offer(
        league=league,
        battle=battle,
        members=members,
        result=result,
        game=game,
        as_logged=as_logged,
        is_due=is_due,
    )
