from django.db import migrations, models

import armybuilder.site.http


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_fill_in")]

    operations = [
        migrations.AlterField(
            model_name="entrant",
            name="token",
            field=models.CharField(
                default=armybuilder.site.http.new_token, max_length=32, unique=True
            ),
        ),
    ]
