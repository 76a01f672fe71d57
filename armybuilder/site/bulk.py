"""Writing many rows without holding the database's lock for long."""

import time
from typing import Any

from django.db import transaction
from django.db.models import QuerySet


def let_others_write() -> None:
    """Between two transactions. SQLite keeps no queue: a waiting writer tries every 0.1 s."""
    time.sleep(0.2)


def delete_in_batches(rows: QuerySet[Any], size: int = 500) -> None:
    """Each batch is looked at again under the lock, as a player may have just restored it."""
    keys = list(rows.order_by().values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        if start:
            let_others_write()
        with transaction.atomic():
            batch = rows.filter(pk__in=keys[start : start + size])
            list(batch.select_for_update(of=["self"]).values_list("pk"))
            batch.delete()
