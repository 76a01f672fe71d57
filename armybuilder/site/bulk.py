"""Writing many rows without holding the database's lock for long."""

import time
from collections.abc import Iterable, Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model, QuerySet


class Rows:
    """New rows, encoded at once and inserted later. `bulk_create` would encode under the lock."""

    def __init__(self, model: type[Model], rows: Iterable[Mapping[str, Any]]) -> None:
        """A row names every field, but for foreign keys that `insert` is given."""
        self.table, connection = model._meta.db_table, connections[DEFAULT_DB_ALIAS]
        self.fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        self.values = [
            [field.get_db_prep_save(row.get(field.name), connection) for field in self.fields]
            for row in rows
        ]

    def insert(self, **keys: Any) -> None:
        """A key is the same for every row, or a dict that looks up what each row holds."""
        connection = connections[DEFAULT_DB_ALIAS]
        for place, field in enumerate(self.fields):
            if isinstance(key := keys.get(field.name), dict):
                for row in self.values:
                    row[place] = key.get(row[place])
            elif key is not None:
                encoded = field.get_db_prep_save(key, connection)
                for row in self.values:
                    row[place] = encoded
        columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in self.fields)
        marks = ", ".join(["%s"] * len(self.fields))
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {self.table} ({columns}) VALUES ({marks})", self.values
            )


def delete_in_batches(rows: QuerySet[Any], size: int = 500) -> None:
    """Each batch is looked at again under the lock, as a player may have just restored it."""
    keys = list(rows.order_by().values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        if start:
            time.sleep(0.1)  # a waiting writer's turn
        with transaction.atomic():
            batch = rows.filter(pk__in=keys[start : start + size])
            list(batch.select_for_update(of=["self"]).values_list("pk"))
            batch.delete()
