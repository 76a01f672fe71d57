"""How much room the site takes, and how much is left."""

import shutil
from pathlib import Path

from django.db import connection

RESERVE = 256 << 20  # bytes that a backup leaves free, or the database's size if that is more


def database_size() -> int:
    query = "SELECT pg_database_size(current_database())"
    if connection.vendor == "sqlite":
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    with connection.cursor() as cursor:
        cursor.execute(query)
        return int(cursor.fetchone()[0])


def free_and_total(folder: Path) -> tuple[int, int]:
    """Of the disk that holds the folder, or would."""
    usage = shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists()))
    return usage.free, usage.total


def has_room_for_a_copy(folder: Path) -> bool:
    size, (free, _total) = database_size(), free_and_total(folder)
    return free >= size + max(size, RESERVE)
