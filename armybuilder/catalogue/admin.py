from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.catalogue.erasing import erase_packs
from armybuilder.catalogue.models import BUNDLED, Pack
from armybuilder.site.moderation import Moderation


@admin.register(Pack)
class PackAdmin(Moderation):
    list_display = ["__str__", "owner", "share_token"]
    search_fields = ["name", "=share_token", "owner__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pack]:
        return Pack.objects.exclude(pk=BUNDLED).exclude(owner=None).order_by("name")

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Pack]) -> None:
        erase_packs(queryset)
