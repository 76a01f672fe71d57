"""Players are moderated here, as deleting one reaches into every app."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts import ownership, password_reset
from armybuilder.accounts.forms import stored_spelling
from armybuilder.curation import curators
from armybuilder.players.models import Player
from armybuilder.site.moderation import Moderation


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    is_curator = forms.BooleanField(
        label=_("Curator"), help_text=_("Reviews suggested cards."), required=False
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["is_curator"] = curators.appointed().filter(pk=self.instance.pk).exists()

    def clean_is_curator(self) -> bool:
        if (is_curator := bool(self.cleaned_data["is_curator"])) and self.instance.is_guest:
            raise forms.ValidationError(_("A guest cannot be a curator. They must sign up first."))
        return is_curator


class KindFilter(admin.SimpleListFilter):
    title = _("Kind of player")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("accounts", _("Accounts")), ("guests", _("Guests"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        kind = self.value()
        return queryset.filter(guest_key__isnull=kind == "accounts") if kind else queryset


@admin.register(Player)
class PlayerAdmin(Moderation):
    form = PlayerForm
    change_form_template = "admin/player.html"
    list_display = ["username", "date_joined", "is_active"]
    list_filter = [KindFilter]
    ordering = [F("guest_key").asc(nulls_first=True), "username"]  # accounts before guests
    editable = ["is_active", "is_curator"]
    search_fields = ["username"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*super().get_fields(request, obj), "is_curator"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """An account is found in any case, as it signs in."""
        found, has_doubles = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(username=stored_spelling(search_term.strip())), has_doubles

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reset_link)
        return [path("<int:pk>/reset-link/", view, name="reset-link"), *super().get_urls()]

    def reset_link(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not request.user.is_superuser:  # or staff could take over an operator's account
            raise PermissionDenied
        player = get_object_or_404(Player, pk=pk, guest_key=None)
        context = {
            "title": _("Link to reset the password"),
            "player": player,
            "link": password_reset.link(request, player),
        }
        site = self.admin_site.each_context(request)
        return render(request, "admin/reset_link.html", site | context)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "is_curator" in form.changed_data:
            curators.appoint(obj, curates=form.cleaned_data["is_curator"])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            ownership.erase(player)
