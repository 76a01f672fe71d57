"""Players are moderated here, as deleting one reaches into every app."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts import ownership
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


@admin.register(Player)
class PlayerAdmin(Moderation):
    form = PlayerForm
    list_display = ["username", "date_joined", "is_active"]
    editable = ["is_active", "is_curator"]
    search_fields = ["username"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*super().get_fields(request, obj), "is_curator"]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "is_curator" in form.changed_data:
            curators.appoint(obj, curates=form.cleaned_data["is_curator"])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            ownership.erase(player)
