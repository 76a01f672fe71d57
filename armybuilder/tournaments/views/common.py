"""What the organiser's page and the public page both do."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from armybuilder.formats.documents import Unreadable
from armybuilder.players.guests import current_player
from armybuilder.site.changes import Refused
from armybuilder.site.fields import TextField
from armybuilder.site.http import idempotency_key, public_url, render_part, wants_fragment
from armybuilder.tournaments import writer
from armybuilder.tournaments.forms import ResultForm
from armybuilder.tournaments.models import Tournament
from armybuilder.tournaments.reading import Overview, version_of
from rules import limits
from rules.editions import EDITIONS

Change = Callable[[HttpRequest, Tournament], object]


def organises(request: HttpRequest, event: Tournament) -> bool:
    player = current_player(request)
    return player is not None and event.organisers.filter(player=player).exists()


def number_in(request: HttpRequest, field: str) -> int:
    typed = request.POST.get(field, "")
    return int(typed) if typed.isascii() and typed.isdecimal() and len(typed) < 10 else 0


def name_in(request: HttpRequest) -> str:
    name = TextField(max_length=limits.NAME, required=False).clean(request.POST.get("player", ""))
    if not name:
        raise Refused(_("Enter a name."))
    return " ".join(name.split())


def result_in(request: HttpRequest) -> dict[str, Any]:
    form = ResultForm(request.POST)
    if not form.is_valid():
        raise Refused(_("Points are whole numbers."))
    return form.cleaned_data


def respond(
    request: HttpRequest,
    event: Tournament,
    changes: Mapping[str, Change],
    template: str,
    context_of: Callable[[Overview], dict[str, Any]],
) -> HttpResponse:
    """Carries out the posted change, if any, and shows the page as it then stands."""
    refusal = ""
    if request.method == "POST" and (change := changes.get(request.POST.get("do", ""))):
        try:
            writer.apply(event, idempotency_key(request), lambda: change(request, event))
        except ValidationError as error:
            refusal = error.messages[0]
        except (Refused, Unreadable) as error:
            refusal = str(error)
        if not (refusal or wants_fragment(request)):
            messages.info(request, _("Done"))
            return redirect(request.path)
    elif request.GET.get("since") == version_of(event) and wants_fragment(request):
        return HttpResponse(status=204)
    overview = Overview(event)
    context = {
        "event": event,
        "edition": EDITIONS[event.edition],
        "overview": overview,
        "version": version_of(event),
        "refusal": refusal,
        "typed": request.POST if refusal else {},
        "link": public_url(request, event.get_absolute_url()),
        **context_of(overview),
    }
    return render_part(request, template, "event", context, 422 if refusal else 200)
