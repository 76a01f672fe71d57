"""A tournament's tables, for paper and for spreadsheets."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from armybuilder.tournaments.overview import Overview
from armybuilder.tournaments.rows import Table
from rules.printing.sheet import PaperTable
from rules.text import rounded


def standings_table(overview: Overview) -> Iterator[list[str]]:
    figures = [_("Wins"), _("Scenario points"), _("Army points"), _("Opponents' wins")]
    yield [_("Place"), _("Player"), *figures, _("Note")]
    for place in overview.places:
        own = (*place.standing.figures, place.standing.opponents_wins)
        meeting = place.tie_break if place.standing.parted_by == "meeting" else ""
        notes = (meeting, _("dropped out") if place.seat.dropped else "")
        note = "; ".join(filter(None, notes))
        yield [str(place.standing.place), place.seat.name, *map(rounded, own), note]


def points_headings() -> list[str]:
    sides, kinds = (_("Player"), _("Opponent")), (_("Scenario points"), _("Army points"))
    return [f"{side}: {kind.lower()}" for side in sides for kind in kinds]


def games_table(overview: Overview) -> Iterator[list[str]]:
    sides, points = (_("Player"), _("Opponent")), points_headings()
    yield [pgettext("tournament", "Round"), _("Table"), *sides, _("Winner"), *points, _("Note")]
    for x in overview.tables:
        yield [str(x.round), str(x.number), *_names(x), _winner(x), *x.result.texts, x.remark]


def paper_tables(overview: Overview) -> list[PaperTable]:
    """The current round's pairings, the standings, and a slip for each game still to be played."""
    tournament, plan = overview.tournament, overview.plan_of(overview.round)
    places = PaperTable(f"{tournament} · " + _("Standings"), list(standings_table(overview)))
    if not overview.round:
        return [places]
    title = f"{tournament} · " + pgettext("tournament", "Round") + f" {overview.round}"
    rows = [[_("Table"), _("Player"), _("Opponent"), _("Result")]]
    rows += [[str(x.number), *_names(x), _result(x)] for x in overview.current]
    head = [_("Player"), _("Scenario points"), _("Army points"), _("Winner")]
    slips = [
        PaperTable(
            f"{title} · " + _("Table") + f" {x.number}",
            [head, *([name, "", "", ""] for name in _names(x))],
            is_slip=True,
        )
        for x in overview.current
        if not x.is_settled
    ]
    heading = " · ".join(str(each) for each in (title, plan.mission, plan.note) if each)
    pairings = PaperTable(heading, rows)
    return [places, pairings] if overview.is_finished else [pairings, places, *slips]


def _names(table: Table) -> list[str]:
    return [table.one.name, table.other.name if table.other else _("Bye")]


def _winner(table: Table) -> str:
    return _("A draw") if table.result.winner == "draw" else str(table.winner or "")


def _result(table: Table) -> str:
    return ". ".join(filter(None, (table.outcome, table.score, table.remark)))
