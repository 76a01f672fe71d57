"""Waitress, as the command runs it."""

import socket
from typing import Any

import waitress
from django.conf import settings

from armybuilder.site.load_limits import queues
from armybuilder.site.pdf import worker

THREADS = worker.PLACES + queues.WRITES.places + queues.UPLOADS.places + 2


def create_server(application: Any, listener: socket.socket) -> Any:
    options = {
        "ident": "",
        "threads": THREADS,
        "connection_limit": 400,
        # Far over our own limit, as waitress hangs up past it and a browser then shows no reason.
        "max_request_body_size": 1 << 30,
        # HTTPS unless the proxy says otherwise, so that a bare proxy causes no redirect loop.
        "url_scheme": "https" if settings.HTTPS else "http",
    }
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return waitress.create_server(application, sockets=[listener], **options)
