from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from armybuilder.accounts.forms import stored_spelling
from armybuilder.curation import curators
from armybuilder.ops.upgrade import upgrade
from armybuilder.players.models import Player


class Command(BaseCommand):
    help = "Lets an account review suggested cards, and lists those that may."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?")
        parser.add_argument("--remove", action="store_true", help="take the permission away")

    def handle(self, *args: Any, username: str | None, remove: bool, **options: Any) -> None:
        upgrade()
        if username:
            if (stored := stored_spelling(username)) is None:
                raise CommandError(
                    f"There is no account named “{username}”. Sign up on the site first."
                )
            curators.appoint(Player.objects.get(username=stored), curates=not remove)
        elif remove:
            raise CommandError("Name the account that is no longer a curator.")
        names = curators.appointed().order_by("username").values_list("username", flat=True)
        self.stdout.write(f"Curators: {', '.join(names) or 'none'}")
