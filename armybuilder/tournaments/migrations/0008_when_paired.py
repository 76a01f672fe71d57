from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_names_for_the_admin")]

    # In two steps, so that earlier games get no time, and not that of the upgrade.
    operations = [
        migrations.AddField("game", "paired_at", models.DateTimeField(blank=True, null=True)),
        migrations.AlterField(
            "game", "paired_at", models.DateTimeField(blank=True, default=timezone.now, null=True)
        ),
    ]
