"""Stops a server whose SQLite file was deleted or replaced, or it would save to the old one."""

import os
import sys
from collections.abc import Callable
from typing import Any

from django.db import connection

from armybuilder.ops.backups import sqlite_file
from armybuilder.terminal import gettext as _


def stopping_if_replaced(application: Callable[..., Any]) -> Callable[..., Any]:
    if connection.vendor != "sqlite":
        return application
    file = sqlite_file()
    opened = file.stat()

    def wrapper(environ: dict[str, Any], start_response: Any) -> Any:
        if not (file.exists() and os.path.samestat(file.stat(), opened)):
            message = _("%s was deleted or replaced. Start the builder again.") % file
            print(f"armybuilder: {message}", file=sys.stderr, flush=True)
            os._exit(1)  # from a request's thread; systemd starts it again
        return application(environ, start_response)

    return wrapper
