"""What a tournament's live pages all do: take an action, and show the result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, new_token, render_part, wants_fragment
from armybuilder.site.notices import offer_undo
from armybuilder.tournaments import boards
from armybuilder.tournaments.forms.base import ActionForm
from armybuilder.tournaments.forms.games import PointsForm
from armybuilder.tournaments.models import Tournament
from armybuilder.tournaments.overview import Overview, version_of
from armybuilder.tournaments.rows import Table, Typed
from armybuilder.tournaments.views.actions import Action
from armybuilder.tournaments.writer import boundary
from armybuilder.tournaments.writer.boundary import Done

ANY_METHOD = require_http_methods(["GET", "HEAD", "POST"])


@dataclass(frozen=True)
class Failure:
    """An action that was refused. Its form shows what was typed, and why."""

    do: str
    form: ActionForm
    error: Refused

    def typed_at(self, table: Table) -> Typed | None:
        if isinstance(self.form, PointsForm) and self.form.data.get("game") == str(table.pk):
            return self.form.typed_over(table.result, str(self.error))
        return None


def games_being_typed(request: HttpRequest, failure: Failure | None) -> set[str]:
    """The keys of those whose points the page has yet to send, or has had refused."""
    refused = [request.POST.get("game", "")] if failure else []
    return {*request.GET.get("typing", "").split(), *refused}


def respond(
    request: HttpRequest,
    tournament: Tournament,
    actions: Mapping[str, Action],
    template: str,
    context_of: Callable[[Overview, Failure | None], dict[str, Any]],
) -> HttpResponse:
    """`context_of` sets `is_told` if it shows the refusal itself, beside what was typed."""
    done, failure, is_live = None, None, wants_fragment(request)
    if request.method == "POST":
        if (action := actions.get(do := request.POST.get("do", ""))) is None:
            raise BadRequest("No such action")
        form = action.form_class(request, tournament)
        try:
            done = _perform(request, tournament, action, form)
        except Refused as error:
            failure = Failure(do, form, error)
        if not (failure or is_live):
            here = request.path + ("?editing=1" if "editing" in request.GET else "")
            tell(request, done, here)
            return redirect(here)
    version = version_of(tournament)
    if is_live and request.method != "POST" and request.GET.get("since") == version:
        return HttpResponse(status=204)
    overview = boards.overview_at(tournament, version) if is_live else Overview(tournament)
    context = {
        "tournament": tournament,
        "overview": overview,
        "version": version,
        "now": timezone.now().isoformat(),
        "done": done,
        "failure": failure,
        "notice_id": new_token(),
        "typed": request.POST if failure else {},
        **context_of(overview, failure),
    }
    return render_part(request, template, "tournament", context, 422 if failure else 200)


def tell(request: HttpRequest, done: Done | None, undo_url: str) -> None:
    """On the next page."""
    if done and done.undo:
        offer_undo(request, done.text, undo_url, {k: str(v) for k, v in done.undo.items()})
    else:
        messages.info(request, done.text if done else _("Done"))


def _perform(
    request: HttpRequest, tournament: Tournament, action: Action, form: ActionForm
) -> Done | None:
    is_valid = form.is_valid()
    # Before the lock, so that a refusal does not take a new guest's row back.
    more: dict[str, Any] = {"by": action.by(request)} if action.by and is_valid else {}
    if action.ahead and is_valid:
        more |= action.ahead(tournament, **form.cleaned_data)

    def state() -> str:
        return action.state(tournament, **form.cleaned_data) if action.state else ""

    found = ""

    def operation() -> Done | None:
        nonlocal found
        if not is_valid:  # here, so that a retry of what was stored is never refused
            raise Refused(form.refusal())
        if action.state:
            after, found = request.POST.get("after", ""), state()
            more["follows_own"] = bool(after) and boundary.is_untouched(tournament, after, found)
        return action.operation(tournament, **more, **form.cleaned_data)

    def left() -> str:
        """One that changed nothing may have come from a stale page, so it vouches for no other."""
        now = state()
        return now if now != found or more.get("follows_own") else ""

    return boundary.apply(tournament, idempotency_key(request), operation, left)
