from base64 import b64encode

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from armybuilder.catalogue.erasing import erase_packs
from armybuilder.catalogue.models import BUNDLED, Pack, Photo
from armybuilder.site.moderation import Moderation


@admin.register(Pack)
class PackAdmin(Moderation):
    list_display = ["__str__", "owner", "share_token", "edit_token"]
    search_fields = ["name", "=share_token", "=edit_token", "owner__username"]
    view_on_site = False  # that page opens only for those who have the pack

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pack]:
        return Pack.objects.exclude(pk=BUNDLED).exclude(owner=None).order_by("name")

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Pack]) -> None:
        erase_packs(queryset)


@admin.register(Photo)
class PhotoAdmin(Moderation):
    list_display = ["__str__", "picture", "player", "token"]
    search_fields = ["=token", "player__username", "unit__slug"]

    @admin.display(description=_("picture"))
    def picture(self, photo: Photo) -> str:
        return format_html(
            '<img src="data:image/jpeg;base64,{}" alt="">', b64encode(photo.small).decode()
        )
