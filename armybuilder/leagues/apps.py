from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaguesConfig(AppConfig):
    name = "armybuilder.leagues"
    verbose_name = _("Leagues")

    def ready(self) -> None:
        # Models cannot be imported while the apps are still loading.
        from armybuilder.catalogue.lenders import LENDERS
        from armybuilder.exchange.sections import SECTIONS
        from armybuilder.leagues.exporting import SECTION
        from armybuilder.leagues.following import FOLLOWER
        from armybuilder.leagues.lending import LENDER
        from armybuilder.tournaments.followers import FOLLOWERS

        SECTIONS["leagues"] = SECTION
        LENDERS.append(LENDER)
        FOLLOWERS.append(FOLLOWER)
