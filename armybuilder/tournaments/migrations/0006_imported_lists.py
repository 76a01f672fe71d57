from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_entrant_token"),
    ]

    operations = [
        migrations.AddField(
            model_name="handedlist",
            name="claimed",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="handedlist",
            name="imported",
            field=models.BooleanField(default=False),
        ),
    ]
