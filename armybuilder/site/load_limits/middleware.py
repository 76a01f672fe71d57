from contextlib import ExitStack

from django.http import HttpRequest, HttpResponse

from armybuilder.site import views
from armybuilder.site.http import Handler
from armybuilder.site.load_limits.queues import Stuck, View, queue_for
from armybuilder.site.load_limits.throttle import Throttled, throttle
from rules import limits


class _QueuedRequest(HttpRequest):
    places: ExitStack


class LoadLimits:
    """Answers 413 to what is too large, 429 to what is too often, and 503 if a queue is stuck."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: _QueuedRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if str(length).isdecimal() and int(length) > limits.REQUEST_BYTES:
            while request.read(1 << 16):  # a browser reads no answer until it has sent everything
                pass
            return views.too_large(request)
        try:
            if request.method == "POST":
                throttle(request, "write")
        except Throttled as error:
            return views.too_many(request, seconds=error.seconds)
        with ExitStack() as request.places:
            return self.get_response(request)

    def process_view(self, request: _QueuedRequest, view: View, *_: object) -> HttpResponse | None:
        try:
            if request.method == "POST":
                request.places.enter_context(queue_for(view).place())
        except Stuck:
            return views.busy(request)
        return None
