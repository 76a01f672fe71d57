from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0006_mark_imported_frozen"),
    ]

    operations = [
        migrations.AddField(
            model_name="roster",
            name="packs_off",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
