"""`armybuilder serve`: from nothing to a page in the browser."""

import errno
import ipaddress
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from typing import Any
from urllib.parse import urlsplit

import ifaddr
import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils.translation import gettext as _

from armybuilder.cli import Failure
from armybuilder.ops.upgrade import upgrade
from rules import limits

EVERY_ADDRESS = ("0.0.0.0", "::")


def run(options: Namespace) -> int:
    _check_public_url()
    host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
    listener = _listen(host, options.port)
    port = listener.getsockname()[1]
    upgrade()
    connection.close()

    own_host = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    addresses = lan_addresses() if host in EVERY_ADDRESS else []
    settings.ALLOWED_HOSTS += [own_host, *addresses]
    if addresses:
        settings.LAN_URL = f"http://{addresses[0]}:{port}"
    settings.CSRF_TRUSTED_ORIGINS += [f"http://{name}:{port}" for name in (own_host, "localhost")]
    server = waitress.create_server(get_wsgi_application(), sockets=[listener], **_server_options())

    url = f"http://{own_host}:{port}/"
    print(_("The army builder is at %s (Ctrl+C stops it).") % url)
    if options.lan:
        _announce_lan(settings.LAN_URL or (url.rstrip("/") if options.host else ""))
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()
    return 0


def _server_options() -> dict[str, Any]:
    options = {
        "ident": "",
        "connection_limit": 400,
        "max_request_body_size": 10 * limits.UPLOAD_BYTES,  # smaller ones get our own message
        # HTTPS unless the proxy says otherwise, so that a bare proxy causes no redirect loop.
        "url_scheme": "https" if settings.HTTPS else "http",
    }
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return options


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest home network first."""
    found = [
        ipaddress.IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def _check_public_url() -> None:
    url = urlsplit(settings.PUBLIC_URL)
    if settings.PUBLIC_URL and (url.scheme not in ("http", "https") or not url.netloc or url.path):
        raise Failure(_("ARMYBUILDER_PUBLIC_URL must look like https://army.example.org"))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(_("Port %d is busy. Choose another with --port.") % port) from error
        message = _("Cannot listen on %(host)s:%(port)d (%(why)s).")
        raise Failure(message % {"host": host, "port": port, "why": error.strerror}) from error


def _announce_lan(url: str) -> None:
    if not url:
        print(_("This computer is not on a network, so friends cannot reach it."))
        return
    import segno

    print(_("On your network it is at %s/") % url)
    segno.make_qr(f"{url}/").terminal(compact="utf" in sys.stdout.encoding.lower())
