from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CurationConfig(AppConfig):
    name = "armybuilder.curation"
    verbose_name = _("Suggestions")

    def ready(self) -> None:
        # Models cannot be imported while the apps are still loading.
        from armybuilder.catalogue.editing import EXTENSIONS
        from armybuilder.curation.suggesting import Suggesting

        EXTENSIONS.append(Suggesting.offered)
