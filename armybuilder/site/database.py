"""What a database's error means, by its code: its words are in the server's language."""

import sqlite3
from enum import Enum, auto
from typing import Any

from django.conf import settings
from django.db import connection as own_connection
from django.db.backends.base.base import BaseDatabaseWrapper


class Trouble(Enum):
    FULL = auto()
    BUSY = auto()
    DAMAGED = auto()  # a SQLite file


_BY_SQLSTATE = {
    "53100": Trouble.FULL,  # disk_full
    "55P03": Trouble.BUSY,  # lock_not_available
    "40P01": Trouble.BUSY,  # deadlock_detected
    "40001": Trouble.BUSY,  # serialization_failure
    "57014": Trouble.BUSY,  # query_canceled, by a statement_timeout
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_BUSY: Trouble.BUSY,
    sqlite3.SQLITE_LOCKED: Trouble.BUSY,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
}


def trouble(error: BaseException) -> Trouble | None:
    """Of Django's error, or of the driver's own."""
    cause = error.__cause__ or error
    if not isinstance(cause, sqlite3.Error):
        return _BY_SQLSTATE.get(getattr(cause, "sqlstate", ""))
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF  # the rest is detail
    if code == sqlite3.SQLITE_READONLY and getattr(own_connection, "was_full", False):
        return Trouble.FULL
    return _BY_SQLITE_CODE.get(code)


def limit_lock_wait(connection: BaseDatabaseWrapper, **_signal: Any) -> None:
    """By a statement, since pgbouncer refuses it as a start-up option."""
    if connection.vendor != "postgresql":
        return
    is_operators = "lock_timeout" in connection.settings_dict["OPTIONS"].get("options", "")
    wait = "DEFAULT" if is_operators else f"'{settings.LOCK_WAIT:d}s'"
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = {wait}")
