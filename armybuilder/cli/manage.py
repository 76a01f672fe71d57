"""`armybuilder manage`: any Django command."""

from argparse import Namespace

from django.core.management import execute_from_command_line

from armybuilder.ops.upgrade import safeguard


def run(options: Namespace) -> int:
    if options.words[:1] == ["migrate"]:
        safeguard()
    execute_from_command_line(["armybuilder manage", *options.words])
    return 0
