from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.utils.translation import gettext_lazy as _


class PlayersConfig(AppConfig):
    name = "armybuilder.players"
    verbose_name = _("Players")

    def ready(self) -> None:
        from armybuilder.players.guests import close_ways_back

        user_logged_out.connect(close_ways_back)  # the admin and an offline phone sign out too
