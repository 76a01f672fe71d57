from django.contrib import admin

from armybuilder.rosters.models import FrozenRoster, Roster
from armybuilder.site.moderation import Moderation


@admin.register(Roster)
class RosterAdmin(Moderation):
    list_display = ["__str__", "owner", "share_token", "updated_at"]
    search_fields = ["name", "=share_token", "owner__username"]
    view_on_site = False  # that page opens only for its owner


@admin.register(FrozenRoster)
class FrozenRosterAdmin(Moderation):
    list_display = ["__str__", "owner", "token", "frozen_at"]
    search_fields = ["=token", "owner__username"]
