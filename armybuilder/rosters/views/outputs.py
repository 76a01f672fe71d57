"""An army on paper or in a file, for its owner (by `pk`) or a visitor (by `token`)."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import conditional_page, require_safe

from armybuilder.catalogue import photos
from armybuilder.formats import documents, roster_json, typed_list
from armybuilder.formats.bundled import bundle
from armybuilder.rosters.access import ReadableArmy, open_army
from armybuilder.site.http import download
from armybuilder.site.load_limits.throttle import throttle
from armybuilder.site.pdf import printing, worker
from rules.evaluation import Evaluation
from rules.printing import pdf
from rules.printing.sheet import Job
from rules.problems import Problem


@require_safe
def print_army(request: HttpRequest, output: printing.Output, **key: Any) -> HttpResponse:
    opened = open_army(request, **key)
    update = opened.update_offered(request) if output == "page" else None
    offer = {"update": update, "roster": opened.roster}
    return printing.respond(request, job_of(opened, output), opened.path, output, offer)


def job_of(opened: ReadableArmy, output: printing.Output) -> Job:
    found = opened.photo_links() if output == "page" else opened.embedded_photos("card")
    job = Job.of_army(_marked(opened), opened.share_url)
    return replace(job, photos=found, is_older=bundle().is_superseded)


def _marked(opened: ReadableArmy) -> Evaluation:
    """Paper and text say among the problems that a list was imported."""
    if not opened.is_imported:
        return opened.result
    mark = Problem("marked", opened.import_note, severity="warning")
    return replace(opened.result, problems=(*opened.result.problems, mark))


@require_safe
@conditional_page
def photo(request: HttpRequest, photo: str, size: str, **key: Any) -> HttpResponse:
    """A browser must ask each time, since the link may have been revoked."""
    opened = open_army(request, **key)
    response = photos.respond(opened.owner_id, photo, size, photos.refs_in(opened.result.army))
    response.headers["Cache-Control"] = "private, no-cache"
    return response


@require_safe
def unfurl_picture(request: HttpRequest, token: str) -> HttpResponse:
    opened = open_army(request, token=token)
    if not pdf.available():
        raise Http404
    throttle(request, "pdf")
    with translation.override(opened.language):
        result = open_army(request, token=token).result  # worded in that language
        picture = pdf.render_unfurl(result, opened.embedded_photos("small"), worker.typeset)
    return HttpResponse(picture, "image/png")


@require_safe
def roster_file(request: HttpRequest, **key: Any) -> HttpResponse:
    opened = open_army(request, **key)
    own = None if opened.is_imported else opened.frozen
    document = own.document if own else roster_json.write(opened.result)
    title = opened.result.army.title
    return download(documents.dump_json(document), "application/json", title, "json")


@require_safe
def roster_text(request: HttpRequest, **key: Any) -> HttpResponse:
    text = typed_list.write(_marked(open_army(request, **key)))
    return HttpResponse(text, "text/plain; charset=utf-8")
