"""What every operation runs inside, and what they all need."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.players.models import Player
from armybuilder.site.changes import Receipt, Refused, apply_once
from armybuilder.site.http import stored_key
from armybuilder.tournaments.access import entries_of
from armybuilder.tournaments.models import Entrant, Tournament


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
    tournament: Tournament,
    idempotency_key: str,
    operation: Callable[[], Done | None],
    state: Callable[[], str] = str,
) -> Done | None:
    """`state` is of what the operation is about. Its receipt keeps that, for `is_untouched`."""

    def run() -> Done | None:
        if tournament.deleted_at:
            raise Refused(
                _("This tournament was deleted. Its founder can restore it under Tournaments.")
            )
        return operation()

    def record(_outcome: object) -> Receipt:
        tournament.version, tournament.changed_at = tournament.version + 1, timezone.now()
        tournament.save(update_fields=["version", "changed_at"])
        return {"left": state()}

    return apply_once(tournament, tournament.actions, idempotency_key, run, record)


def is_untouched(tournament: Tournament, since: str, state: str) -> bool:
    """Whether that command was stored, and what it was about is still as it left it."""
    return tournament.actions.filter(once=stored_key(since), left=state).exists()


def update(row: Tournament | Entrant, **fields: object) -> None:
    for name, value in fields.items():
        setattr(row, name, value)
    row.save(update_fields=fields)


def entrant_in(tournament: Tournament, pk: int) -> Entrant:
    if entrant := tournament.present.filter(pk=pk).first():
        return entrant
    raise Refused(_("That player is no longer in the tournament."))


def check_in_charge(tournament: Tournament) -> None:
    if not tournament.organisers.exists():
        raise Refused(_("The organiser has left, so this tournament is closed."))


def own_entry(tournament: Tournament, by: Player | None, pk: int | None) -> Entrant:
    check_in_charge(tournament)
    entries = entries_of(tournament, by)
    if entrant := (entries.filter(pk=pk) if pk else entries).first():
        return entrant
    raise Refused(_("This browser has no entry here. Ask the organiser for your link."))
