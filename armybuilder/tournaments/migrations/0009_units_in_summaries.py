from collections import Counter
from typing import Any

from django.db import migrations


def add_units(apps: Any, schema_editor: Any) -> None:
    lists = apps.get_model("tournaments", "HandedList").objects.using(
        schema_editor.connection.alias
    )
    for pk in list(lists.values_list("pk", flat=True)):
        summary, document = lists.values_list("summary", "document").get(pk=pk)
        lists.filter(pk=pk).update(summary=summary | {"units": _units(document)})


def _units(document: dict[str, Any]) -> list[dict[str, Any]]:
    counts = Counter((x.get("unit"), x.get("revision")) for x in document["entries"])
    return [
        {
            "id": card.get("replaces", "") if "pack" in card else card["id"],
            "name": card["name"],
            "count": counts[
                f"{card['pack']}/{card['id']}" if "pack" in card else card["id"], card["revision"]
            ],
        }
        for card in document["cards"]
    ]


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_when_paired")]

    operations = [migrations.RunPython(add_units, migrations.RunPython.noop)]
