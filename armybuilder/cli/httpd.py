"""Waitress, as the command runs it."""

import socket
import sys
from typing import Any

import waitress
from django.conf import settings
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from armybuilder.site.load_limits import queues
from armybuilder.site.pdf import worker
from rules import limits

THREADS = worker.PLACES + queues.WRITES.places + queues.UPLOADS.places + 2


class _Body(OverflowableBuffer):  # type: ignore[misc]
    """Counts what comes past the limit, and keeps none of it."""

    received = 0

    def append(self, data: bytes) -> None:
        self.received += len(data)
        if self.received <= limits.REQUEST_BYTES:
            super().append(data)

    def __len__(self) -> int:
        return self.received


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.adj.inbuf_overflow)


class _Channel(HTTPChannel):  # type: ignore[misc]
    parser_class = _Parser


def create_server(application: Any, listener: socket.socket) -> Any:
    options = {
        "ident": "",
        "threads": THREADS,
        "connection_limit": 400,
        # Waitress would hang up on a large body, and the browser would show no reason.
        "max_request_body_size": sys.maxsize,
        # HTTPS unless the proxy says otherwise, so that a bare proxy causes no redirect loop.
        "url_scheme": "https" if settings.HTTPS else "http",
    }
    if settings.TRUSTED_PROXY:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    server = waitress.create_server(application, sockets=[listener], **options)
    server.channel_class = _Channel
    return server
