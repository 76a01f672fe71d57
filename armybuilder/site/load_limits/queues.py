"""Limits on requests that may be held up, so that some threads are always left for reading."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from django.http import HttpResponseBase

View = Callable[..., HttpResponseBase]


class Stuck(Exception):
    pass


class RequestQueue:
    """Lets a few requests in at once. The others wait, but only while the queue moves."""

    def __init__(self, places: int, patience: float) -> None:
        self.places, self.patience = places, patience  # in seconds
        self._free = threading.Semaphore(places)
        self._moved_at = monotonic()

    @contextmanager
    def place(self) -> Iterator[None]:
        while not self._free.acquire(timeout=self._patience_left()):
            if not self._patience_left():
                raise Stuck
        self._moved_at = monotonic()
        try:
            yield
        finally:
            self._moved_at = monotonic()
            self._free.release()

    def _patience_left(self) -> float:
        return max(self._moved_at + self.patience - monotonic(), 0)


WRITES, UPLOADS = RequestQueue(4, patience=3), RequestQueue(2, patience=5)
_upload_views: set[View] = set()


def reads_uploads(view: View) -> View:
    """A file takes time and memory to read, so such a view queues apart. Put this outermost."""
    _upload_views.add(view)
    return view


def queue_for(view: View) -> RequestQueue:
    return UPLOADS if view in _upload_views else WRITES
