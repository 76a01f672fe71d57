"""`armybuilder manage`: any Django command."""

from argparse import Namespace

from django.core.management import execute_from_command_line

from armybuilder.ops.upgrade import safeguard, upgrade

# An operator may run these before the site's first start, or during it.
NEED_TABLES = {"createsuperuser", "changepassword", "axes_reset_username", "tidy"}


def run(options: Namespace) -> int:
    name = next(iter(options.words), "")
    if name == "migrate":
        safeguard()
    elif name in NEED_TABLES:
        upgrade()
    execute_from_command_line(["armybuilder manage", *options.words])
    return 0
