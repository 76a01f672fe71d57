"""What an operator needs to find abusive content and remove it."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.catalogue.models import BUNDLED, Pack
from armybuilder.players import accounts
from armybuilder.players.models import Player
from armybuilder.rosters.models import FrozenRoster, Roster


class Moderation(admin.ModelAdmin):  # type: ignore[type-arg]
    """Look and delete; the only things to edit are listed in `editable`."""

    editable: list[str] = []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [name for name in self.list_display if name != "__str__"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [name for name in self.get_fields(request) if name not in self.editable]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """A reported link can be pasted whole."""
        term = search_term.strip().rstrip("/").rpartition("/")[2]
        return super().get_search_results(request, queryset, term)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [str(obj) for obj in objs], {}, set(), []


@admin.register(Roster)
class RosterAdmin(Moderation):
    list_display = ["__str__", "owner", "share_token", "updated_at"]
    search_fields = ["name", "=share_token", "owner__username"]


@admin.register(FrozenRoster)
class FrozenRosterAdmin(Moderation):
    list_display = ["__str__", "owner", "token", "frozen_at"]
    search_fields = ["=token", "owner__username"]


@admin.register(Pack)
class PackAdmin(Moderation):
    list_display = ["__str__", "owner", "share_token"]
    search_fields = ["name", "=share_token", "owner__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pack]:
        return Pack.objects.exclude(pk=BUNDLED).exclude(owner=None).order_by("name")

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Pack]) -> None:
        accounts.erase_packs(queryset)


@admin.register(Player)
class PlayerAdmin(Moderation):
    list_display = ["username", "date_joined", "is_active"]
    editable = ["is_active"]
    search_fields = ["username"]

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            accounts.erase(player)
