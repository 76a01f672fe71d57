"""An evening game's result. It counts when both its players say the same, or an organiser does."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.leagues.models import EveningGame, League
from armybuilder.leagues.reading import evening_row
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.rows import claims_in, state_of
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.tournaments.competition.access import organises
from armybuilder.tournaments.competition.boundary import Done, Stale, check_in_charge, update
from armybuilder.tournaments.competition.points import Shown
from armybuilder.tournaments.results import POINT_FIELDS, Result
from rules import limits

ORGANISER = "organiser"  # a voice, beside the sides "a" and "b"
NOT_PLAYED = Result()
UNDO_LASTS = timedelta(minutes=10)  # for a player, who could otherwise take back an old defeat
_OPPOSITE = {"a": "b", "b": "a"}
_UNREPORTED = {"report": None, "other_report": None}


def game_in(league: League, pk: int, *, even_removed: bool = False) -> EveningGame:
    game = league.games.filter(pk=pk, one__removed_at=None, other__removed_at=None).first()
    if game is None or (game.removed_at and not even_removed):
        raise Refused(_("That game is no longer in the league."))
    return game


def voice_in(league: League, by: Player, game: EveningGame) -> str:
    check_in_charge(league)
    if organises(league, by):
        return ORGANISER
    if side := Roll(league).side_of(by, (game.one_id, game.other_id)):
        return side
    raise Refused(_("Only its players and the organisers can change a game."))


def check_room(league: League) -> None:
    if league.games.filter(removed_at=None).count() >= limits.LEAGUE_GAMES:
        raise Refused(_("A league holds at most %d evening games.") % limits.LEAGUE_GAMES)


def of_that_day(league: League, roll: Roll, game: EveningGame) -> QuerySet[EveningGame]:
    """The other games between its two players."""
    ones, others = roll.keys(game.one_id), roll.keys(game.other_id)
    between = Q(one__in=ones, other__in=others) | Q(one__in=others, other__in=ones)
    return league.games.filter(between, played_on=game.played_on, removed_at=None).exclude(
        pk=game.pk
    )


def state_of_game(league: League, game: int, **_fields: object) -> str:
    found = league.games.filter(pk=game).first()
    return state_of(found) if found else ""


def answer(
    league: League,
    by: Player,
    game: int,
    shown: Shown,
    follows_own: bool,
    confirm: str,
    unplayed: bool,
    named_winner: str | None,
    points: Mapping[str, int | None],
) -> Done | None:
    """A result, a report to `confirm` by its key, or word that the game was `unplayed`."""
    row = game_in(league, game)
    voice = voice_in(league, by, row)
    if confirm:
        said = _named(league, row, confirm)
    else:
        said = NOT_PLAYED if unplayed else result_of(named_winner, points)
    if has_said(row, voice, said):
        return None
    if not follows_own and shown.seen not in ("", state_of(row)):
        raise _stale(league, row)
    return hear(league, row, voice, said)


def result_of(named_winner: str | None, points: Mapping[str, int | None]) -> Result:
    """An empty box beside the opponent's figure is 0, as the table counts it."""
    given = dict(points)
    for pair in (POINT_FIELDS[0::2], POINT_FIELDS[1::2]):
        if any(given.get(name) is not None for name in pair):
            given |= {name: given.get(name) or 0 for name in pair}
    said = Result.of({"named_winner": named_winner, **given})
    if not said.winner:
        raise Refused(_("Name the winner, or give both players' points."))
    return said


def _named(league: League, game: EveningGame, key: str) -> Result:
    recorded = [game.result] if game.winner else []
    for each in (*recorded, *(claim.result for claim in claims_in(game))):
        if each.key == key:
            return each
    raise _stale(league, game)


def _stale(league: League, game: EveningGame) -> Stale:
    return Stale(str(evening_row(Roll(league), game)))


def has_said(game: EveningGame, voice: str, said: Result) -> bool:
    """Whether saying it would change nothing."""
    if own := game.reports.get(voice):
        return own.key == said.key
    return bool(game.winner) and not game.reports and game.result.key == said.key


