import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from armybuilder import paths
from armybuilder.formats import bundled, corrections, pack_json
from armybuilder.formats.documents import Unreadable, decode, dump_json, parse_json
from rules.printing.differences import differences


class Command(BaseCommand):
    help = "Adds a file of corrections to fixtures/corrections.json, as the next bundled revisions."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--fixtures", type=Path, default=paths.ASSETS / "fixtures", help="default: this copy's"
        )

    def handle(self, *args: Any, file: Path, fixtures: Path, **options: Any) -> None:
        release = bundled.read_folder(fixtures)
        if not release.revisions:
            raise CommandError(f"{fixtures} holds no bundled cards.")
        try:
            pack = pack_json.read(parse_json(decode(file.read_bytes())), release.factions)
            cards = corrections.next_revisions(pack, release)
        except (OSError, Unreadable) as error:
            raise CommandError(f"{file}: {error}") from error
        for card in cards:
            self.stdout.write(f"{card.edition} {card.id}, revision {card.revision}: {card.name}")
            old = release.current(card.edition, card.id)
            for each in differences(old, card) if old else ():
                self.stdout.write(f"  {each.label}: {each.old} -> {each.new}")
        target = fixtures / "corrections.json"
        if cards:
            earlier = json.loads(target.read_bytes())["cards"] if target.exists() else []
            target.write_bytes(dump_json(corrections.as_fixture(earlier, cards)).encode())
        self.stdout.write(f"Added: {len(cards)}. Bundled already: {len(pack.cards) - len(cards)}.")
