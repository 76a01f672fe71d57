"""Backs up and tidies while the site is in use, so that it needs no scheduled job."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from armybuilder import terminal
from armybuilder.ops import daily_backups, housekeeping
from rules.cells import Label

FIRST_PAUSE, PAUSE = 3, 30  # seconds
HOUR = 60 * 60


@dataclass
class Chore:
    work: Callable[[], object]
    rest: int  # seconds
    failed: Label
    due_at: float = 0

    def run_if_due(self) -> None:
        # By the wall clock, which goes on while a laptop sleeps.
        if time.time() < self.due_at:
            return
        try:
            self.work()
            self.due_at = time.time() + self.rest
        except Exception as error:  # or the thread would end, and every later backup with it
            with translation.override(terminal.language()):
                why = daily_backups.explained(error)
                logging.getLogger(__name__).warning("%s %s", str(self.failed), why)
            self.due_at = time.time() + HOUR
        finally:
            connection.close()


def with_chores(application: Callable[..., Any]) -> Callable[..., Any]:
    """The WSGI application. Chores begin with its first request, which is after any fork."""
    begun, in_use = threading.Lock(), threading.Event()

    def wrapper(environ: dict[str, Any], start_response: Any) -> Any:
        if environ.get("PATH_INFO") != "/healthz":
            in_use.set()
        if begun.acquire(blocking=False):
            threading.Thread(target=_work, args=[in_use], name="chores", daemon=True).start()
        return application(environ, start_response)

    return wrapper


def _work(in_use: threading.Event) -> None:
    chores = [
        Chore(daily_backups.back_up_if_due, 0, _("The backup was not made.")),
        Chore(housekeeping.tidy, 6 * HOUR, _("Tidying is put off.")),
    ]
    while in_use.wait():
        in_use.clear()
        time.sleep(FIRST_PAUSE)  # for the request to end
        for chore in chores:
            chore.run_if_due()
        time.sleep(PAUSE)
