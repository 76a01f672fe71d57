from django.contrib import admin

from armybuilder.site.moderation import Moderation
from armybuilder.tournaments.models import Tournament


@admin.register(Tournament)
class TournamentAdmin(Moderation):
    list_display = ["__str__", "token", "made_at"]
    search_fields = ["name", "=token", "entrants__name"]
