"""`armybuilder server-files`: what systemd, Caddy and nginx need to serve one domain."""

import re
from argparse import Namespace
from pathlib import Path

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from armybuilder.cli import Failure
from armybuilder.site.pdf import worker

COMMAND = "armybuilder"
FILES = ["armybuilder.env", "armybuilder.service", COMMAND, "Caddyfile", "nginx.conf"]
LABEL = r"[a-z0-9]([a-z0-9-]*[a-z0-9])?"


def run(options: Namespace) -> int:
    folder, typed = Path(options.folder), options.domain.strip().lower()
    domain = typed.removeprefix("https://").removeprefix("http://").rstrip("/.")
    context = {
        "domain": domain,
        "ascii_domain": _in_ascii(domain),
        "port": str(options.port),
        "slowest": str(worker.WAIT_SECONDS + worker.WORK_SECONDS + 60),  # and time to word it
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [name for name in FILES if (folder / name).exists()]
        if taken and taken != FILES:  # all of them are from an earlier run, as for a wrong domain
            raise Failure(_("%s exists already. Choose another name.") % (folder / taken[0]))
        for name in FILES:
            text = render_to_string(f"server/{name}", context)
            (folder / name).write_text(text, "utf-8", newline="\n")
            print(_("Saved: %s") % (folder / name))
        (folder / COMMAND).chmod(0o755)
    except OSError as error:
        raise Failure(f"{folder}: {error.strerror}") from error
    return 0


def _in_ascii(domain: str) -> str:
    """As certificates and proxies spell it: пример.рф is xn--e1afmkfd.xn--p1ai."""
    refusal = Failure(_("“%s” is not a domain, such as army.example.org") % domain, status=2)
    try:
        spelt = domain.encode("idna").decode()
    except UnicodeError as error:
        raise refusal from error
    # No public authority gives Caddy a certificate for a bare address.
    if not re.fullmatch(rf"({LABEL}\.)*(?=[a-z]){LABEL}", spelt):
        raise refusal
    return spelt
