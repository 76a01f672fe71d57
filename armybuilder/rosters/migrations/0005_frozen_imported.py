from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0004_record_frozen_problems"),
    ]

    operations = [
        migrations.AddField(
            model_name="frozenroster",
            name="imported",
            field=models.BooleanField(default=False),
        ),
    ]
