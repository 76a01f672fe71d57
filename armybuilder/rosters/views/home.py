"""The home page, which starts an army."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from armybuilder.catalogue.access import visible_packs
from armybuilder.catalogue.browsing import current_factions
from armybuilder.catalogue.models import BUNDLED, Faction, Statlist
from armybuilder.players.guests import writing_player
from armybuilder.players.quotas import Full
from armybuilder.rosters import listing
from armybuilder.rosters.access import own_rosters
from armybuilder.rosters.writer import lifecycle
from armybuilder.site.editions import FormatForm, format_context, remember_format
from armybuilder.site.http import idempotency_key
from rules.editions import EDITIONS
from rules.statlist import Kind

RECENT = 3


class StartForm(FormatForm):
    faction = forms.ChoiceField(
        error_messages={"invalid_choice": _("That faction is no longer in the catalogue.")}
    )

    def __init__(self, data: Any, factions: list[Faction]) -> None:
        super().__init__(data)
        self.factions = {faction.value.id: faction for faction in factions}
        self.fields["faction"].choices = self.factions  # type: ignore[attr-defined]

    def clean_faction(self) -> Faction:
        return self.factions[self.cleaned_data["faction"]]


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    factions = list(current_factions(visible_packs(request)))
    form = StartForm(request.POST or None, factions)
    if form.is_valid():
        fields = asdict(form.format()) | {"faction": form.cleaned_data["faction"]}
        try:
            roster, _made = lifecycle.start(
                writing_player(request), idempotency_key(request), **fields
            )
        except Full as refusal:
            form.add_error("faction", str(refusal))
        else:
            response = redirect(roster)
            remember_format(response, roster)
            return response
    rosters = own_rosters(request)
    context = {
        "form": form,
        **format_context(request, (request.POST or request.GET).get("edition", "")),
        "factions": _with_editions(request, factions),
        "armies": listing.evaluated(rosters.touched()[:RECENT]),
        "untouched": listing.untouched(rosters),
    }
    return render(request, "home.html", context, status=422 if form.errors else 200)


def _with_editions(
    request: HttpRequest, factions: list[Faction]
) -> list[tuple[Faction, list[str]]]:
    """Those in which it has squads. A player's own may have none yet, and is then in all."""
    squads = Statlist.objects.filter(
        unit__pack__in=visible_packs(request), kind=Kind.SQUAD, current=True
    )
    fields = ("faction__pack", "faction__slug", "edition")  # a card may have an older row of it
    playable = set(squads.order_by().values_list(*fields).distinct())
    found = []
    for faction in sorted(factions, key=lambda each: each.pack_id != BUNDLED):
        keys = [key for key in EDITIONS if (faction.pack_id, faction.slug, key) in playable]
        found.append((faction, keys if keys or faction.pack_id == BUNDLED else list(EDITIONS)))
    return found
