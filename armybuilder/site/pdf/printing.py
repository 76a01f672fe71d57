"""The print page, its PDF and its preview, for any print job."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, Literal
from urllib.parse import urlencode

from django import urls
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import URLPattern
from django.utils.translation import gettext as _

from armybuilder.site.http import download, render_part, set_lasting_cookie
from armybuilder.site.load_limits.throttle import throttle
from armybuilder.site.pdf import choosing, worker
from rules.printing import pdf
from rules.printing.sheet import Job, Options, Sheet, lay_out
from rules.printing.summary import list_rows

Output = Literal["page", "pdf", "preview"]
OUTPUTS: dict[str, Output] = {"print/": "page", "print.pdf": "pdf", "print/preview/": "preview"}
COOKIE = "armybuilder_print"
SWITCHES = [field.name for field in fields(Options) if field.type is bool]
PREVIEW_CARDS, PREVIEW_PPI = 18, 60


def routes(view: Callable[..., HttpResponse], name: str, below: str = "") -> list[URLPattern]:
    return [
        urls.path(below + route, view, {"output": output}, name=f"{name}-{output}")
        for route, output in OUTPUTS.items()
    ]


def respond(
    request: HttpRequest,
    job: Job,
    path: str,
    output: Output,
    extra: Mapping[str, Any] | None = None,
    *,
    carried: Mapping[str, str] | None = None,
) -> HttpResponse:
    """`path` is the page of whatever is printed; the print routes are below it.

    `extra` joins the print page's context. `carried` is the query of `path`, if that says what
    is printed: every link and form keeps it.
    """
    if output != "page":
        throttle(request, "pdf")
    with worker.room_for(len(job.lines)):
        return _respond(request, job, path, output, extra or {}, carried or {})


def _respond(
    request: HttpRequest,
    job: Job,
    path: str,
    output: Output,
    extra: Mapping[str, Any],
    carried: Mapping[str, str],
) -> HttpResponse:
    boxes = choosing.boxes_for(job.lines)
    options = _options(request, boxes, path)
    sheet, chosen = lay_out(job, options), _query(options, boxes)
    query = f"{urlencode(carried)}&{chosen}" if carried else chosen
    if output == "preview":
        return _preview(request, sheet)
    if output == "pdf":
        if pdf.available() and not sheet.is_empty:
            return pdf_of(job.title, sheet)
        if sheet.is_empty:
            messages.warning(request, _("Choose at least one card to print."))
        return redirect(f"{path}print/?{query}")
    context = {
        "job": job,
        "sheet": sheet,
        "options": options,
        "path": path,
        "query": query,
        "carried": carried,
        "back_url": f"{path}?{urlencode(carried)}" if carried else path,
        "boxes": [(box, box.is_ticked(options.skip)) for box in boxes],
        "result": job.result,
        "rows": list_rows(job.result) if job.result else (),
        "has_pdf": pdf.available(),
        **extra,
    }
    response = render_part(request, "print.html", "sheet", context)
    if request.GET:
        # A cookie, since a visitor has no row. The longest choice is well within its 4 KB.
        value = f"{chosen}&{urlencode({'for': _fingerprint(path)})}"
        set_lasting_cookie(response, COOKIE, value)
    return response


def together(request: HttpRequest, jobs: Sequence[Job], title: str, path: str) -> HttpResponse:
    """One PDF, with the options last used. Where there is no PDF, the print page below `path`."""
    if not pdf.available():
        return redirect(f"{path}print/")
    throttle(request, "pdf")
    options = replace(_options(request, (), path), blanks=False)
    with worker.room_for(sum(len(job.lines) for job in jobs)):
        return pdf_of(title, *(lay_out(job, options) for job in jobs))


def pdf_of(title: str, *sheets: Sheet) -> HttpResponse:
    content = pdf.render_pdf(*sheets, typeset=worker.typeset)
    return download(content, "application/pdf", title, "pdf", inline=True)


def _fingerprint(path: str) -> str:
    return path[-24:]


def _options(request: HttpRequest, boxes: Sequence[choosing.Box], path: str) -> Options:
    """From the address; failing that, as last time. Which cards is kept for one list only."""
    stated = any(name in request.GET for name in ("paper", "skip", "out", *SWITCHES))
    data = request.GET if stated else QueryDict(request.COOKIES.get(COOKIE, ""))
    is_for_this = stated or data.get("for") == _fingerprint(path)
    return Options(
        paper="letter" if data.get("paper") == "letter" else "a4",
        skip=choosing.skipped(data, boxes) if is_for_this else frozenset(),
        **{name: data.get(name) == "1" for name in SWITCHES},
    )


def _query(options: Options, boxes: Sequence[choosing.Box]) -> str:
    chosen = {name: "1" for name in SWITCHES if getattr(options, name)}
    skip = {"out": choosing.as_out(options.skip, boxes)} if options.skip else {}
    return urlencode({"paper": options.paper, **chosen, **skip})


def _preview(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """The real PDF's first pages, as pictures."""
    short = replace(sheet, cards=sheet.cards[:PREVIEW_CARDS])
    can_show = pdf.available() and not sheet.is_empty
    pages = pdf.render_pages(short, PREVIEW_PPI, worker.typeset) if can_show else []
    context = {
        "pages": [base64.b64encode(page).decode() for page in pages[:6]],
        "partial": len(pages) > 6 or len(sheet.cards) > PREVIEW_CARDS,
    }
    return render(request, "parts/pdf_pages.html", context)