def hear(
    league: League,
    game: EveningGame,
    voice: str,
    said: Result | None,
    also: Mapping[str, Any] | None = None,
) -> Done:
    """`also` are more fields to set. Undo restores them too, and removes a game that was new."""
    fields: dict[str, Any] = {}
    if said:
        fields = _ruling(said) if voice == ORGANISER else _report(game, voice, said)
    fields |= also or {}
    previous = {
        "fields": {name: getattr(game, name) for name in fields if name != "removed_at"},
        "is_removed": not (game.winner or game.reports),
        "voice": voice,
        "at": timezone.now().isoformat(),
    }
    update(game, previous=previous, **fields)
    undo = {"do": "take-back", "game": game.pk, "seen": state_of(game)}
    return Done(_in_words(league, game), undo)


def _recording(said: Result) -> dict[str, Any]:
    """A removed game keeps what it had, for Undo."""
    return said.fields | _UNREPORTED if said.winner else {"removed_at": timezone.now()}


def _ruling(said: Result) -> dict[str, Any]:
    return _recording(said) | {"ruled": True}


def _report(game: EveningGame, side: str, said: Result) -> dict[str, Any]:
    theirs, stands = game.reports.get(_OPPOSITE[side]), game.result
    is_unopposed = theirs is None or theirs.key == said.key
    if said.key == stands.key and is_unopposed:  # it takes back its own report, or its own game
        return _recording(said)
    if theirs is None or game.ruled:
        return game.reports_with(side, said)
    if theirs.key == said.key:
        return _recording(said)
    both = agreed(said, theirs)
    if both is None or stands.key in (said.key, theirs.key, both.key):
        return game.reports_with(side, said)
    # What both say counts. Points that only one of them gave still wait.
    reports = {side: said, _OPPOSITE[side]: theirs}
    return _recording(both) | as_reports(
        {x: own for x, own in reports.items() if own.key != both.key}
    )


def as_reports(by_side: Mapping[str, Result]) -> dict[str, Any]:
    """As a game's fields."""
    reports = (each.fields | {"side": side} for side, each in by_side.items())
    return dict(zip(_UNREPORTED, reports, strict=False))


def agreed(one: Result, other: Result) -> Result | None:
    """What both say, unless either contradicts the other."""
    pairs = list(zip(one.points, other.points, strict=True))
    if one.winner != other.winner or any(None not in (x, y) and x != y for x, y in pairs):
        return None
    return Result(one.winner, tuple(x if x == y else None for x, y in pairs))


def _in_words(league: League, game: EveningGame) -> str:
    row = evening_row(Roll(league), game)
    if game.removed_at:
        return _("Removed: %s") % row
    counted = _("Counted: %(game)s. %(outcome)s.") % {"game": row, "outcome": row.outcome}
    if not row.claims:
        return counted if row.counts else row.remark
    if game.winner and all(each.result.winner == game.winner for each in row.claims):
        return f"{counted} " + _("The reported points wait to be confirmed.")
    if len(row.claims) > 1:
        return _("The reports disagree.") + " " + _("An organiser can settle it.")
    if game.ruled:
        return _("Sent to the organiser: %s") % row
    [claim] = row.claims
    opponent = row.other if "a" in claim.sources else row.one
    words = {"outcome": row.outcome_of(claim.result.winner), "name": opponent}
    return _("%(outcome)s. It waits for %(name)s or an organiser to confirm it.") % words


def take_back(league: League, by: Player, game: int, seen: str) -> Done | None:
    """The last word on a game, by whoever said it. An organiser can also restore a removed one."""
    row = game_in(league, game, even_removed=True)
    voice, previous = voice_in(league, by, row), row.previous
    if previous is None or seen != state_of(row):
        raise _stale(league, row)
    is_recent = timezone.now() - datetime.fromisoformat(previous["at"]) < UNDO_LASTS
    if voice != ORGANISER and not (voice == previous["voice"] and is_recent):
        raise Refused(_("It is too late for Undo. Correct the game on its page."))
    if row.removed_at:
        check_room(league)
        if league.games.filter(battle=row.battle_id, removed_at=None).exclude(battle=None).exists():
            raise Refused(_("This battle has been logged again since."))
    if previous["is_removed"]:  # it stays as it is, so that it can be restored
        restoring = previous | {"fields": {}, "is_removed": False}
        update(row, removed_at=timezone.now(), previous=restoring)
        return None
    has_twin = row.removed_at and of_that_day(league, Roll(league), row).exists()
    update(row, removed_at=None, previous=None, **previous["fields"])
    return Done(_("These two have another game that day.")) if has_twin else None
