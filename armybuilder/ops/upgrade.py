"""Brings a database up to this version of the program, safely."""

import pkgutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.catalogue.stamp import bundle_is_loaded
from armybuilder.site.database import limit_lock_wait

_ADVISORY_LOCK = 0x42524F4E


class TooNew(Exception):
    pass


def upgrade() -> None:
    """Migrating also loads the bundled cards."""
    # Even the look is under the lock: SQLite does not wait while another process turns on WAL.
    with _upgrade_lock():
        if not pending_migrations() and bundle_is_loaded():
            return
        safeguard()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def safeguard() -> None:
    """Copies a SQLite database that is about to be migrated."""
    on_sqlite = connections[DEFAULT_DB_ALIAS].vendor == "sqlite"
    if pending_migrations() and on_sqlite and _applied(DEFAULT_DB_ALIAS):
        copy_sqlite(dated_path("before-upgrade"))


def pending_migrations(alias: str = DEFAULT_DB_ALIAS) -> set[tuple[str, str]]:
    """By file name, which is much quicker than loading them. Refuses a newer database."""
    configs = list(apps.get_app_configs())
    known = {
        (config.label, module.name)
        for config in configs
        for module in pkgutil.iter_modules([str(Path(config.path, "migrations"))])
    }
    theirs = {config.label for config in configs if not config.name.startswith("armybuilder.")}
    applied = _applied(alias)
    if any(label not in theirs for label, _name in applied - known):
        raise TooNew(_("This data was written by a newer version. Update the builder to open it."))
    return known - applied


def _applied(alias: str) -> set[tuple[str, str]]:
    return set(MigrationRecorder(connections[alias]).applied_migrations())


def dated_path(purpose: str) -> Path:
    return Path(settings.DATA_DIR, f"{purpose}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")


def copy_sqlite(target: Path) -> None:
    """A consistent snapshot, even while others write."""
    connection = connections[DEFAULT_DB_ALIAS]
    connection.ensure_connection()
    target.touch(mode=0o600)
    with closing(sqlite3.connect(target)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one self-contained file


@contextmanager
def _upgrade_lock() -> Iterator[None]:
    """Of processes that start together, one migrates and the others wait."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(Path(settings.DATA_DIR, "upgrade.lock"), timeout=600)) as lock:
            lock.execute("PRAGMA journal_mode=OFF")  # a journal would need room on the disk
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = '10min'")
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
            limit_lock_wait(connection)
