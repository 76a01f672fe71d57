"""Frozen lists made before verdicts were stored keep the one that they have at this upgrade."""

from typing import Any

from django.db import migrations

from armybuilder.formats import frozen, roster_json


def record(apps: Any, schema_editor: Any) -> None:
    links = apps.get_model("rosters", "FrozenRoster").objects.using(schema_editor.connection.alias)
    for link in links.iterator():
        army = roster_json.read(link.document, frozen=True)
        links.filter(pk=link.pk).update(problems=frozen.problems_of(army))


class Migration(migrations.Migration):
    dependencies = [("rosters", "0003_frozen_problems")]
    operations = [migrations.RunPython(record, migrations.RunPython.noop)]
