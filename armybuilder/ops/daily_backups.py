"""One backup for each day of use. None is ever overwritten, as the site may have been harmed."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from filelock import FileLock, Timeout

from armybuilder.catalogue.models import Pack
from armybuilder.ops import backups, storage
from armybuilder.rosters.models import Roster
from armybuilder.tournaments.models import Tournament

DAYS, WEEKS = 7, 4
NAME = "armybuilder-{}.backup"

# Why this process's last try failed. Not in a file: the disk is the likeliest cause.
failure: Exception | None = None


def stored() -> dict[date, Path]:
    """The oldest first. Other files in the folder are not ours to list or delete."""
    found = {}
    for file in sorted(Path(settings.BACKUP_DIR).glob(NAME.format("*"))):
        if named := re.fullmatch(NAME.format(r"(\d{4}-\d\d-\d\d)"), file.name):
            with suppress(ValueError):
                found[date.fromisoformat(named[1])] = file
    return found


def latest() -> Path | None:
    return next(reversed(stored().values()), None)


def days_to_keep(days: Iterable[date]) -> set[date]:
    """The last seven, and the first of each of four weeks before them.

    Days and weeks without a backup do not count, so a laptop that lay unused loses none.
    """
    latest_first = sorted(days, reverse=True)
    by_week = {day.isocalendar()[:2]: day for day in latest_first[DAYS:]}
    return {*latest_first[:DAYS], *list(by_week.values())[:WEEKS]}


def is_due() -> bool:
    return settings.AUTO_BACKUP and timezone.localdate() not in stored() and _holds_anything()


def _holds_anything() -> bool:
    """A new site's one backup of the day must not be spent on nothing."""
    kinds = (Roster.objects.touched(), Tournament.objects, Pack.objects.exclude(owner=None))
    return any(rows.exists() for rows in kinds)


def back_up_if_due() -> None:
    global failure
    try:
        if is_due():
            _back_up(Path(settings.BACKUP_DIR))
        failure = None
    except Exception as error:
        failure = error
        raise


def _back_up(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(Timeout), FileLock(folder / ".lock", timeout=0):  # another process is at it
        if (today := timezone.localdate()) in stored():
            return
        for draft in folder.glob(f".{NAME.format('????-??-??')}-*"):
            shutil.rmtree(draft)  # of a process that was stopped midway
        if not storage.has_room_for_a_copy(folder):
            raise backups.BackupError(_("There is too little free space for it."))
        backups.back_up(folder / NAME.format(today))
        # One that is dated ahead, by a clock that was wrong, must not push today's out.
        files = {day: file for day, file in stored().items() if day <= today}
        for day in files.keys() - days_to_keep(files):
            files[day].unlink()
