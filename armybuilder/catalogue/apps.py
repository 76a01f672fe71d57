from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CatalogueConfig(AppConfig):
    name = "armybuilder.catalogue"
    verbose_name = _("Catalogue")

    def ready(self) -> None:
        post_migrate.connect(_load_bundled_cards, sender=self)


def _load_bundled_cards(using: str, **kwargs: Any) -> None:
    if using != "default":
        return  # a backup being written or read
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    # Models cannot be imported while the apps are still loading.
    from armybuilder.catalogue.loading import load_bundled

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes("catalogue")):
        load_bundled()
