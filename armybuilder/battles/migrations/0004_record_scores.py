"""Battles that ended before scores were stored keep the one that they have at this upgrade."""

import json
from typing import Any

from django.db import migrations

from armybuilder.battles.reading import scores_of
from armybuilder.formats import frozen
from rules.battle import log
from rules.battle.state import BattleState


def record(apps: Any, schema_editor: Any) -> None:
    battles = apps.get_model("battles", "Battle").objects.using(schema_editor.connection.alias)
    for battle in battles.filter(events__order="end").distinct():
        events = battle.events.order_by("number")
        state = log.replay(log.Event(event.order, event.changes, {}) for event in events)
        if "winner" in state:
            sides = battle.sides.order_by("letter")
            armies = {x.letter: frozen.thaw(json.loads(x.document), None).then for x in sides}
            scores = scores_of(BattleState(armies, state), battle.edition)
            battles.filter(pk=battle.pk).update(scores=scores)


class Migration(migrations.Migration):
    dependencies = [("battles", "0003_scores_and_origin")]
    operations = [migrations.RunPython(record, migrations.RunPython.noop)]
