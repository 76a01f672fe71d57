"""Creating an event, and running it."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armybuilder.catalogue import browsing
from armybuilder.catalogue.models import Pack
from armybuilder.formats import typed_list
from armybuilder.formats.results import Defaults
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.site.changes import Refused
from armybuilder.site.editions import usual_edition
from armybuilder.site.http import idempotency_key, public_url
from armybuilder.tournaments import writer
from armybuilder.tournaments.forms import NameForm, SettingsForm
from armybuilder.tournaments.models import POINT_FIELDS, Game, HandedList, Tournament
from armybuilder.tournaments.reading import Overview, report_of
from armybuilder.tournaments.views.common import (
    Change,
    name_in,
    number_in,
    organises,
    respond,
    result_in,
)

ANY_METHOD = require_http_methods(["GET", "HEAD", "POST"])


@ANY_METHOD
def tournaments(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST or None)
    if form.is_valid():
        name, edition = form.cleaned_data["name"], usual_edition(request)
        event = writer.create(writing_player(request), idempotency_key(request), name, edition)
        return redirect("organise", event.pk)
    context: dict[str, Any] = {"form": form}
    if player := current_player(request):
        context["organised"] = Tournament.objects.filter(organisers__player=player).distinct()
        context["entered"] = Tournament.objects.filter(entrants__player=player).distinct()
    return render(request, "tournaments/list.html", context, status=422 if form.errors else 200)


def _organised(request: HttpRequest, pk: UUID) -> Tournament:
    known_player(request)
    if not organises(request, event := get_object_or_404(Tournament, pk=pk)):
        raise Http404
    return event


def _game(request: HttpRequest, event: Tournament) -> Game:
    if game := event.games.exclude(other=None).filter(pk=number_in(request, "game")).first():
        return game
    raise Refused(_("That game is no longer in the pairings."))


def _result(request: HttpRequest, event: Tournament) -> None:
    """The page names who it showed in the game, in case they have been swapped since."""
    game = _game(request, event)
    if request.POST.get("between") not in (None, f"{game.one_id}-{game.other_id}"):
        raise Refused(_("That game is no longer in the pairings."))
    cleared = {"named_winner": "", "report": None, **dict.fromkeys(POINT_FIELDS)}
    if "confirm" in request.POST:
        writer.record(game, report_of(game) or {})
    else:
        writer.record(game, cleared if "clear" in request.POST else result_in(request))


def _paste(request: HttpRequest, event: Tournament) -> None:
    entrant = event.entrants.filter(pk=number_in(request, "entrant")).first()
    if entrant is None:
        raise Refused(_("Choose a player."))
    cards = list(browsing.contents(event.pack).values()) if event.pack else []
    found = typed_list.read(request.POST.get("text", ""), Defaults(event.edition), own_cards=cards)
    if unclear := [each.typed for each in found.readings if not each.taken] + list(found.notes):
        raise Refused(_("Mend what was not understood: %s.") % "; ".join(unclear))
    writer.hand_in(event, entrant, number_in(request, "round") or 1, found.armies[0])


def _accept(request: HttpRequest, event: Tournament) -> None:
    lists = HandedList.objects.filter(entrant__tournament=event)
    lists.filter(pk=number_in(request, "list")).update(accepted=True)


def _drop(request: HttpRequest, event: Tournament) -> None:
    event.entrants.filter(pk=number_in(request, "drop")).update(dropped=True)
    event.entrants.filter(pk=number_in(request, "admit")).update(dropped=False)


def _shut_out(request: HttpRequest, event: Tournament) -> None:
    if not event.organisers.filter(player=known_player(request), is_founder=True).exists():
        raise Refused(_("Only the event's founder can do that."))
    writer.shut_out_helpers(event)


CHANGES: dict[str, Change] = {
    "add": lambda request, event: writer.enter(event, name_in(request)),
    "pair": lambda request, event: writer.pair_round(event, number_in(request, "round")),
    "unpair": lambda request, event: writer.unpair_round(event, number_in(request, "round")),
    "swap": lambda request, event: writer.swap(
        event, number_in(request, "one"), number_in(request, "other")
    ),
    "reveal": lambda request, event: writer.configure(
        event, revealed=bool(number_in(request, "on"))
    ),
    "result": _result,
    "paste": _paste,
    "accept": _accept,
    "drop": _drop,
    "shut-out": _shut_out,
}


@ANY_METHOD
def organise(request: HttpRequest, pk: UUID) -> HttpResponse:
    event = _organised(request, pk)
    packs = Pack.objects.filter(
        Q(owner=known_player(request)) | Q(pk=event.pack_id or UUID(int=1)), deleted=False
    )
    is_saving = request.POST.get("do") == "settings"
    initial = {name: getattr(event, name, None) for name in SettingsForm.base_fields}
    initial["budget"] = None if event.budget is None else f"{event.budget.normalize():f}"
    form = SettingsForm(request.POST if is_saving else None, packs, initial)

    def save(_request: HttpRequest, event: Tournament) -> None:
        if not form.is_valid():
            raise Refused(_("Not saved. Mend what is marked below."))
        writer.configure(event, **form.cleaned_data)

    def context_of(_overview: Overview) -> dict[str, Any]:
        address = reverse("help-organise", args=[event.helper_token])
        return {"form": form, "helper_link": public_url(request, address)}

    return respond(
        request, event, CHANGES | {"settings": save}, "tournaments/organise.html", context_of
    )


@ANY_METHOD
def help_organise(request: HttpRequest, token: str) -> HttpResponse:
    event = get_object_or_404(Tournament, helper_token=token)
    if request.method == "POST" and not organises(request, event):
        event.organisers.create(player=writing_player(request))
    if organises(request, event):
        return redirect("organise", event.pk)
    return render(request, "tournaments/help.html", {"event": event})
