"""A game that is logged when its two players have one that day already."""

from django.db.models import Q
from django.utils.translation import gettext as _

from armybuilder.leagues.models import EveningGame, League
from armybuilder.leagues.reading import evening_row
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.writer import results
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.tournaments.competition.boundary import Done, update
from armybuilder.tournaments.results import Result

ANOTHER = "another"  # an answer, in place of the key of the game that it is


class WhichGame(Refused):
    """The page asks it, with a button for each answer."""

    def __init__(self, roll: Roll, twin: EveningGame) -> None:
        row = evening_row(roll, twin)
        said = [row.outcome] if twin.winner else [each.outcome for each in row.reports]
        text = _("%(game)s is logged for that day already (%(outcome)s). Is this the same game?")
        super().__init__(text % {"game": row, "outcome": "; ".join(said)})
        self.twin = twin.pk


def same_as(
    league: League, roll: Roll, by: Player, game: EveningGame, said: Result, answer: str
) -> EveningGame | None:
    """Both players often log one game. It asks, unless this plainly confirms the first report."""
    twins = _twins(league, roll, game)
    if answer == ANOTHER or not twins:
        return None
    for twin in twins:
        if answer == str(twin.pk) or (not answer and _confirms(roll, by, twin, game, said)):
            return twin
    alike = (x for x in twins if _as_for(roll, x, game, said).winner in _winners(x))
    raise WhichGame(roll, next(alike, twins[0]))


def _twins(league: League, roll: Roll, game: EveningGame) -> list[EveningGame]:
    """The latest first. Two battles are two games."""
    ones, others = roll.keys(game.one_id), roll.keys(game.other_id)
    between = Q(one__in=ones, other__in=others) | Q(one__in=others, other__in=ones)
    found = league.games.filter(between, played_on=game.played_on, removed_at=None)
    return list((found.filter(battle=None) if game.battle_id else found).order_by("-pk"))


def _winners(game: EveningGame) -> set[str]:
    return {each.winner for each in (game.result, *game.reports.values())}


def _is_turned(roll: Roll, twin: EveningGame, game: EveningGame) -> bool:
    return roll.head[twin.one_id] != roll.head[game.one_id]


def _as_for(roll: Roll, twin: EveningGame, game: EveningGame, said: Result) -> Result:
    return said.turned if _is_turned(roll, twin, game) else said


def _confirms(roll: Roll, by: Player, twin: EveningGame, game: EveningGame, said: Result) -> bool:
    reports = twin.reports
    if (
        twin.winner
        or len(reports) != 1
        or roll.side_of(by, (twin.one_id, twin.other_id)) in reports
    ):
        return False
    [theirs] = reports.values()
    is_one_mission = len({twin.mission, game.mission} - {""}) < 2
    return is_one_mission and results.agreed(theirs, _as_for(roll, twin, game, said)) is not None


def fold_into(
    league: League, roll: Roll, by: Player, twin: EveningGame, game: EveningGame, said: Result
) -> Done:
    """`game`, which is not stored, fills in what its twin lacks, and becomes a report on it."""
    own_side = roll.side_of(by, (twin.one_id, twin.other_id))
    details = {
        "mission": twin.mission or game.mission,
        "battle_id": twin.battle_id or game.battle_id,
    }
    for side, source in zip("ab", "ba" if _is_turned(roll, twin, game) else "ab", strict=True):
        given, stored = getattr(game, f"list_{source}"), getattr(twin, f"list_{side}")
        if given and (
            not stored or ("units" in given and (side == own_side or "units" not in stored))
        ):
            details[f"list_{side}"] = given
            details[f"author_{side}_id"] = getattr(game, f"author_{source}_id")
    update(twin, **details)
    said, voice = _as_for(roll, twin, game, said), results.voice_in(league, by, twin)
    text = _("It is the game that was logged already.")
    if game.mission not in ("", twin.mission):
        text += " " + _("Its mission stays as it was.")
    # Whoever logs a game without its points does not mean to take them away.
    known = [twin.result, *(twin.reports.values() if voice == results.ORGANISER else ())]
    said = next(
        (x for x in known if (both := results.agreed(x, said)) and both.key == said.key), said
    )
    if results.has_said(twin, voice, said):
        return Done(text)
    done = results.hear(league, twin, voice, said)
    return Done(f"{text} {done.text}", done.undo)
