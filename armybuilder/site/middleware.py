import logging
import re

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from armybuilder.site import views
from armybuilder.site.changes import Refused
from armybuilder.site.http import Handler
from armybuilder.site.load_limits.throttle import Throttled
from armybuilder.site.pdf import worker

_PUBLIC = re.compile(r"/($|catalogue/|odds/|rules/|missions/|help/)")
logger = logging.getLogger("django.request")


def private_pages(get_response: Handler) -> Handler:
    """Back shows neither a bare fragment nor an old total, and no link gets into a search."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        response.headers.setdefault("Cache-Control", "private, no-store")
        if not _PUBLIC.match(request.path):
            response.headers["X-Robots-Tag"] = "noindex"
        return response

    return middleware


class KnownFailures(MiddlewareMixin):
    """Names the cause when a view fails for one that we know, in place of a 500."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case Refused():
                return views.refused(request, error)
            case Throttled():
                return views.too_many(request, seconds=error.seconds)
            case OperationalError():
                logger.error("The database refused a request: %s", error)
                return views.database_trouble(request, error)
            case worker.Unfinished():
                logger.error("A PDF was not finished: %r", error.__cause__)
                return views.pdf_unfinished(request)
            case worker.Busy():
                return views.pdf_busy(request)
        return None
