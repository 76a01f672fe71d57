from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0008_curated"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="pack",
            name="came_with_army",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pack",
            name="edit_token",
            field=models.CharField(blank=True, max_length=32, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="pack",
            name="editors",
            field=models.ManyToManyField(related_name="edited_packs", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="statlist",
            name="replaces",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
    ]
