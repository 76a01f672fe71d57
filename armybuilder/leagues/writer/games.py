"""Logging an evening game, by hand or from a battle."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from armybuilder.battles.reading import armies_of, state_of
from armybuilder.leagues import battles, fielded, quotas
from armybuilder.leagues.models import EveningGame, League
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.writer import results, twins
from armybuilder.leagues.writer.members import member_in
from armybuilder.leagues.writer.results import ORGANISER
from armybuilder.players.models import Player
from armybuilder.players.quotas import Full
from armybuilder.site.changes import Refused
from armybuilder.tournaments.competition.boundary import Done, Stale, update
from armybuilder.tournaments.results import Result
from armybuilder.tournaments.verdicts import Terms
from rules import limits
from rules.battle.ids import SIDES
from rules.battle.stored import StoredState

FIRST_DAY = date(2000, 1, 1)


class Brought(NamedTuple):
    """What a side fielded, and whose army that was."""

    stored: dict[str, Any] | None
    author: int | None = None


def log(
    league: League,
    by: Player,
    one: int | None,
    other: int,
    named_winner: str | None,
    points: Mapping[str, int | None],
    played_on: date | None,
    mission: str,
    list_a: Brought | None,
    list_b: Brought | None,
    twin: str,
) -> Done | None:
    """`one` is the player's own member, unless they organise. `twin` answers `WhichGame`."""
    own = Roll(league).held_by(by)
    if one is None and not own:
        raise Refused(_("This browser has no entry here. Ask the organiser for your link."))
    game = EveningGame(
        league=league,
        one=member_in(league, one) if one else own[0],
        other=member_in(league, other),
        played_on=played_on or timezone.localdate(),
        mission=mission,
        **_lists(list_a, list_b),
    )
    return _log(league, by, game, results.result_of(named_winner, points), twin)


def log_battle(
    league: League, by: Player, battle: UUID, seen: str, zone: int | None, twin: str
) -> Done | None:
    """Once. After that it is this player's report on the same game.

    The phone is `zone` minutes behind UTC.
    """
    if (offer := battles.offer_in(league, by, battle)) is None:
        raise Refused(_("That battle is not a finished one between two members."))
    if seen not in ("", offer.result.key):
        raise Stale(str(offer.battle))
    if offer.game:
        voice = results.voice_in(league, by, offer.game)
        is_said = results.has_said(offer.game, voice, offer.as_logged)
        return None if is_said else results.hear(league, offer.game, voice, offer.as_logged)
    sides, terms = list(offer.battle.sides.all()), Terms.of(league)
    armies = armies_of(sides)
    brought = (
        Brought(fielded.of_army(terms, armies[x].army), row.player_id)
        for x, row in zip(SIDES, sides, strict=True)
    )
    game = EveningGame(
        league=league,
        one=offer.members[0],
        other=offer.members[1],
        played_on=timezone.localdate(offer.battle.updated_at - timedelta(minutes=zone or 0)),
        logged_at=offer.battle.updated_at,
        mission=StoredState(state_of(offer.battle)).mission,
        battle=offer.battle,
        **_lists(*brought),
    )
    return _log(league, by, game, offer.result, twin)


def _lists(*sides: Brought | None) -> dict[str, Any]:
    """As a game's fields. A side that is None is left as it is."""
    fields: dict[str, Any] = {}
    for side, brought in zip("ab", sides, strict=True):
        if brought:
            fields |= {f"list_{side}": brought.stored, f"author_{side}_id": brought.author}
    return fields


def _log(league: League, by: Player, game: EveningGame, said: Result, answer: str) -> Done:
    roll, voice = Roll(league), results.voice_in(league, by, game)
    if roll.head[game.one_id] == roll.head[game.other_id]:
        raise Refused(_("Choose two different players."))
    _check_day(league, game.played_on)
    if twin := twins.same_as(league, roll, by, game, said, answer):
        done = twins.fold_into(league, roll, by, twin, game, said)
    else:
        _check_room(league, roll, game, voice)
        game.save()
        done = results.hear(league, game, voice, said)
    _admit_lists(league, game)
    return done


def _check_day(league: League, day: date) -> None:
    """It is tomorrow somewhere."""
    if not FIRST_DAY <= day <= timezone.localdate() + timedelta(days=1):
        raise Refused(_("Enter a date that has come, from the year 2000 on."))
    if league.starts_on and day < league.starts_on:
        raise Refused(
            _("The season begins on %s. Check the game's date.") % date_format(league.starts_on)
        )
    if league.ends_on and day > league.ends_on:
        raise Refused(
            _("The season ended on %s. Check the game's date.") % date_format(league.ends_on)
        )


def _check_room(league: League, roll: Roll, game: EveningGame, voice: str) -> None:
    games = league.shown_games
    results.check_room(league)
    if voice != ORGANISER:
        keys = roll.keys(game.one_id if voice == "a" else game.other_id)
        own = games.filter(Q(one__in=keys, report__side="a") | Q(other__in=keys, report__side="b"))
        if sum(not each.winner for each in own) >= limits.UNCONFIRMED:
            message = _(
                "%d of your games wait to be confirmed, which is the limit. "
                "Ask your opponents or the organiser."
            )
            raise Refused(message % limits.UNCONFIRMED)
    # The removed get as much room again, so logging and removing in turn stores no more.
    surplus = league.games.exclude(removed_at=None).order_by("-removed_at")[limits.LEAGUE_GAMES :]
    league.games.filter(pk__in=list(surplus.values_list("pk", flat=True))).delete()


def _admit_lists(league: League, game: EveningGame) -> None:
    """They take the founder's room."""
    founder = league.organisers.filter(is_founder=True).first()
    if founder and any(each and each.get("units") for each in game.lists):
        try:
            quotas.LEAGUES.admit_growth(founder.player)
        except Full as error:
            message = _(
                "The organiser's leagues take over %d MB, which is the limit. "
                "Log the game without lists."
            )
            raise Full(message % (limits.CEILING_BYTES >> 20)) from error


def amend(
    league: League,
    by: Player,
    game: int,
    list_a: Brought | None,
    list_b: Brought | None,
    was: Mapping[str, str],
    **details: Any,
) -> Done | None:
    """Its date, mission and lists. `was` is what the page showed of those that are changed."""
    row = results.game_in(league, game)
    voice = results.voice_in(league, by, row)
    details = {name: value for name, value in details.items() if value != getattr(row, name)}
    if any(was[name] != str(getattr(row, name)) for name in details.keys() & was.keys()):
        raise Stale(str(row))
    theirs, author = {"a": (list_b, row.author_b_id), "b": (list_a, row.author_a_id)}.get(
        voice, (None, None)
    )
    if ((details or theirs) and not may_amend(row, voice)) or (
        theirs and author not in (None, by.pk)
    ):
        raise Refused(_("Now only an organiser can change that. You can still give your own list."))
    if "played_on" in details:
        _check_day(league, details["played_on"])
    update(row, previous=None, **details, **_lists(list_a, list_b))
    _admit_lists(league, row)
    return Done(_("Saved."))


def may_amend(game: EveningGame, voice: str) -> bool:
    """A player may until anyone else has answered."""
    return voice == ORGANISER or (not game.winner and game.reports.keys() == {voice})
