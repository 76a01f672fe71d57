"""Where friends on the same network reach this computer."""

import ipaddress
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any
from wsgiref.util import request_uri

import ifaddr
from django.conf import settings
from django.http import parse_cookie
from django.utils.translation import gettext as _

from armybuilder.players import guests

_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|zt|br-|bridge|veth|virbr)|docker|vbox|vmnet|vmware|virtual|hyper-v|vpn"
    r"|wireguard|wintun|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


def addresses() -> list[str]:
    """The likeliest home network first, and virtual adapters last."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (virtual, not str(ip).startswith("192.168."), not str(ip).startswith("10."), ip)
        for virtual, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    )
    return [str(ip) for *_rank, ip in ranked]


def following(application: Callable[..., Any]) -> Callable[..., Any]:
    """The WSGI application, answering also at an address that this computer gets later."""

    def wrapper(environ: dict[str, Any], start_response: Any) -> Any:
        host = environ.get("HTTP_HOST", "").partition(":")[0]
        if host not in settings.ALLOWED_HOSTS and host in addresses():
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
            settings.LAN_URL = f"http://{host}:{environ['SERVER_PORT']}"
        return application(environ, start_response)

    return wrapper


def keeping_the_host(application: Callable[..., Any]) -> Callable[..., Any]:
    """Leads this computer's browser from a friend's address back to the one that knows it."""

    def wrapper(environ: dict[str, Any], start_response: Any) -> Any:
        host, cookies = environ.get("HTTP_HOST", ""), parse_cookie(environ.get("HTTP_COOKIE", ""))
        is_ours = host.partition(":")[0] == environ["REMOTE_ADDR"] != "127.0.0.1"
        is_known = guests.COOKIE in cookies or settings.SESSION_COOKIE_NAME in cookies
        is_a_page = environ["REQUEST_METHOD"] == "GET" and "html" in environ.get("HTTP_ACCEPT", "")
        if not is_ours or is_known or not is_a_page or settings.PUBLIC_URL:
            return application(environ, start_response)
        home = environ | {"HTTP_HOST": f"127.0.0.1:{environ['SERVER_PORT']}"}
        start_response("302 Found", [("Location", request_uri(home))])
        return []

    return wrapper


def announce(urls: Sequence[str]) -> None:
    if not urls:
        print(_("This computer is not on a network, so friends cannot reach it."))
        return
    import segno

    first, *others = urls
    print(_("On your network it is at %s/") % first)
    segno.make_qr(f"{first}/").terminal(compact="utf" in sys.stdout.encoding.lower())
    if others:
        print(_("If that does not open, try: %s") % " ".join(others))
