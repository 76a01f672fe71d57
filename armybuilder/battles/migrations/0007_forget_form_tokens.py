from typing import Any

from django.db import migrations


def forget_tokens(apps: Any, schema_editor: Any) -> None:
    """An unfinished attack kept its whole form, and the opponent can now download it."""
    battles = apps.get_model("battles", "Battle").objects.using(schema_editor.connection.alias)
    for battle in battles.exclude(unfinished={}):
        for answers in battle.unfinished.values():
            answers.pop("csrfmiddlewaretoken", None)
        battle.save(update_fields=["unfinished"])


class Migration(migrations.Migration):
    dependencies = [("battles", "0006_reports_and_drops")]

    operations = [migrations.RunPython(forget_tokens, migrations.RunPython.noop)]
