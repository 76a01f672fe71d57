from typing import Any

from django.core.management import BaseCommand

from armybuilder.ops.housekeeping import tidy


class Command(BaseCommand):
    help = "Forgets Undo history and deleted armies after 30 days, as a running site does itself."

    def handle(self, *args: Any, **options: Any) -> None:
        tidy()
