from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from armybuilder.curation import sending
from armybuilder.curation.models import Suggestion
from armybuilder.site.moderation import Moderation


@admin.register(Suggestion)
class SuggestionAdmin(Moderation):
    list_display = ["__str__", "sender", "state", "comment", "signature", "reply", "sent_at"]
    list_filter = ["state"]
    editable = ["signature"]
    search_fields = ["comment", "signature", "sender__username", "document__name__ru"]

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Suggestion]) -> None:
        sending.erase(queryset)
