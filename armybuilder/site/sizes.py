"""How many bytes rows take, roughly, as the database works it out."""

from typing import Any

from django.db.models import BigIntegerField, Expression, Func, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

_ROW = 200  # its figures, keys and indexes


class _Bytes(Func):
    template = "COALESCE(LENGTH(CAST(%(expressions)s AS BLOB)), 0)"
    output_field = BigIntegerField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "COALESCE(OCTET_LENGTH(CAST(%(expressions)s AS TEXT)), 0)"
        return self.as_sql(compiler, connection, template=template, **context)


def of_row(first: str, *others: str) -> Expression:
    """Name its text and JSON fields."""
    return sum(map(_Bytes, others), _Bytes(first) + _ROW)


def of_related(rows: QuerySet[Any], link: str, *fields: str) -> Expression:
    """Of those whose `link` leads to the outer query's row."""
    own = rows.filter(**{link: OuterRef("pk")}).order_by().values(link)
    totals = own.annotate(total=Sum(of_row(*fields))).values("total")
    return Coalesce(Subquery(totals), 0, output_field=BigIntegerField())
