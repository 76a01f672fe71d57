"""What every operation runs inside, and what they all need."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.site.changes import Receipt, Refused, apply_once
from armybuilder.site.http import stored_key
from armybuilder.tournaments.competition.models import Competition


@dataclass(frozen=True)
class Done:
    """What an operation has to say, where the page does not show it."""

    text: str
    undo: Mapping[str, object] = field(default_factory=dict)  # the fields that take it back


def said_together(*outcomes: Done | None) -> Done | None:
    """One notice of those that have something to say. It offers no Undo."""
    texts = [each.text for each in outcomes if each]
    return Done(" ".join(texts)) if texts else None


class Stale(Refused):
    """What the decision was about has changed since the page showed it."""

    def __init__(self, what: str) -> None:
        message = _("This has changed meanwhile, so nothing was stored. Look again: %s.")
        super().__init__(message % what)


def apply(
    competition: Competition,
    idempotency_key: str,
    operation: Callable[[], Done | None],
    state: Callable[[], str] = str,
) -> Done | None:
    """`state` is of what the operation is about. Its receipt keeps that, for `is_untouched`."""

    def run() -> Done | None:
        if competition.deleted_at:
            raise Refused(competition.kind.deleted)
        return operation()

    def record(_outcome: object) -> Receipt:
        competition.version, competition.changed_at = competition.version + 1, timezone.now()
        competition.save(update_fields=["version", "changed_at"])
        return {"left": state()}

    return apply_once(competition, competition.actions, idempotency_key, run, record)


def is_untouched(competition: Competition, since: str, state: str) -> bool:
    """Whether that command was stored, and what it was about is still as it left it."""
    return bool(competition.actions.filter(once=stored_key(since), left=state).exists())


def update(row: Model, **fields: object) -> None:
    for name, value in fields.items():
        setattr(row, name, value)
    row.save(update_fields=fields)


def check_in_charge(competition: Competition) -> None:
    if not competition.organisers.exists():
        raise Refused(competition.kind.abandoned)
