"""`armybuilder backup` and `armybuilder restore`."""

from argparse import Namespace
from pathlib import Path

from django.db import connection
from django.utils.translation import gettext as _

from armybuilder.cli import Failure
from armybuilder.ops import backups
from armybuilder.ops.upgrade import pending_migrations


def run(options: Namespace) -> int:
    file = Path(options.file)
    try:
        if options.command == "backup":
            _back_up(file)
        elif kept := backups.restore(file, replace=options.replace):
            print(_("Restored. What was here before is in %s") % kept)
        else:
            print(_("Restored: %s") % file)
    except backups.BackupError as error:
        raise Failure(str(error)) from error
    except OSError as error:
        raise Failure(f"{file}: {error.strerror}") from error
    return 0


def _back_up(file: Path) -> None:
    if "rosters_roster" not in connection.introspection.table_names():
        raise Failure(_("There is no data here yet. Check ARMYBUILDER_DATA_DIR and DATABASE_URL."))
    if connection.vendor != "sqlite" and pending_migrations():
        raise Failure(_("Start this version once before backing up with it."))
    backups.back_up(file)
    print(_("Saved: %s") % file)
