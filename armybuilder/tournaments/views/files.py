"""A tournament on paper and in spreadsheets."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.exchange.views.downloads import table_file
from armybuilder.formats import frozen
from armybuilder.formats.bundled import bundle
from armybuilder.players.guests import current_player
from armybuilder.site.load_limits.throttle import throttle
from armybuilder.site.pdf import worker
from armybuilder.site.pdf.printing import pdf_of
from armybuilder.tournaments.models import HandedList, Tournament
from armybuilder.tournaments.reading import Overview, organises
from rules.editions import EDITIONS
from rules.printing import pdf
from rules.printing.sheet import Job, Options, PaperTable, Sheet, lay_out


@require_safe
def spreadsheet(request: HttpRequest, token: str, what: str, extension: str) -> HttpResponse:
    overview = Overview(get_object_or_404(Tournament, token=token))
    tables = {
        "standings": (overview.standings_table, {1}),
        "games": (overview.games_table, {2, 3, 4}),
    }
    if what not in tables:
        raise Http404
    rows, names = tables[what]
    return table_file(list(rows()), f"{overview.tournament} {what}", extension, text_columns=names)


@require_safe
def paper(request: HttpRequest, token: str) -> HttpResponse:
    """The current round's pairings and slips, then every list that the reader may see."""
    tournament = get_object_or_404(Tournament, token=token)
    if not pdf.available():
        return redirect(tournament)
    throttle(request, "pdf")
    overview = Overview(tournament)
    every = [each for entrant in overview.entrants for each in entrant.lists.all()]
    lists = every if organises(tournament, current_player(request)) else overview.revealed_lists
    cover = lay_out(
        Job(title=tournament.name, edition=EDITIONS[tournament.edition], lines=()), Options()
    )
    with worker.room_for(sum(len(each.document["entries"]) for each in lists)):
        sheets = (_sheet(tournament, each) for each in lists)
        return pdf_of(tournament.name, replace(cover, tables=_tables(overview)), *sheets)


def _sheet(tournament: Tournament, handed: HandedList) -> Sheet:
    result, name = frozen.thaw(handed.document, handed.problems).then, handed.entrant.name
    if tournament.list_per_round:
        name += ", " + _("Round") + f" {handed.round}"
    named = replace(result, army=replace(result.army, name=name))
    job = replace(Job.of_army(named), is_older=bundle().is_superseded)
    return lay_out(job, Options(list_only=True))


def _tables(overview: Overview) -> list[PaperTable]:
    title = f"{overview.tournament} · " + _("Round") + f" {overview.round}"
    games = [game for game, _report in overview.current]
    if not games:
        return [PaperTable(overview.tournament.name, list(overview.standings_table()))]
    rows = [[str(x.table), x.one.name, x.other.name if x.other else _("Bye")] for x in games]
    head = [_("Player"), _("Scenario points"), _("Army points"), _("Winner")]
    slips = [
        PaperTable(
            f"{title} · " + _("Table") + f" {x.table}",
            [head, [x.one.name, "", "", ""], [x.other.name, "", "", ""]],
            is_slip=True,
        )
        for x in games
        if x.other
    ]
    return [PaperTable(title, [[_("Table"), _("Player"), _("Opponent")], *rows]), *slips]
