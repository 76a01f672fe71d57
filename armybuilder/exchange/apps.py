from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "armybuilder.exchange"

    def ready(self) -> None:
        # Models cannot be imported while the apps are still loading.
        from armybuilder.exchange.curation_sections import CONFIRMATIONS, SUGGESTIONS
        from armybuilder.exchange.photo_section import SECTION
        from armybuilder.exchange.sections import SECTIONS

        SECTIONS.update(photos=SECTION, suggestions=SUGGESTIONS, confirmations=CONFIRMATIONS)
