"""A game's result: what an organiser records, and what its players report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.battles import writer as battles
from armybuilder.formats import frozen
from armybuilder.formats.missions import missions
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.tournaments.claims import claims_of
from armybuilder.tournaments.competition.boundary import Done, Stale, check_in_charge
from armybuilder.tournaments.competition.meetings import fingerprint
from armybuilder.tournaments.competition.points import Shown
from armybuilder.tournaments.models import Entrant, Game, Tournament
from armybuilder.tournaments.results import BATTLE, POINT_FIELDS, Claim, Result, is_news
from armybuilder.tournaments.rows import seen_of
from armybuilder.tournaments.writer import byes
from armybuilder.tournaments.writer.lookups import entrant_in
from rules.evaluation import Evaluation

NOBODY = "nobody"  # wins a forfeit when neither came


def state_of_game(tournament: Tournament, game: int, **_fields: object) -> str:
    rows = list(tournament.games.filter(pk=game))
    claims = claims_of(rows).get(game, ())
    return fingerprint(
        [(x.pk, _between(x), x.winner, seen_of(x.result, x.forfeit, claims)) for x in rows]
    )


def set_result(
    tournament: Tournament,
    game: int,
    shown: Shown,
    follows_own: bool,
    confirm: str | None,
    clear: str | None,
    forfeit: str,
    leaver: int | None,
    named_winner: str | None,
    points: Mapping[str, int | None],
) -> Done | None:
    """Points decide, unless a winner is named with them or after them.

    `leaver` is whose dropping out made the page offer a forfeit. If nobody wins it, both had.
    """
    row = _shown_game(tournament, game, shown.between)
    claims, before = claims_of([row]).get(row.pk, ()), row.result
    if leaver:
        gone = (row.one, row.other) if forfeit == NOBODY else (entrant_in(tournament, leaver),)
        if not all(each and each.dropped for each in gone):
            raise _stale(row)
    if clear is not None:
        if not follows_own:
            _check_seen(row, shown, claims)
        return _clear(row, claims, clear)
    if forfeit:
        after = Result("" if forfeit == NOBODY else forfeit)
    elif confirm is not None:
        after = _confirmed(row, claims, confirm)
    elif points or (shown.points and shown.winner is not None):
        after = _with_points(before, points, named_winner)
    else:
        after = before if named_winner is None else _with_winner(before, claims, named_winner)
    if after.key == before.key and (row.forfeit or not forfeit):
        return None  # somebody has said the same already
    if not follows_own:
        _check_seen(row, shown, claims, points)
    is_played_knowingly = follows_own and after.by_points
    if row.forfeit and not (forfeit or is_played_knowingly):
        raise Refused(_("This game is a forfeit. If it was played, clear the result first."))
    return _record(row, after, forfeit=bool(forfeit))


def _record(game: Game, result: Result, *, forfeit: bool) -> Done | None:
    """Whether its players came bears on their byes."""
    _update(game, forfeit=forfeit, **result.fields)
    current, done = game.tournament.current_round(), None
    for entrant in filter(None, (game.one, game.other)):
        done = byes.revive(entrant, current, game.round) or done
        if forfeit:
            done = byes.lapse(entrant, current) or done
    return done


def _confirmed(game: Game, claims: Sequence[Claim], key: str) -> Result:
    """`key` names a report. Without one, it is the only report there."""
    waiting = [claim.result for claim in claims if is_news(claim.result, game.result)]
    if ":" in key:
        found = [each for each in (game.result, *waiting) if each.key == key]
        if not found:
            raise _stale(game)
        return found[0]
    if len(waiting) > 1:
        raise Refused(_("The reports disagree. Choose one, or enter the points."))
    return waiting[0] if waiting else game.result


def _with_points(
    before: Result, points: Mapping[str, int | None], named_winner: str | None
) -> Result:
    after = Result.of({**before.fields, **points})
    if named_winner is not None:
        return replace(after, named_winner=named_winner)
    is_by_points = after.is_decisive or (before.is_decisive and after.by_points)
    return replace(after, named_winner="") if is_by_points else after


def _with_winner(before: Result, claims: Sequence[Claim], winner: str) -> Result:
    """It brings along the points that were reported for that winner, if they are not in dispute."""
    reported = [x.result for x in claims if x.result.winner == winner and x.result.has_points]
    if len(reported) == 1 and not before.has_points:
        before = reported[0]
    return replace(before, named_winner=winner)


def _clear(game: Game, claims: Sequence[Claim], what: str) -> Done | None:
    """Its "result", which brings its reports back; its "reports"; or else both."""
    before = game.result
    if what == "reports" and any(BATTLE in claim.sources for claim in claims):
        _update(game, battle=None)
    if what != "result":
        _update(game, report=None, other_report=None)
    if what == "reports" or not (game.is_settled or before.has_points):
        return None
    _record(game, Result(), forfeit=False)
    undo = {"do": "result", "game": game.pk, "between": _between(game), "was-winner": ""}
    if game.forfeit:
        undo["forfeit"] = before.winner or NOBODY
    else:
        undo |= dict(zip(POINT_FIELDS, before.texts, strict=True))
        undo |= {f"was-{name}": "" for name in POINT_FIELDS} | {"named_winner": before.named_winner}
    return Done(_("Cleared: %s") % game, undo)


def _check_seen(
    game: Game, shown: Shown, claims: Sequence[Claim], typed: Mapping[str, Any] | None = None
) -> None:
    """A form that does not say which winner it showed answers only for the figures it changes."""
    result = game.result
    stored = dict(zip(POINT_FIELDS, result.texts, strict=True))
    differing = {name for name, text in shown.points if text != stored[name]}
    if shown.winner is None:
        differing &= {*(typed or ())}
    is_winner_new = shown.winner not in (None, result.winner)
    is_seen = shown.seen in ("", seen_of(result, game.forfeit, claims))
    if differing or is_winner_new or not is_seen:
        raise _stale(game)


def _stale(game: Game) -> Stale:
    return Stale(str(game))


def report_result(
    tournament: Tournament,
    by: Player,
    game: int,
    entrant: int | None,
    shown: Shown,
    named_winner: str | None,
    points: Mapping[str, int | None],
) -> Done | None:
    row, side = _own_game(tournament, by, game, entrant, shown.between)
    said = Result.of({"named_winner": named_winner, **points})
    if not said.winner:
        raise Refused(_("Name the winner, or give both players' points."))
    if row.forfeit or not is_news(said, row.result):
        if not row.forfeit and row.result.includes(said):
            return None
        raise Refused(_("The organiser has recorded this game. If that is wrong, tell them."))
    _update(row, **row.reports_with(side, said))
    # Its round may be over, and the game off the player's page.
    return Done(_("Sent to the organiser: %s") % row) if row.is_settled else None


def start_battle(tournament: Tournament, starter: Player, pk: int) -> None:
    """A player who has no phone is played from the starter's."""
    game, _side = _own_game(tournament, starter, pk)
    if game.battle:
        return
    if game.is_settled:
        raise Refused(_("The organiser has recorded this game. If that is wrong, tell them."))
    assert game.other
    one, other = (_fielded(tournament, each, game.round) for each in (game.one, game.other))
    ours, theirs = game.one.player or starter, game.other.player or starter
    battle = battles.start_between(starter, [(ours, one), (theirs, other)])
    plan = tournament.plans.filter(round=game.round).first()
    if plan and (mission := missions().get(plan.mission)):
        battles.begin_mission(battle, [mission.slug, *map(str, mission.markers[:1])])
    _update(game, battle=battle)


