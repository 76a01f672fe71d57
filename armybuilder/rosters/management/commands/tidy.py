from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils import timezone

from armybuilder.rosters.writer.lifecycle import forget_before


class Command(BaseCommand):
    help = "Forgets Undo history and deleted armies after 30 days, and expired sessions."

    def handle(self, *args: Any, **options: Any) -> None:
        forget_before(timezone.now() - timedelta(days=30))
        call_command("clearsessions")
