"""A player's confirmations and suggestions."""

from collections.abc import Callable

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.catalogue import browsing
from armybuilder.catalogue.access import visible_packs
from armybuilder.catalogue.models import Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation import curators, sending
from armybuilder.curation.history import Outcome
from armybuilder.curation.models import Suggestion
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.site.changes import Refused
from armybuilder.site.http import next_page
from armybuilder.site.notices import offer_undo

PAGE = 20


@require_POST
def confirm(request: HttpRequest, statlist: int) -> HttpResponse:
    row = get_object_or_404(Statlist, pk=statlist, unit__pack__in=visible_packs(request))
    matches = request.POST.get("confirmed") != "0"
    if matches and not row.current:
        messages.warning(
            request, _("This card has changed meanwhile. Compare it with yours again.")
        )
        return redirect(browsing.card_url(value_of(row)))
    sending.confirm(writing_player(request), row, matches=matches)
    return redirect(f"{browsing.card_url(value_of(row))}#vouch")


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    rows = Suggestion.objects.filter(sender=current_player(request)).for_showing().reverse()
    page = Paginator(rows, PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "outcomes": [Outcome(each) for each in page],
        "has_curator": curators.appointed().exists(),
    }
    return render(request, "curation/mine.html", context)


def _change(request: HttpRequest, pk: int, operation: Callable[[Suggestion], None]) -> HttpResponse:
    try:
        with transaction.atomic():
            sending.lock()
            if found := known_player(request).suggestions.filter(pk=pk).first():
                operation(found)
    except Refused as error:
        messages.warning(request, str(error))
    return redirect(next_page(request) or "my-suggestions")


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    def operation(found: Suggestion) -> None:
        sending.withdraw(found)
        offer_undo(request, _("Withdrawn: %s") % found, reverse("send-suggestion", args=[pk]))

    return _change(request, pk, operation)


@require_POST
def send_again(request: HttpRequest, pk: int) -> HttpResponse:
    def operation(found: Suggestion) -> None:
        if not curators.appointed().exists():
            raise Refused(_("This site has no curator now."))
        sending.send_again(found)

    return _change(request, pk, operation)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    def operation(found: Suggestion) -> None:
        sending.erase(Suggestion.objects.filter(pk=pk))
        messages.info(request, _("Deleted: %s") % found)

    return _change(request, pk, operation)
