"""What the forms that log and confirm games need, on whichever page they are."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest

from armybuilder.formats.missions import missions
from armybuilder.leagues.models import League
from armybuilder.leagues.rows import Row
from armybuilder.leagues.season import Season
from armybuilder.players.models import Player
from armybuilder.rosters.access import own_rosters
from armybuilder.tournaments.competition import armies
from armybuilder.tournaments.competition.live_page import Failure
from armybuilder.tournaments.competition.meetings import Report
from armybuilder.tournaments.competition.points import PointsForm, figures_of
from armybuilder.tournaments.results import Result


class Waiting(NamedTuple):
    """A game with reports, as one visitor sees it."""

    row: Row
    reports: list[tuple[Report, bool]]  # each with whether they can confirm it
    may_keep: bool  # its recorded result, against a correction
    has_twin: bool


class Pair(NamedTuple):
    """The two sides of a game that has yet to be logged."""

    one: str
    other: str
    list_a: str
    list_b: str
    pk: str = "new"


def side_in(season: Season, player: Player | None, row: Row) -> str:
    return season.roll.side_of(player, (seat.person.key for seat in row.seats))


def waiting_for(season: Season, player: Player | None, rows: Iterable[Row]) -> list[Waiting]:
    is_organiser, found = player is not None and player.pk in season.organisers, []
    for row in sorted(rows, key=lambda row: row.pk):  # a new one must not move the others
        side = side_in(season, player, row) if season.organisers else ""
        reports = [(x, is_organiser or bool(side and side not in x.sources)) for x in row.reports]
        is_kept = any(x.result.key == row.result.key for x in row.claims)
        may_keep = bool(row.result.winner and (is_organiser or side)) and not is_kept
        found.append(Waiting(row, reports, may_keep, season.has_twin(row)))
    return found


def choices(request: HttpRequest, league: League) -> dict[str, Any]:
    """For `leagues/parts/details.html`."""
    rosters = own_rosters(request).touched().filter(edition=league.edition)
    return {
        "missions": [x for x in missions().values() if x.edition in (None, league.edition)],
        "factions": list(armies.factions_for(league)),
        "rosters": list(rosters[: armies.MOST_OFFERED]),
    }


def logging(request: HttpRequest, league: League, failure: Failure | None) -> dict[str, Any]:
    """For `leagues/parts/log.html`, with what a refusal left typed in it."""
    form = failure.form if failure and failure.do == "log" else None
    typed = form.typed_over(Result(), "") if isinstance(form, PointsForm) else None
    return choices(request, league) | {
        "logged": form.data if form else {},
        "figures": typed.figures if typed else figures_of(Result()),
    }
