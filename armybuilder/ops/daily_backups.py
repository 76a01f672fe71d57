"""One backup for each day of use."""

import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from filelock import FileLock, Timeout

from armybuilder.catalogue.models import Pack
from armybuilder.leagues.models import League
from armybuilder.ops import backups, storage
from armybuilder.players.models import Player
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


def latest_is_doubtful() -> bool:
    """It may be of a site that had been emptied, be unreadable, or be dated by a wrong clock."""
    files, counts = stored(), {}
    for day, file in files.items():
        with suppress(sqlite3.Error):
            counts[day] = backups.head_count(file)
    last = max(files)
    if last not in counts or last > timezone.localdate():
        return True
    pairs = (pair for other in counts.values() for pair in zip(counts[last], other, strict=True))
    return any(now * 2 < once for now, once in pairs)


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
    packs = Pack.objects.exclude(owner=None)
    kinds = (Roster.objects.touched(), Tournament.objects, League.objects, packs)
    return any(rows.exists() for rows in kinds)


def back_up_if_due() -> None:
    global failure
    try:
        if is_due():
            with suppress(Timeout), _turn(wait=0):  # another process is at it
                if is_due():
                    _write_todays()
        failure = None
    except Exception as error:
        failure = error
        raise


def back_up_at_close() -> Path | None:
    """So that a club's evening need not wait for the next. A site that has shrunk is not saved."""
    if not (settings.AUTO_BACKUP and _holds_anything()):
        return None
    with _turn(wait=60):
        if todays := stored().get(timezone.localdate()):
            players, armies = backups.head_count(todays)
            kept = Roster.objects.filter(deleted_at=None)
            if Player.objects.count() < players or kept.count() < armies:
                return None
        return _write_todays()


def explained(error: Exception) -> str:
    if isinstance(error, OSError):
        return _("The folder cannot be written to (%s).") % (error.strerror or error)
    return str(error)


@contextmanager
def _turn(wait: int) -> Iterator[None]:
    folder = Path(settings.BACKUP_DIR)
    # A chosen folder whose parent is missing is on a drive that is not plugged in.
    folder.mkdir(mode=0o700, parents=folder.parent == settings.DATA_DIR, exist_ok=True)
    with FileLock(folder / ".lock", timeout=wait):
        yield


def _write_todays() -> Path:
    folder, today = Path(settings.BACKUP_DIR), timezone.localdate()
    for draft in folder.glob(f".{NAME.format('????-??-??')}-*"):
        shutil.rmtree(draft)  # of a process that was stopped midway
    if not storage.has_room_for_a_copy(folder):
        raise backups.BackupError(_("There is too little free space for it."))
    backups.back_up(todays := folder / NAME.format(today))
    # One that is dated ahead, by a clock that was wrong, must not push today's out.
    files = {day: file for day, file in stored().items() if day <= today}
    for day in files.keys() - days_to_keep(files):
        files[day].unlink()
    return todays
