"""What a request asks of the database, the same on either kind and at any time of day."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.site.models import Tally

# On PostgreSQL a throttle takes one query, but three when the clock has just begun a new period.
UNCOUNTED = ("SAVEPOINT", Tally._meta.db_table)


def queries(job):
    with CaptureQueriesContext(connection) as captured:
        job()
    return [x["sql"] for x in captured if not any(word in x["sql"] for word in UNCOUNTED)]
