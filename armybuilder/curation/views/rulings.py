"""A curator's changes to a card that no suggestion asked for."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armybuilder.curation import deciding
from armybuilder.curation.forms import ChooseForm, JudgeForm, RevertForm, SeenForm, cleaned
from armybuilder.curation.history import Told
from armybuilder.curation.models import Ruling
from armybuilder.curation.views.access import for_curators
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, next_page
from armybuilder.site.notices import offer_undo


def offer_revert(request: HttpRequest, text: str, ruling: Ruling, back: str) -> None:
    offer_undo(request, text, reverse("revert-ruling", args=[ruling.pk]), {"next": back})


def _ruled(request: HttpRequest, operation: Callable[[], Ruling]) -> HttpResponse:
    back = next_page(request) or reverse("suggestions")
    try:
        ruling = deciding.apply(idempotency_key(request), operation)
    except Refused as error:
        messages.warning(request, str(error))
        return redirect(back)
    if ruling and ruling.reverted_at:
        messages.info(request, _("Reverted: %s") % ruling)
    elif ruling:
        offer_revert(request, f"{ruling}: {Told(ruling).headline}", ruling, back)
    return redirect(back)


@require_POST
@for_curators
def judge(request: HttpRequest, curator: Player, statlist: int) -> HttpResponse:
    form = JudgeForm(request.POST)
    return _ruled(request, lambda: deciding.judge(curator, statlist, **cleaned(form)))


@require_POST
@for_curators
def retire(request: HttpRequest, curator: Player, statlist: int) -> HttpResponse:
    form = SeenForm(request.POST)
    return _ruled(request, lambda: deciding.retire(curator, statlist, **cleaned(form)))


@require_POST
@for_curators
def choose(request: HttpRequest, curator: Player) -> HttpResponse:
    form = ChooseForm(request.POST)
    return _ruled(request, lambda: deciding.choose(curator, **cleaned(form)))


@require_POST
@for_curators
def revert(request: HttpRequest, curator: Player, pk: int) -> HttpResponse:
    form = RevertForm(request.POST)
    return _ruled(request, lambda: deciding.revert(pk, **cleaned(form)))
