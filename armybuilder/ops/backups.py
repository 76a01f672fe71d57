"""A backup is a SQLite database, whichever database the site runs on.

So an old one is brought up to date by the same migrations as a live site.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.catalogue.loading import load_bundled
from armybuilder.ops.upgrade import copy_sqlite, dated_path, pending_migrations, upgrade
from armybuilder.players.models import DeviceLink, JoinedBrowser, Player
from armybuilder.site.database import Trouble, trouble

BATCH = 200  # rows, which may be photos
TABLES = {"django_migrations", "rosters_roster", "players_player"}  # any release has these


class BackupError(Exception):
    pass


def back_up(target: Path) -> None:
    """The file appears only once it is whole, and has passed the check that `restore` makes."""
    with tempfile.TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as folder:
        draft = Path(folder, "backup")
        if connection.vendor == "sqlite":
            copy_sqlite(draft)
        else:
            draft.touch(mode=0o600)
            with _opened(draft) as alias, transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                _copy_rows(DEFAULT_DB_ALIAS, alias)
        if not _is_a_backup(draft):
            # Lazy, for an operator who reads of it later, in their own language.
            raise BackupError(gettext_lazy("The copy is damaged, and so the database may be too."))
        draft.replace(target)


def restore(source: Path, *, replace: bool) -> Path | None:
    """All or nothing. Returns where the data that it replaced is kept."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(shutil.copyfile(source, Path(folder, "backup")))
        if not _is_a_backup(copy):
            message = _("This is not a backup, or it is damaged. Nothing was changed.")
            raise BackupError(f"{source}: {message}")
        with _opened(copy) as alias:
            kept = _make_way(replace=replace)
            with transaction.atomic():
                _copy_rows(alias, DEFAULT_DB_ALIAS)
                # Like sessions, these may have been ended since the backup.
                DeviceLink.objects.all().delete()
                JoinedBrowser.objects.filter(player__guest_key=None).delete()
                load_bundled()
    return kept


def _make_way(*, replace: bool) -> Path | None:
    """Leaves a database that rows can be loaded into. Returns where what it held is kept."""
    kept = dated_path("before-restore")
    if connection.vendor == "sqlite" and not sqlite_file().exists():
        _move_sqlite_file(kept)  # its log may remain, and be held by a server that still runs
    is_damaged = connection.vendor == "sqlite" and _is_damaged(sqlite_file())
    if not is_damaged:
        upgrade()
        if not Player.objects.exists():
            return None
    if not replace:
        raise BackupError(_("This site has data. Add --replace to restore over it."))
    if is_damaged:
        _move_sqlite_file(kept)
        upgrade()
    else:
        back_up(kept)
    return kept


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _move_sqlite_file(target: Path) -> None:
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{sqlite_file()}{suffix}")).exists():
            part.rename(f"{target}{suffix}")


def _is_damaged(file: Path) -> bool:
    """A file that is only busy, or out of reach, raises its error."""
    with closing(sqlite3.connect(file)) as database:
        try:
            is_intact = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return not is_intact or bool(database.execute("PRAGMA foreign_key_check").fetchall())
        except sqlite3.DatabaseError as error:
            if trouble(error) is Trouble.DAMAGED:
                return True
            raise


def _is_a_backup(file: Path) -> bool:
    if _is_damaged(file):
        return False
    with closing(sqlite3.connect(file)) as database:
        return {name for (name,) in database.execute("SELECT name FROM sqlite_master")} >= TABLES


def head_count(file: Path) -> tuple[int, int]:
    """Its players and armies, by which an operator tells a good backup from an emptied site's."""
    with closing(sqlite3.connect(file)) as database:
        [(players,)] = database.execute("SELECT count(*) FROM players_player")
        [(armies,)] = database.execute(
            "SELECT count(*) FROM rosters_roster WHERE deleted_at IS NULL"
        )
    return players, armies


@contextmanager
def _opened(file: Path) -> Iterator[str]:
    """Connects to the file and migrates it to this version. Gives the connection's alias."""
    alias = str(file)
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    connections[alias] = DatabaseWrapper({**connection.settings_dict, **own}, alias)
    try:
        if pending_migrations(alias):
            call_command("migrate", database=alias, verbosity=0, skip_checks=True)
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def _models() -> list[type[Model]]:
    """Ours, and the groups that may give a player a permission."""
    configs = [c for c in apps.get_app_configs() if c.name.startswith("armybuilder.")]
    models = [model for c in configs for model in c.get_models(include_auto_created=True)]
    return [*models, Group, Group.permissions.through]


def _rows(model: type[Model], source: str, target: str) -> Iterator[Model]:
    """Each database numbers its permissions itself, so a grant is matched by their names."""
    rows = model._base_manager.using(source).order_by("pk").iterator(BATCH)
    if model not in (Player.user_permissions.through, Group.permissions.through):
        return rows
    known = {each.natural_key(): each for each in Permission.objects.using(target)}

    def renumbered(grant: Any) -> Any:
        if permission := known.get(grant.permission.natural_key()):
            grant.permission_id = permission.pk
            return grant
        return None  # of a model that is gone

    return filter(None, map(renumbered, rows))


def _copy_rows(source: str, target: str) -> None:
    destination, models = connections[target], _models()
    tables = [model._meta.db_table for model in models] + ["django_session"]
    with transaction.atomic(using=target), destination.cursor() as cursor:
        for statement in destination.ops.sql_flush(no_style(), tables, allow_cascade=True):
            cursor.execute(statement)
        for model in models:
            rows = _rows(model, source, target)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in destination.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
