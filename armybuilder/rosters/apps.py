from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RostersConfig(AppConfig):
    name = "armybuilder.rosters"
    verbose_name = _("Armies")
