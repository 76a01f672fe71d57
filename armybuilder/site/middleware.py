import logging
import re
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from armybuilder.site import press, views
from armybuilder.site.throttle import Throttled, throttle

Handler = Callable[[HttpRequest], HttpResponse]
_PUBLIC = re.compile(r"/($|catalogue/|odds/|rules/|missions/)")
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


class Throttling(MiddlewareMixin):
    """Counts every write, and answers 429 for any throttle that is passed."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if request.method == "POST":
                throttle(request, "write")
        except Throttled as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Throttled):
            return views.too_many(request, seconds=error.seconds)
        return None


class DatabaseErrors(MiddlewareMixin):
    """Answers 503 with the cause when the database is busy, full or away."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError):
            logger.error("The database refused a request: %s", error)
            return views.database_trouble(request, error)
        return None


class PressErrors(MiddlewareMixin):
    """Answers 503 with the cause when a PDF cannot be made now."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, press.Unfinished):
            logger.error("A PDF was not finished: %r", error.__cause__)
            return views.pdf_unfinished(request)
        return views.pdf_busy(request) if isinstance(error, press.Busy) else None
