from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils import translation

from armybuilder import terminal
from armybuilder.site.database import limit_lock_wait


class SiteConfig(AppConfig):
    name = "armybuilder.site"

    def ready(self) -> None:
        # Forms cannot be translated while the apps are still loading.
        from armybuilder.site.editions import site_format

        connection_created.connect(limit_lock_wait)
        with translation.override(terminal.language()):
            site_format()  # a mistake in it stops the start, not every page
