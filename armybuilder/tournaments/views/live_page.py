"""What the organiser's page and the public page both do: take an action, and show the result."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, public_url, render_part, wants_fragment
from armybuilder.tournaments.forms import ActionForm
from armybuilder.tournaments.models import Tournament
from armybuilder.tournaments.reading import Overview, version_of
from armybuilder.tournaments.views.actions import Action
from armybuilder.tournaments.writer import organising
from rules.editions import EDITIONS


def respond(
    request: HttpRequest,
    tournament: Tournament,
    actions: Mapping[str, Action],
    template: str,
    context_of: Callable[[Overview, Form | None], dict[str, Any]],
) -> HttpResponse:
    """`context_of` is also given the form that was posted, if there was one."""
    form, refusal = None, ""
    if request.method == "POST":
        if (action := actions.get(request.POST.get("do", ""))) is None:
            raise BadRequest("No such action")
        form = action.form_class(request, tournament)
        try:
            _perform(request, tournament, action, form)
        except Refused as error:
            refusal = str(error)
        if not (refusal or wants_fragment(request)):
            messages.info(request, _("Done"))
            return redirect(request.path)
    elif wants_fragment(request) and request.GET.get("since") == version_of(tournament):
        return HttpResponse(status=204)
    overview = Overview(tournament)
    context = {
        "tournament": tournament,
        "edition": EDITIONS[tournament.edition],
        "overview": overview,
        "version": version_of(tournament),
        "refusal": refusal,
        "typed": request.POST if refusal else {},
        "link": public_url(request, tournament.get_absolute_url()),
        **context_of(overview, form),
    }
    return render_part(request, template, "tournament", context, 422 if refusal else 200)


def _perform(
    request: HttpRequest, tournament: Tournament, action: Action, form: ActionForm
) -> None:
    is_valid = form.is_valid()
    # Before the lock, so that a refusal does not take a new guest's row back.
    asker = {"by": action.by(request)} if action.by and is_valid else {}

    def operation() -> None:
        if not is_valid:  # here, so that a retry of what was stored is never refused
            raise Refused(form.refusal())
        action.operation(tournament, **asker, **form.cleaned_data)

    organising.apply(tournament, idempotency_key(request), operation)
