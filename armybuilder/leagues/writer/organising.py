"""Making a league, and setting it up."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from armybuilder.leagues import quotas
from armybuilder.leagues.models import EveningGame, League, Member, Stage
from armybuilder.players.models import Player
from armybuilder.site import bulk
from armybuilder.site.editions import Format
from armybuilder.tournaments.competition import running, settings
from armybuilder.tournaments.competition.boundary import update
from rules.text import in_russian


def create(player: Player, idempotency_key: str, name: str, played: Format) -> League:
    fields = {"name": name, "language": "ru" if in_russian() else "en", **asdict(played)}
    return running.found(League, quotas.LEAGUES, player, idempotency_key, fields)[0]


def configure(league: League, seen: dict[str, str] | None, **fields: Any) -> None:
    """Its games and tournaments stay as they were played."""
    update(league, **settings.changes(league, seen, fields))


def forget_before(moment: datetime) -> None:
    """Drops what only an Undo could have brought back."""
    bulk.delete_in_batches(League.objects.filter(deleted_at__lt=moment), size=1)
    for model in (Stage, Member, EveningGame):
        bulk.delete_in_batches(model.objects.filter(removed_at__lt=moment), size=50)
