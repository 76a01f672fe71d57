"""`armybuilder serve`: from nothing to a page in the browser."""

import errno
import socket
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils.translation import gettext as _

from armybuilder.cli import RESTORE_LATEST, Failure, httpd, lan
from armybuilder.cli.replaced_file import stopping_if_replaced
from armybuilder.ops import daily_backups
from armybuilder.ops.backups import BackupError
from armybuilder.ops.chores import with_chores
from armybuilder.ops.upgrade import upgrade
from armybuilder.players.models import Player

EVERY_ADDRESS = ("0.0.0.0", "::")


def run(options: Namespace) -> int:
    _check_public_url()
    host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
    listener = _listen(host, options.port)
    port = listener.getsockname()[1]
    upgrade()
    seems_lost = not Player.objects.exists() and daily_backups.stored()
    connection.close()

    own_host = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    addresses = lan.addresses() if host in EVERY_ADDRESS else []
    settings.ALLOWED_HOSTS += [own_host, *addresses]
    urls = [f"http://{address}:{port}" for address in addresses]
    if urls:
        settings.LAN_URL = urls[0]
    settings.CSRF_TRUSTED_ORIGINS += [f"http://{name}:{port}" for name in (own_host, "localhost")]
    site = stopping_if_replaced(with_chores(get_wsgi_application()))
    application = lan.following(lan.keeping_the_host(site)) if host in EVERY_ADDRESS else site
    server = httpd.create_server(application, listener)

    url = f"http://{own_host}:{port}/"
    print(_("The army builder is at %s (Ctrl+C stops it).") % url)
    if options.lan:
        lan.announce(urls or ([url.rstrip("/")] if options.host else []))
    if settings.PUBLIC_URL:
        print(_("Players open it at %s/") % settings.PUBLIC_URL)
    if settings.AUTO_BACKUP:
        print(_("A backup is made once a day, in %s") % settings.BACKUP_DIR)
    if seems_lost:
        message = _("The site is empty, but has backups. To restore the last one, run: %s")
        print(message % RESTORE_LATEST)
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()  # until Ctrl+C
    with suppress(KeyboardInterrupt):
        _back_up_at_close()
    return 0


def _back_up_at_close() -> None:
    try:
        if saved := daily_backups.back_up_at_close():
            print(_("Saved: %s") % saved)
    except (BackupError, OSError) as error:
        failed = _("The backup was not made.")
        raise Failure(f"{failed} {daily_backups.explained(error)}") from error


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
