"""A league in spreadsheets."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from armybuilder.exchange.views.downloads import table_file
from armybuilder.leagues import access
from armybuilder.leagues.rows import Fortunes, Row, Seat
from armybuilder.leagues.season import Season
from armybuilder.tournaments.tables import points_headings
from rules.league.records import Record
from rules.text import rounded

Rows = Iterator[list[str]]


def _record_headings() -> list[str]:
    return [pgettext("count", "Games"), _("Wins"), _("Draws"), _("Losses")]


def _record(record: Record) -> list[str]:
    return list(map(str, (record.games, record.wins, record.draws, record.losses)))


def _standings(season: Season) -> Rows:
    figures = [pgettext("league", "Points"), _("Scenario points"), _("Rating")]
    yield [
        _("Place"),
        _("Player"),
        *_record_headings(),
        _("Of the wins, byes"),
        *figures,
        _("Note"),
    ]
    for place in season.places:
        line = place.line
        own = [str(line.byes), str(line.points), rounded(line.scenario), str(place.rating or "")]
        note = "" if place.person.is_member else _("not matched to a member yet")
        yield [str(line.place), place.person.name, *_record(line.record), *own, note]


def _games(season: Season) -> Rows:
    sides = _("Player"), _("Opponent")
    factions = [f"{side}: {_('Faction').lower()}" for side in sides]
    where = [_("Date"), _("Tournament"), pgettext("tournament", "Round")]
    yield [*where, *sides, _("Winner"), *points_headings(), *factions, _("Mission"), _("Note")]
    for row in season.rows:
        seats = row.one, row.other
        when = [row.day.isoformat(), str(row.stage or ""), str(row.round or "")]
        who = [*(str(seat or "") for seat in seats), _winner(row)]
        yield [
            *when,
            *who,
            *row.result.texts,
            *map(_faction, seats),
            str(row.mission or ""),
            row.remark,
        ]


def _winner(row: Row) -> str:
    if row.other is None:
        return str(row.one)
    return _("A draw") if row.result.winner == "draw" else str(row.winner or "")


def _faction(seat: Seat | None) -> str:
    return str(seat.fielded.faction) if seat and seat.fielded else ""


def _fortunes(title: str, fortunes: Fortunes) -> Rows:
    yield [title, *_record_headings(), _("Won, %")]
    for name, record in fortunes.items():
        yield [str(name), *_record(record), rounded(record.share * 100)]


SPREADSHEETS = {  # with the columns that hold players' text
    "standings": (_standings, {1}),
    "games": (_games, {1, 3, 4, 5, 10, 11}),
    "factions": (lambda season: _fortunes(_("Faction"), season.factions), {0}),
    "units": (lambda season: _fortunes(_("Unit"), season.units), {0}),
}


@require_safe
def spreadsheet(request: HttpRequest, token: str, what: str, extension: str) -> HttpResponse:
    league = access.by_link(request, token)
    if what not in SPREADSHEETS:
        raise Http404
    rows, names = SPREADSHEETS[what]
    return table_file(list(rows(Season(league))), f"{league} {what}", extension, text_columns=names)
