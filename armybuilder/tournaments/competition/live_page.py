"""What a competition's live pages all do: take an action, and show the result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from threading import Condition
from typing import Any, Generic, TypeVar

from cachetools import LRUCache, cached
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armybuilder.players.models import Player
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, new_token, render_part, wants_fragment
from armybuilder.site.notices import offer_undo
from armybuilder.tournaments.competition import boundary
from armybuilder.tournaments.competition.access import C
from armybuilder.tournaments.competition.boundary import Done
from armybuilder.tournaments.competition.forms import ActionForm
from armybuilder.tournaments.competition.meetings import Meeting
from armybuilder.tournaments.competition.models import Competition
from armybuilder.tournaments.competition.points import PointsForm, Typed

ANY_METHOD = require_http_methods(["GET", "HEAD", "POST"])
KEPT = 8  # competitions at a version; all of a version's readers come within seconds
V = TypeVar("V")  # its overview, which requests may share


@dataclass(frozen=True)
class Action:
    form_class: type[ActionForm]
    operation: Callable[..., Done | None]  # takes the competition, and the form's fields by name
    by: Callable[[HttpRequest], Player | None] | None = None  # if it also takes who is asking
    ahead: Callable[..., Mapping[str, Any]] | None = None  # more arguments, made before the lock
    # Of what it is about. With this, it takes `follows_own`: its page could not yet show the last
    # change, which it had sent itself.
    state: Callable[..., str] | None = None
    then: Callable[..., None] | None = None  # takes the competition, once the lock is free


@dataclass(frozen=True)
class Reader(Generic[C, V]):
    """How a kind of competition is read for its pages."""

    name: str  # of the competition in a template, and of the part that answers replace
    version_of: Callable[[C], str]
    read: Callable[[C], V]


@cached(
    LRUCache(KEPT),
    key=lambda reader, competition, version: (competition.pk, version),
    condition=Condition(),  # so that those who ask at once wait for the first
)
def _overview_at(reader: Reader[C, V], competition: C, version: str) -> V:
    return reader.read(competition)


@dataclass(frozen=True)
class Failure:
    """An action that was refused. Its form shows what was typed, and why."""

    do: str
    form: ActionForm
    error: Refused

    def typed_at(self, table: Meeting[Any]) -> Typed | None:
        if isinstance(self.form, PointsForm) and self.form.data.get("game") == str(table.pk):
            return self.form.typed_over(table.result, str(self.error))
        return None


def games_being_typed(request: HttpRequest, failure: Failure | None) -> set[str]:
    """The keys of those whose points the page has yet to send, or has had refused."""
    refused = [request.POST.get("game", "")] if failure else []
    return {*request.GET.get("typing", "").split(), *refused}


def respond(
    reader: Reader[C, V],
    request: HttpRequest,
    competition: C,
    actions: Mapping[str, Action],
    template: str,
    context_of: Callable[[V, Failure | None], dict[str, Any]],
) -> HttpResponse:
    """`context_of` sets `is_told` if it shows the refusal itself, beside what was typed."""
    done, failure, is_live = None, None, wants_fragment(request)
    if request.method == "POST":
        if (action := actions.get(do := request.POST.get("do", ""))) is None:
            raise BadRequest("No such action")
        form = action.form_class(request, competition)
        try:
            done = _perform(request, competition, action, form)
        except Refused as error:
            failure = Failure(do, form, error)
        if not (failure or is_live):
            here = request.path + ("?editing=1" if "editing" in request.GET else "")
            tell(request, done, here)
            return redirect(here)
    version = reader.version_of(competition)
    if is_live and request.method != "POST" and request.GET.get("since") == version:
        return HttpResponse(status=204)
    overview = _overview_at(reader, competition, version) if is_live else reader.read(competition)
    context = {
        reader.name: competition,
        "competition": competition,
        "overview": overview,
        "version": version,
        "now": timezone.now().isoformat(),
        "done": done,
        "failure": failure,
        "notice_id": new_token(),
        "typed": request.POST if failure else {},
        **context_of(overview, failure),
    }
    return render_part(request, template, reader.name, context, 422 if failure else 200)


def tell(request: HttpRequest, done: Done | None, undo_url: str) -> None:
    """On the next page."""
    if done and done.undo:
        offer_undo(request, done.text, undo_url, {k: str(v) for k, v in done.undo.items()})
    else:
        messages.info(request, done.text if done else _("Done"))


def _perform(
    request: HttpRequest, competition: Competition, action: Action, form: ActionForm
) -> Done | None:
    is_valid = form.is_valid()
    # Before the lock, so that a refusal does not take a new guest's row back.
    more: dict[str, Any] = {"by": action.by(request)} if action.by and is_valid else {}
    if action.ahead and is_valid:
        more |= action.ahead(competition, **form.cleaned_data)

    def state() -> str:
        return action.state(competition, **form.cleaned_data) if action.state else ""

    found = ""

    def operation() -> Done | None:
        nonlocal found
        if not is_valid:  # here, so that a retry of what was stored is never refused
            raise Refused(form.refusal())
        if action.state:
            after, found = request.POST.get("after", ""), state()
            more["follows_own"] = bool(after) and boundary.is_untouched(competition, after, found)
        return action.operation(competition, **more, **form.cleaned_data)

    def left() -> str:
        """One that changed nothing may have come from a stale page, so it vouches for no other."""
        now = state()
        return now if now != found or more.get("follows_own") else ""

    done = boundary.apply(competition, idempotency_key(request), operation, left)
    if action.then:
        action.then(competition)
    return done
