"""Earlier releases did not mark imported lists. One whose costs miss its total can only be such."""

from decimal import Decimal
from typing import Any

from django.db import migrations


def mark(apps: Any, schema_editor: Any) -> None:
    links = apps.get_model("rosters", "FrozenRoster").objects.using(schema_editor.connection.alias)
    for pk, document in links.values_list("pk", "document").iterator():
        total = sum(Decimal(str(entry["cost"])) for entry in document["entries"])
        if total != Decimal(str(document["total"])):
            links.filter(pk=pk).update(imported=True)


class Migration(migrations.Migration):
    dependencies = [("rosters", "0005_frozen_imported")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
