"""Counts what each address does, in this process's memory."""

import ipaddress
import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest


class Throttled(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def throttle(request: HttpRequest, what: str) -> None:
    most, period = settings.THROTTLES[what]
    window, elapsed = divmod(int(time.time()), period)
    key = f"throttle:{what}:{_household(request)}:{window}"
    cache.add(key, 0, timeout=period + 1)
    try:
        count = cache.incr(key)
    except ValueError:  # evicted in between
        return
    if count > most:
        raise Throttled(period - elapsed)


def _household(request: HttpRequest) -> str:
    """One IPv6 subscriber has a whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
