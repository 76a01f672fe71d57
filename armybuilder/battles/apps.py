from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "armybuilder.battles"

    def ready(self) -> None:
        # Models cannot be imported while the apps are still loading.
        from armybuilder.battles.exporting import SECTION
        from armybuilder.exchange.sections import SECTIONS

        SECTIONS["battles"] = SECTION
