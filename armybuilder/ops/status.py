"""How the site is doing, for its operator."""

from collections.abc import Iterator
from datetime import UTC, datetime
from importlib import metadata
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import connection
from django.db.models import Count
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.curation.models import Suggestion
from armybuilder.ops import daily_backups, storage
from armybuilder.players.models import Player
from armybuilder.rosters.models import Roster

# Django words its checks in English, and names settings that an operator does not set.
_NO_HTTPS = gettext_lazy(
    "The site has no HTTPS. That will do on a laptop. "
    "On a server, set ARMYBUILDER_PUBLIC_URL to an address with https://."
)
REWORDED = {
    **{f"security.{code}": _NO_HTTPS for code in ("W004", "W008", "W012", "W016")},
    "security.W009": gettext_lazy("ARMYBUILDER_SECRET_KEY is weak. Use 50 random characters."),
    "security.W018": gettext_lazy("Visitors can see debug pages. Remove ARMYBUILDER_DEBUG."),
}


def report() -> dict[str, Any]:
    players = Player.objects.aggregate(all=Count("pk"), guests=Count("guest_key"))
    free, total = storage.free_and_total(settings.DATA_DIR)
    warnings = list(_deploy_warnings())
    if free < storage.RESERVE:
        warnings.insert(0, _("The disk is nearly full. When it is, nobody can save anything."))
    return {
        "version": metadata.version("bronepekhota-armybuilder"),
        "database": {"kind": connection.display_name, "size": storage.database_size()},
        "disk": {"folder": settings.DATA_DIR, "free": free, "total": total},
        "backups": _backups(),
        "accounts": players["all"] - players["guests"],
        "guests": players["guests"],
        "armies": Roster.objects.filter(deleted_at=None).count(),
        "suggestions": Suggestion.objects.waiting().count(),
        "contact": settings.CONTACT,
        "warnings": warnings,
    }


def _backups() -> dict[str, Any]:
    facts: dict[str, Any] = {"are_on": settings.AUTO_BACKUP, "folder": settings.BACKUP_DIR}
    failure = daily_backups.failure
    try:
        if files := [file.stat() for file in daily_backups.stored().values()]:
            facts["made_at"] = datetime.fromtimestamp(files[-1].st_mtime, UTC)
            facts |= {"count": len(files), "size": sum(file.st_size for file in files)}
        facts["free"], _total = storage.free_and_total(settings.BACKUP_DIR)
        if not daily_backups.is_due():  # another process may have made it since
            failure = None
    except OSError as error:
        failure = error
    return facts | {"failure": failure and daily_backups.explained(failure)}


def _deploy_warnings() -> Iterator[str]:
    codes: dict[str, list[str]] = {}
    for found in sorted(checks.run_checks(include_deployment_checks=True), key=lambda x: str(x.id)):
        if found.is_serious(checks.WARNING) and not found.is_silenced():
            words = REWORDED.get(found.id or "", found.msg)
            codes.setdefault(str(words), []).append(found.id or "?")
    return (f"{words} ({', '.join(ids)})" for words, ids in codes.items())
