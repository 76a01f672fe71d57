from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "armybuilder.tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        # Models cannot be imported while the apps are still loading.
        from armybuilder.catalogue.lenders import LENDERS
        from armybuilder.exchange.sections import SECTIONS
        from armybuilder.tournaments.exporting import SECTION
        from armybuilder.tournaments.lending import LENDER

        SECTIONS["tournaments"] = SECTION
        LENDERS.append(LENDER)
