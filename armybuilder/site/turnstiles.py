"""Limits on requests that may be held up, so that some threads are always left for reading."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from time import monotonic
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

View = Callable[..., HttpResponseBase]
LOCKED_AFTER = 1  # seconds; a query that takes longer is waiting for a lock


class Stuck(Exception):
    def __init__(self, *, on_a_lock: bool) -> None:
        self.on_a_lock = on_a_lock


class Turnstile:
    """Lets a few requests in at once. The others wait, but only while the queue moves."""

    def __init__(self, places: int, patience: float) -> None:
        self.places, self.patience = places, patience
        self._free = threading.Semaphore(places)
        self._moved_at = monotonic()
        self._queries: dict[int, float] = {}  # when each thread's began

    @contextmanager
    def place(self) -> Iterator[None]:
        pause = 0.0
        while not self._free.acquire(timeout=pause):
            self._give_up_if_stuck()
            pause = 0.25
        self._moved_at = monotonic()
        try:
            with connection.execute_wrapper(self._timed):
                yield
        finally:
            self._moved_at = monotonic()
            self._free.release()

    def _give_up_if_stuck(self) -> None:
        now = monotonic()
        on_a_lock = now - min(self._queries.copy().values(), default=now) > LOCKED_AFTER
        if now - self._moved_at > (LOCKED_AFTER if on_a_lock else self.patience):
            raise Stuck(on_a_lock=on_a_lock)

    def _timed(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        self._queries[threading.get_ident()] = monotonic()
        try:
            return execute(*arguments)
        finally:
            self._queries.pop(threading.get_ident(), None)


WRITES, UPLOADS = Turnstile(4, patience=30), Turnstile(2, patience=5)


def reads_uploads(view: View) -> View:
    """A file takes time and memory to read, so such a view queues apart from edits."""

    @wraps(view)
    def reading(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return view(request, *args, **kwargs)

    vars(reading)["turnstile"] = UPLOADS
    return reading
