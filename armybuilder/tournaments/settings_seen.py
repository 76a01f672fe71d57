"""A tournament's settings as text, which its form sends back to say what it showed."""

from datetime import UTC, datetime
from decimal import Decimal

from armybuilder.catalogue.models import Pack
from armybuilder.tournaments.models import Tournament
from rules.text import plain_number

SETTINGS = (
    "name",
    "date",
    "edition",
    "budget",
    "vehicle_discount",
    "rounds",
    "deadline",
    "pack",
    "list_per_round",
    "note",
)


def settings_of(tournament: Tournament) -> dict[str, str]:
    return {name: as_text(getattr(tournament, name)) for name in SETTINGS}


def as_text(value: object) -> str:
    """As its field would post it, with a deadline in UTC."""
    match value:
        case None | False:
            return ""
        case True:
            return "on"
        case Pack():
            return str(value.pk)
        case Decimal():
            return plain_number(value)
        case datetime():
            return value.astimezone(UTC).replace(tzinfo=None).isoformat("T", "minutes")
    return str(value)
