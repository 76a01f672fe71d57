from django.contrib.staticfiles.management.commands import runserver

from armybuilder.ops.upgrade import upgrade


class Command(runserver.Command):
    """Migrates rather than warns, so that a fresh clone works at once."""

    def check_migrations(self) -> None:
        upgrade()
