"""Queries that every tap makes. Building one costs several times more than running it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model, QuerySet, UUIDField
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_UUID: "UUIDField[UUID, UUID]" = UUIDField()


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes SQL of a queryset once. Each call runs it anew, and returns its models or tuples.

    `build` is called with stand-ins, so it may only compare columns with its arguments. Those
    are positional: integers, strings, UUIDs, or None to match nothing.
    """

    @wraps(build)
    def rows(*values: Any) -> list[Row]:
        # A compiler is tied to its connection, and each thread has its own.
        known = vars(connections[DEFAULT_DB_ALIAS]).setdefault("prepared", {})
        if build not in known:
            stand_ins = [RawSQL("%s", [_Argument(place)]) for place in range(len(values))]
            known[build] = _Statement(cast(Any, build)(*stand_ins))
        return cast(list[Row], known[build].run(values))

    return cast(Callable[Arguments, list[Row]], rows)


@dataclass(frozen=True)
class _Argument:
    place: int


class _Statement:
    """The steps of Django's `ModelIterable`, with those that need no values taken once."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.model = queryset.model if queryset.query.selected is None else None
        if self.model:
            self.fields = [columns[n].target.attname for n in compiler.klass_info["select_fields"]]
            self.related = get_related_populators(  # type: ignore[call-arg]  # stubs of Django 6
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )

    def run(self, values: Sequence[Any]) -> list[Any]:
        given = list(map(self._parameter, values))
        params = [given[p.place] if isinstance(p, _Argument) else p for p in self.params]
        with self.compiler.connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        if self.converters:
            rows = self.compiler.apply_converters(rows, self.converters)
        return [self._instance(self.model, row) if self.model else tuple(row) for row in rows]

    def _parameter(self, value: Any) -> Any:
        if isinstance(value, UUID):
            return _UUID.get_db_prep_value(value, self.compiler.connection)
        if isinstance(value, int) and value.bit_length() > 63:
            return None  # no row holds it, and SQLite would refuse it
        return value

    def _instance(self, model: type[Model], row: Sequence[Any]) -> Model:
        instance = model.from_db(DEFAULT_DB_ALIAS, self.fields, row[: len(self.fields)])
        for populator in self.related:
            populator.populate(row, instance)
        return instance


def update(row: Model, **values: Any) -> None:
    """Sets these fields and saves them alone, without building a query."""
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    quoted = connection.ops.quote_name
    fields = [cast("Field[Any, Any]", meta.get_field(name)) for name in values]
    columns = ", ".join(f"{quoted(str(field.column))} = %s" for field in fields)
    sql = f"UPDATE {quoted(meta.db_table)} SET {columns} WHERE {quoted(str(meta.pk.column))} = %s"
    pairs = zip([*fields, meta.pk], [*values.values(), row.pk], strict=True)
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(value, connection) for field, value in pairs])
    for name, value in values.items():
        setattr(row, name, value)


def renew(stale: Model, fresh: Sequence[Model]) -> None:
    """`refresh_from_db`, from the one row that a prepared query found."""
    if not fresh:
        raise ObjectDoesNotExist(f"{stale._meta.label} {stale.pk} is gone")
    vars(stale).update(vars(fresh[0]))
