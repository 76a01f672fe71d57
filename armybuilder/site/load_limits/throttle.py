"""Counts what each address does: in memory, and on PostgreSQL across processes too."""

import ipaddress
import time
from datetime import UTC, datetime

from django.conf import settings
from django.core.cache import cache
from django.db import OperationalError, connection
from django.db.models import F
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from armybuilder.site.models import Tally


class Throttled(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def throttle(request: HttpRequest, what: str) -> None:
    most, period = settings.THROTTLES[what]
    window, elapsed = divmod(int(time.time()), period)
    key = f"throttle:{what}:{_household(request)}:{window}"
    # Memory first, so that a flood does not reach the database.
    if _count_here(key, period) > most or not _fits_everywhere(key, most, (window + 1) * period):
        raise Throttled(period - elapsed)


def _count_here(key: str, period: int) -> int:
    cache.add(key, 0, timeout=period + 1)
    try:
        return cache.incr(key)
    except ValueError:  # evicted in between
        return 1


def _fits_everywhere(key: str, most: int, ends_at: int) -> bool:
    """On SQLite, counting would queue for the one write lock."""
    if connection.vendor == "sqlite":
        return True
    tally = Tally(
        key=salted_hmac("throttle", key).hexdigest(), ends_at=datetime.fromtimestamp(ends_at, UTC)
    )
    with_room = Tally.objects.filter(key=tally.key, count__lt=most)
    try:
        if with_room.update(count=F("count") + 1):
            return True
        Tally.objects.bulk_create([tally], ignore_conflicts=True)
        return bool(with_room.update(count=F("count") + 1))
    except OperationalError:  # the view will name the cause, if it needs the database
        return True


def _household(request: HttpRequest) -> str:
    """One IPv6 subscriber has a whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
