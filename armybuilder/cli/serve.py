"""`armybuilder serve`: from nothing to a page in the browser."""

import errno
import socket
import threading
import webbrowser
from argparse import Namespace
from typing import Any
from urllib.parse import urlsplit

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils.translation import gettext as _

from armybuilder.cli import Failure, lan
from armybuilder.ops.upgrade import upgrade
from armybuilder.site import press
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
    addresses = lan.addresses() if host in EVERY_ADDRESS else []
    settings.ALLOWED_HOSTS += [own_host, *addresses]
    urls = [f"http://{address}:{port}" for address in addresses]
    if urls:
        settings.LAN_URL = urls[0]
    settings.CSRF_TRUSTED_ORIGINS += [f"http://{name}:{port}" for name in (own_host, "localhost")]
    site = get_wsgi_application()
    application = lan.following(site) if host in EVERY_ADDRESS else site
    server = waitress.create_server(application, sockets=[listener], **_server_options())

    url = f"http://{own_host}:{port}/"
    print(_("The army builder is at %s (Ctrl+C stops it).") % url)
    if options.lan:
        lan.announce(urls or ([url.rstrip("/")] if options.host else []))
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()
    return 0


def _server_options() -> dict[str, Any]:
    options = {
        "ident": "",
        "threads": press.PLACES + 4,  # so that four are left when the PDF queue is full
        "connection_limit": 400,
        "max_request_body_size": 10 * limits.UPLOAD_BYTES,  # smaller ones get our own message
        # HTTPS unless the proxy says otherwise, so that a bare proxy causes no redirect loop.
        "url_scheme": "https" if settings.HTTPS else "http",
    }
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return options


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