def _fielded(tournament: Tournament, entrant: Entrant, round: int) -> Evaluation:
    """Under the player's name, which is what the battle calls a side."""
    handed = entrant.lists.filter(round=tournament.list_for(round)).first()
    if not tournament.revealed or handed is None:
        raise Refused(_("A battle needs both lists, revealed by the organiser."))
    result = frozen.thaw(handed.document, handed.problems).then
    return replace(result, army=replace(result.army, name=entrant.name))


def _between(game: Game) -> str:
    return f"{game.one_id}-{game.other_id}"


def _shown_game(tournament: Tournament, pk: int, between: str) -> Game:
    """The page names who it showed in the game, in case they have been swapped since."""
    game = tournament.games.exclude(other=None).filter(pk=pk).first()
    if game is None or between not in ("", _between(game)):
        raise Refused(_("That game is no longer in the pairings."))
    return game


def _own_game(
    tournament: Tournament, player: Player, pk: int, entrant: int | None = None, between: str = ""
) -> tuple[Game, str]:
    """With the player's side in it. `entrant` says which, should they hold both."""
    check_in_charge(tournament)
    game = _shown_game(tournament, pk, between)
    for side, each in (("a", game.one), ("b", game.other)):
        if each and each.player_id == player.pk and entrant in (None, each.pk):
            return game, side
    raise Refused(_("That game is no longer in the pairings."))


def _update(game: Game, **fields: Any) -> None:
    Game.objects.filter(pk=game.pk).update(**fields)
