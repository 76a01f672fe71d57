"""Recording the models that a player owns."""

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armybuilder.catalogue import browsing, owned, shelves
from armybuilder.catalogue.access import visible_packs
from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.players.guests import current_player, writing_player
from armybuilder.site.http import next_page, wants_fragment
from rules import limits


class CountForm(forms.Form):
    count = forms.IntegerField(min_value=0, max_value=limits.OWNED)


@require_POST
def set_owned(request: HttpRequest, statlist: int) -> HttpResponse:
    """Takes the new count, not a step, so that a retry is harmless."""
    row = get_object_or_404(Statlist, pk=statlist, unit__pack__in=visible_packs(request))
    form = CountForm(request.POST)
    if not form.is_valid():
        message = _("Enter a whole number from 0 to %d.") % limits.OWNED
        return HttpResponseBadRequest(message, content_type="text/plain; charset=utf-8")
    count = form.cleaned_data["count"]
    if player := writing_player(request) if count else current_player(request):
        owned.set_count(player, shelves.unit_for(row, player.owned.all()), count)
    if wants_fragment(request):
        context = {"pk": row.pk, "name": str(row), "count": count}
        return render(request, "catalogue/owned.html#buttons", context)
    back = next_page(request) or browsing.card_url(value_of(row))
    return redirect(f"{back}#owned-{row.pk}")
