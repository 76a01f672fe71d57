"""The `armybuilder` command. Each subcommand's module is imported only when it runs."""

import gc
import io
import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError
from django.utils import translation

from armybuilder import paths, terminal
from armybuilder.cli import arguments
from armybuilder.site import database
from armybuilder.terminal import gettext as _

RESTORE_LATEST = "armybuilder restore --latest --replace"
STATELESS = {"check", "print", "backups", "server-files"}
MODULES = {
    "print": "to_pdf",  # a module named `print` would hide the built-in here
    "backup": "backups",
    "restore": "backups",
    "server-files": "server_files",
}


class Failure(Exception):
    """Ends a command with one clear line."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that lacks Cyrillic must not crash the command.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    options = arguments.parse(sys.argv[1:] if argv is None else argv)
    try:
        _start_django(stateless=options.command in STATELESS)
        with translation.override(terminal.language()):
            return _run(options)
    except Failure as failure:
        print(f"armybuilder: {failure}", file=sys.stderr)
        return failure.status


def _run(options: Namespace) -> int:
    from armybuilder.ops.upgrade import TooNew  # needs Django to be set up

    module = import_module(f"armybuilder.cli.{MODULES.get(options.command, options.command)}")
    try:
        return int(module.run(options))
    except TooNew as error:
        raise Failure(str(error)) from error
    except (DatabaseError, sqlite3.Error) as error:
        if database.trouble(error) is database.Trouble.DAMAGED:
            message = _("The database is damaged. To restore the last backup, run: %s")
            raise Failure(message % RESTORE_LATEST) from error
        if options.command == "manage":
            raise
        raise Failure(_("Cannot open the database: %s") % " ".join(str(error).split())) from error


def _check_database_url() -> None:
    """Before Django starts, since its own complaints are tracebacks."""
    url = os.environ.get("DATABASE_URL")
    if url and not url.startswith(("postgres://", "postgresql://")):
        raise Failure(_("DATABASE_URL must look like postgres://user:password@host/name"))
    if url and not find_spec("psycopg"):
        raise Failure(_('DATABASE_URL needs the postgres extra: install ".[postgres]", not "."'))


def _start_django(*, stateless: bool) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    gc.set_threshold(20_000)  # the default spends a tenth of the launch in collecting nothing
    _check_database_url()
    try:
        if not stateless:
            paths.prepare_data_dir()
    except OSError as error:
        message = _("Cannot write to %(folder)s (%(why)s). Set ARMYBUILDER_DATA_DIR.")
        raise Failure(message % {"folder": paths.data_dir(), "why": error.strerror}) from error
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise Failure(str(error)) from error
