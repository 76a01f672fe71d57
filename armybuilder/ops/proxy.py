"""What waitress does for `armybuilder serve`, under a server that does not."""

from collections.abc import Callable
from typing import Any

from django.conf import settings


def behind_proxy(application: Callable[..., Any]) -> Callable[..., Any]:
    """Takes the visitor's address and scheme from the trusted proxy, and from nobody else."""

    def wrapper(environ: dict[str, Any], start_response: Any) -> Any:
        peer = environ.get("REMOTE_ADDR") or "127.0.0.1"  # a Unix socket has no address
        if settings.TRUSTED_PROXY in (peer, "*"):
            # The proxy adds the last one. The visitor may have written the others.
            address, scheme = (
                environ.get(f"HTTP_X_FORWARDED_{name}", "").rpartition(",")[2].strip()
                for name in ("FOR", "PROTO")
            )
            environ["REMOTE_ADDR"] = address or peer
            if scheme in ("http", "https") or settings.HTTPS:
                environ["wsgi.url_scheme"] = "http" if scheme == "http" else "https"
        return application(environ, start_response)

    return wrapper
