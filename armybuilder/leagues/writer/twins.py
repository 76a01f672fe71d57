"""A game that is logged when its two players have one that day already."""

from typing import Any

from django.utils.translation import gettext as _

from armybuilder.leagues.models import EveningGame, League
from armybuilder.leagues.reading import evening_row
from armybuilder.leagues.roll import Roll
from armybuilder.leagues.writer import results
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.tournaments.competition.boundary import Done
from armybuilder.tournaments.results import Result

ANOTHER = "another"  # an answer, in place of the key of the game that it is
MOST_OFFERED = 3


class WhichGame(Refused):
    """The page asks it, with a button for each answer."""

    def __init__(self, roll: Roll, twins: list[EveningGame]) -> None:
        rows = [evening_row(roll, each) for each in twins[:MOST_OFFERED]]
        super().__init__(_("%s is logged for that day already. Is this the same game?") % rows[0])
        self.twins = [
            (
                row.pk,
                row.outcome if row.result.winner else "; ".join(x.outcome for x in row.reports),
            )
            for row in rows
        ]


def same_as(
    league: League, roll: Roll, by: Player, game: EveningGame, said: Result, answer: str
) -> EveningGame | None:
    """Both players often log one game. It asks, unless this plainly confirms the first report."""
    found = results.of_that_day(league, roll, game)
    found = found.filter(battle=None) if game.battle_id else found  # two battles are two games
    twins = sorted(found, key=lambda each: (bool(each.winner), -each.pk))
    if answer == ANOTHER or not twins:
        return None
    for twin in twins:
        if answer == str(twin.pk) or (not answer and _confirms(roll, by, twin, game, said)):
            return twin
    raise WhichGame(roll, twins)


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
    voice, said = results.voice_in(league, by, twin), _as_for(roll, twin, game, said)
    also, is_whole = _details(roll, by, twin, game, voice)
    news = _news(twin, voice, said)
    if news and voice == results.ORGANISER:  # points that they have not seen still wait
        also |= results.as_reports(
            {x: own for x, own in twin.reports.items() if _says_more(own, news)}
        )
    texts = [_("It is the game that was logged already.")]
    texts += [] if is_whole else [_("Not all of its mission and lists were changed: see its page.")]
    if not (news or also):
        return Done(" ".join(texts))
    done = results.hear(league, twin, voice, news, also)
    return Done(" ".join([*texts, done.text]), done.undo)


def _covers(one: Result, other: Result) -> bool:
    both = results.agreed(one, other)
    return both is not None and both.key == other.key


def _says_more(one: Result, other: Result) -> bool:
    return _covers(one, other) and one.key != other.key


def _news(twin: EveningGame, voice: str, said: Result) -> Result | None:
    """Whoever logs a game without its points does not mean to take them away."""
    own = twin.reports.get(voice)
    if own and _covers(own, said):
        return None
    if _covers(twin.result, said):
        return twin.result if own else None
    return said


def _details(
    roll: Roll, by: Player, twin: EveningGame, game: EveningGame, voice: str
) -> tuple[dict[str, Any], bool]:
    """The fields to change, and whether that is all that was given. No army is ever replaced."""
    own_side, is_whole = roll.side_of(by, (twin.one_id, twin.other_id)), True
    may_fill = voice == results.ORGANISER or game.battle_id or not twin.winner
    fields: dict[str, Any] = {"battle_id": game.battle_id} if game.battle_id else {}
    if game.mission not in ("", twin.mission):
        is_whole = bool(may_fill and not twin.mission)
        fields |= {"mission": game.mission} if is_whole else {}
    for side, source in zip("ab", "ba" if _is_turned(roll, twin, game) else "ab", strict=True):
        given, stored = getattr(game, f"list_{source}"), getattr(twin, f"list_{side}")
        if not given or given == stored:
            continue
        knows_better = side == own_side or game.battle_id
        if (knows_better and not (stored or {}).get("units")) or (may_fill and not stored):
            fields[f"list_{side}"] = given
            fields[f"author_{side}_id"] = getattr(game, f"author_{source}_id")
        else:
            is_whole = False
    return fields, is_whole
