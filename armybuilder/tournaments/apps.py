from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "armybuilder.tournaments"

    def ready(self) -> None:
        # Models cannot be imported while the apps are still loading.
        from armybuilder.exchange.sections import SECTIONS
        from armybuilder.tournaments.exporting import SECTION

        SECTIONS["tournaments"] = SECTION
