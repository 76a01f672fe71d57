from django.contrib import admin

from armybuilder.leagues.models import League
from armybuilder.site.moderation import Moderation


@admin.register(League)
class LeagueAdmin(Moderation):
    list_display = ["__str__", "token", "made_at"]
    search_fields = ["name", "=token", "members__name"]
