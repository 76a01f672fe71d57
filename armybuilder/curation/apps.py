from django.apps import AppConfig


class CurationConfig(AppConfig):
    name = "armybuilder.curation"

    def ready(self) -> None:
        # Models cannot be imported while the apps are still loading.
        from armybuilder.catalogue.editing import EXTENSIONS
        from armybuilder.curation.suggesting import Suggesting

        EXTENSIONS.append(Suggesting.offered)
