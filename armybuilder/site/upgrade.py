"""Brings the database up to this version of the program."""

from django.core.management import call_command


def upgrade() -> None:
    """Migrating also loads the bundled cards."""
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
