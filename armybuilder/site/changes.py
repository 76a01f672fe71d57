"""The one way that a roster, battle, competition or site's card changes: under a lock, and once."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Manager, Model

Outcome = TypeVar("Outcome")
Receipt = Mapping[str, Any]  # the fields of the row that proves a change, less its key


class Refused(Exception):
    """A change that cannot be made. The message is for the player."""


def apply_once(
    row: Model,
    receipts: Manager[Any],
    idempotency_key: str,
    operation: Callable[[], Outcome],
    record: Callable[[Outcome], Receipt | None],
) -> Outcome | None:
    """Runs the operation on `row`, locked and read afresh. A retry runs nothing, and gets None.

    `record` saves what the row keeps of any change, and gives its receipt. With no receipt,
    the key stays unused. After a refusal, the database and `row` are as they were.
    """
    try:
        with transaction.atomic():
            row.refresh_from_db(from_queryset=type(row)._default_manager.select_for_update())
            if receipts.filter(once=idempotency_key).exists():
                return None
            outcome = operation()
            if (receipt := record(outcome)) is not None:
                receipts.create(once=idempotency_key, **receipt)
            return outcome
    except Refused:
        row.refresh_from_db()
        raise
