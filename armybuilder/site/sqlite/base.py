"""Django's SQLite backend, which goes on reading when the disk is full."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    was_full = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db() and _lacks_room(conn_params["database"]):
            DatabaseWrapper.was_full = True
            address = f"{Path(conn_params['database']).resolve().as_uri()}?mode=ro&readonly_shm=1"
            conn_params = conn_params | {"database": address}
        if self.was_full:
            # One open connection would keep the whole process read-only once there is room.
            self.close_at = 0
        return super().get_new_connection(conn_params)


def _lacks_room(file: Path) -> bool:
    """Even a reader needs room for the index of the write-ahead log, unless told not to."""
    try:
        with closing(sqlite3.connect(file)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorname == "SQLITE_IOERR_SHMSIZE"
    return False
