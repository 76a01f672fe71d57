"""`armybuilder backup`, `backups` and `restore`."""

import errno
import sqlite3
from argparse import Namespace
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from armybuilder.cli import Failure
from armybuilder.ops import backups, daily_backups
from armybuilder.ops.upgrade import pending_migrations


def run(options: Namespace) -> int:
    if options.command == "backups":
        print(_listing())
        return 0
    file = _latest() if options.file is None else Path(options.file)
    try:
        if options.command == "backup":
            _back_up(file)
        else:
            _restore(file, replace=options.replace)
    except backups.BackupError as error:
        raise Failure(str(error)) from error
    except OSError as error:
        is_data_disk = options.command == "restore" and error.errno == errno.ENOSPC
        raise Failure(f"{settings.DATA_DIR if is_data_disk else file}: {error.strerror}") from error
    return 0


def _automatic() -> list[Path]:
    if files := list(daily_backups.stored().values()):
        return files
    raise Failure(_("There is no automatic backup in %s") % settings.BACKUP_DIR)


def _listing() -> str:
    return "\n".join(map(_described, reversed(_automatic())))


def _latest() -> Path:
    latest = _automatic()[-1]
    if daily_backups.latest_is_doubtful():
        message = _(
            "The last backup may not be the right one. Nothing was changed. "
            "Choose one of these, and give it in place of --latest:"
        )
        raise Failure(f"{message}\n{_listing()}")
    return latest


def _described(file: Path) -> str:
    try:
        players, armies = backups.head_count(file)
    except sqlite3.Error:
        return _("%s (cannot be read)") % file
    figures = {"file": file, "players": players, "armies": armies}
    return _("%(file)s (players: %(players)d, armies: %(armies)d)") % figures


def _back_up(file: Path) -> None:
    if file.exists():
        raise Failure(_("%s exists already. Choose another name.") % file)
    if "rosters_roster" not in connection.introspection.table_names():
        raise Failure(_("There is no data here yet. Check ARMYBUILDER_DATA_DIR and DATABASE_URL."))
    if connection.vendor != "sqlite" and pending_migrations():
        raise Failure(_("Start this version once before backing up with it."))
    backups.back_up(file)
    print(_("Saved: %s") % file)


def _restore(file: Path, *, replace: bool) -> None:
    kept = backups.restore(file, replace=replace)
    print(_("Restored: %s") % _described(file))
    if kept:
        print(_("What was here before is in %s") % kept)
