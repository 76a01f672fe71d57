"""A tournament on paper and in spreadsheets."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from armybuilder.exchange.views.downloads import table_file
from armybuilder.formats import frozen
from armybuilder.formats.bundled import bundle
from armybuilder.site.load_limits.throttle import throttle
from armybuilder.site.pdf import worker
from armybuilder.site.pdf.printing import pdf_of
from armybuilder.tournaments import access, tables
from armybuilder.tournaments.models import HandedList, Tournament
from armybuilder.tournaments.overview import Overview
from armybuilder.tournaments.rows import Listed
from rules.editions import EDITIONS
from rules.printing import pdf
from rules.printing.sheet import Job, Options, PaperTable, Sheet, lay_out
from rules.problems import Problem
from rules.statlist import Statlist
from rules.text import number

SPREADSHEETS = {  # with the columns that hold players' text
    "standings": (tables.standings_table, {1}),
    "games": (tables.games_table, {2, 3, 4}),
}


@require_safe
def spreadsheet(request: HttpRequest, token: str, what: str, extension: str) -> HttpResponse:
    tournament = access.by_link(request, token)
    if what not in SPREADSHEETS:
        raise Http404
    rows, names = SPREADSHEETS[what]
    table = list(rows(Overview(tournament)))
    return table_file(table, f"{tournament} {what}", extension, text_columns=names)


@require_safe
def paper(request: HttpRequest, token: str) -> HttpResponse:
    """Pairings, standings, slips and the revealed lists. It is the same for everyone."""
    tournament = access.by_link(request, token)
    overview = Overview(tournament)
    last = tournament.list_for(overview.round) if tournament.revealed else 0
    shown = _lists(tournament).filter(round__lte=last)
    return _pdf(request, tournament, tournament.name, tables.paper_tables(overview), shown)


@require_safe
def all_lists(request: HttpRequest, pk: UUID) -> HttpResponse:
    tournament = access.organised(request, pk)
    title = _("%s: all lists, hidden ones too") % tournament
    lists = _lists(tournament).filter(round__in=tournament.list_rounds)
    rows = [[_("Player"), _("Army"), _("Total")]]
    for handed in lists.defer("document"):
        listed = Listed.of(handed)
        rows.append([_owner(tournament, handed), listed.title, number(listed.total)])
    return _pdf(request, tournament, title, [PaperTable(title, rows)], lists)


def _lists(tournament: Tournament) -> QuerySet[HandedList]:
    lists = HandedList.objects.filter(entrant__in=tournament.present).defer("previous")
    return lists.select_related("entrant").order_by("entrant", "round")


def _pdf(
    request: HttpRequest,
    tournament: Tournament,
    title: str,
    first: Sequence[PaperTable],
    lists: QuerySet[HandedList],
) -> HttpResponse:
    if not pdf.available():
        return redirect(tournament)
    throttle(request, "pdf")
    cover = lay_out(Job(title=title, edition=EDITIONS[tournament.edition], lines=()), Options())
    with worker.room_for(sum(len(each.document["entries"]) for each in lists)):
        sheets = (_sheet(tournament, each) for each in lists)
        return pdf_of(title, replace(cover, tables=first), *sheets)


def _owner(tournament: Tournament, handed: HandedList) -> str:
    which = (
        [pgettext("tournament", "Round") + f" {handed.round}"] if tournament.list_per_round else []
    )
    return ", ".join([handed.entrant.name, *which])


def _sheet(tournament: Tournament, handed: HandedList) -> Sheet:
    """With the tournament's own marks among its problems: errors, until they are accepted."""
    result = frozen.thaw(handed.document, handed.problems).then
    is_waiting = bool(handed.flagged or handed.left_out) and not handed.accepted
    texts = [*Listed.of(handed).marks, *([_("Accepted by the organiser")] * handed.accepted)]
    marks = (Problem("marked", x, severity="error" if is_waiting else "warning") for x in texts)
    named = replace(result.army, name=_owner(tournament, handed))
    result = replace(result, army=named, problems=(*result.problems, *marks))

    def is_older(card: Statlist) -> bool:
        """Also a bundled card that the tournament's pack replaces."""
        is_marked = card.pack is None and not {card.name.ru, card.name.en}.isdisjoint(handed.older)
        return is_marked or bundle().is_superseded(card)

    job = replace(Job.of_army(result), is_older=is_older)
    return lay_out(job, Options(list_only=True))
