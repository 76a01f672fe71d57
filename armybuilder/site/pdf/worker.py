"""Typesets in a worker process, so that no PDF can stall the site or keep its memory."""

import atexit
import hashlib
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.cache import caches

from rules.printing import typesetter

PLACES = 4  # in the queue, with the job in hand; fewer than the server's threads
WAIT_SECONDS, WORK_SECONDS = 30, 90
WORKER_BYTES = 1_000_000  # of jobs, about 400 cards, after which the worker is replaced
CACHED_BYTES = 400_000
LARGE = 150  # cards
_large_jobs = threading.Semaphore(2)


class Busy(Exception):
    pass


class Unfinished(Exception):
    """The job ran out of time, or the worker died."""


@contextmanager
def room_for(cards: int) -> Iterator[None]:
    """A large job takes seconds even to word, and large ones must not fill the queue."""
    if cards <= LARGE:
        yield
        return
    if not _large_jobs.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        _large_jobs.release()


class Worker:
    def __init__(self) -> None:
        self.places = threading.Semaphore(PLACES)
        self.turn = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self.done_bytes = 0

    def typeset(self, *arguments: object) -> typesetter.Result:
        """As `typesetter.typeset`, with the latest results kept by their content."""
        key = hashlib.sha256(repr(arguments).encode()).hexdigest()
        result: typesetter.Result | None = caches["printed"].get(key)
        if result:
            return result
        self._queue()
        try:
            # A second tap waits behind the first, and finds its result.
            result = caches["printed"].get(key) or self._work(pickle.dumps(arguments))
            if sum(map(len, result[0])) <= CACHED_BYTES:
                caches["printed"].set(key, result)
            return result
        finally:
            self.turn.release()
            self.places.release()

    def stop(self) -> None:
        if self.process:
            with suppress(OSError), self.process:  # closes its pipes and waits
                self.process.kill()
        self.process, self.done_bytes = None, 0

    def _queue(self) -> None:
        if not self.places.acquire(blocking=False):
            raise Busy
        if not self.turn.acquire(timeout=WAIT_SECONDS):
            self.places.release()
            raise Busy

    def _work(self, job: bytes) -> typesetter.Result:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            command = [sys.executable, "-P", typesetter.__file__]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process = self.process
        assert process.stdin
        assert process.stdout
        deadline = threading.Timer(WORK_SECONDS, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            process.stdin.write(job)
            process.stdin.flush()
            result: typesetter.Result = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise Unfinished from error
        finally:
            deadline.cancel()
        self.done_bytes += len(job)
        if self.done_bytes > WORKER_BYTES:
            self.stop()
        return result


_worker = Worker()
atexit.register(_worker.stop)
typeset = _worker.typeset
