import logging
import re
from collections.abc import Callable
from contextlib import ExitStack

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from armybuilder.site import press, turnstiles, views
from armybuilder.site.throttle import Throttled, throttle
from rules import limits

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


def bounded_bodies(get_response: Handler) -> Handler:
    """Refuses a request that is too large before anything parses it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not (str(length).isdecimal() and int(length) > limits.REQUEST_BYTES):
            return get_response(request)
        while request.read(1 << 16):  # a browser reads no answer until it has sent everything
            pass
        return views.too_large(request)

    return middleware


class Queueing:
    """Takes each POST through its view's turnstile, and answers 503 if that is stuck."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with ExitStack() as vars(request)["places"]:
            return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        turnstile = getattr(view, "turnstile", turnstiles.WRITES)
        try:
            if request.method == "POST":
                vars(request)["places"].enter_context(turnstile.place())
        except turnstiles.Stuck as stuck:
            return views.busy(request, on_a_lock=stuck.on_a_lock)
        return None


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
