"""Players are moderated here, as deleting one reaches into every app."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.accounts import ownership
from armybuilder.players.models import Player
from armybuilder.site.moderation import Moderation


@admin.register(Player)
class PlayerAdmin(Moderation):
    list_display = ["username", "date_joined", "is_active"]
    editable = ["is_active"]
    search_fields = ["username"]

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            ownership.erase(player)
