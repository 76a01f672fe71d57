"""An event's public page, which is also each player's own."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.catalogue import browsing
from armybuilder.formats import frozen
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.rosters.access import open_link, own_rosters, updates_of
from armybuilder.rosters.writer import lifecycle
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, new_token
from armybuilder.tournaments import writer
from armybuilder.tournaments.models import Entrant, Game, HandedList, Tournament
from armybuilder.tournaments.reading import Overview
from armybuilder.tournaments.views.common import name_in, number_in, organises, respond, result_in
from rules.printing.cards import card_of
from rules.printing.summary import list_rows


def _me(request: HttpRequest, event: Tournament) -> Entrant | None:
    """An account may have two entries, after a sign-in. The one that is still playing counts."""
    player = current_player(request)
    return (
        event.entrants.filter(player=player).order_by("dropped", "pk").first() if player else None
    )


def _enter(request: HttpRequest, event: Tournament) -> None:
    if event.is_past_deadline or event.games.exists():
        raise Refused(_("Entry is closed. Ask the organiser."))
    if not _me(request, event):
        writer.enter(event, name_in(request), known_player(request))


def _hand_in(request: HttpRequest, event: Tournament) -> None:
    me, number = _me(request, event), number_in(request, "round") or 1
    if me is None:
        raise Refused(_("Enter a name."))
    has_begun = number <= writer.current_round(event) and me.lists.filter(round=number).exists()
    if event.is_past_deadline or has_begun:
        raise Refused(_("It is too late to hand in that list. Ask the organiser."))
    try:
        army = open_link(request, request.POST.get("army", "")).result.army
    except Http404 as error:
        raise Refused(_("This army was deleted. You can restore it in My armies.")) from error
    writer.hand_in(event, me, number, army)


def _my_game(request: HttpRequest, event: Tournament) -> Game:
    player = known_player(request)
    mine = event.games.filter(Q(one__player=player) | Q(other__player=player)).exclude(other=None)
    if game := mine.filter(pk=number_in(request, "game")).first():
        return game
    raise Refused(_("That game is no longer in the pairings."))


def _report(request: HttpRequest, event: Tournament) -> None:
    writer.record(_my_game(request, event), {"report": result_in(request)})


@require_http_methods(["GET", "HEAD", "POST"])
def event(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Tournament, token=token)
    if request.POST.get("do") == "enter":
        writing_player(request)  # outside the change, which a refusal would take back

    def context_of(overview: Overview) -> dict[str, Any]:
        me = _me(request, found)
        lists = {each.round: each for each in me.lists.all()} if me else {}
        games = (each for each in overview.current if me in (each[0].one, each[0].other))
        rosters = list(own_rosters(request).filter(edition=found.edition)[:30])
        may_hand_in = not found.is_past_deadline and any(
            number not in lists or number > overview.round for number in found.list_rounds
        )
        updates = updates_of(rosters) if me and may_hand_in else {}
        return {
            "me": me,
            "my_lists": [(number, lists.get(number)) for number in found.list_rounds],
            "my_games": list(games) if me else [],
            "rosters": rosters,
            "updates": {
                pk: update.judged_by(found.budget, found.vehicle_discount)
                for pk, update in updates.items()
            },
            "factions": [
                x
                for x in browsing.current_factions()
                if x.statlists.filter(edition=found.edition, kind="squad").exists()
            ]
            if me
            else [],
            "organises": organises(request, found),
        }

    changes = {"enter": _enter, "hand-in": _hand_in, "report": _report}
    return respond(request, found, changes, "tournaments/event.html", context_of)


@require_POST
def new_army(request: HttpRequest, token: str) -> HttpResponse:
    """With the event's settings, and its pack to draw on."""
    found, player = get_object_or_404(Tournament, token=token), writing_player(request)
    faction = get_object_or_404(browsing.current_factions(), slug=request.POST.get("faction"))
    if found.pack and found.pack.owner_id != player.pk:
        found.pack.subscribers.add(player)
    fields = {
        name: getattr(found, name) for name in ("name", "edition", "budget", "vehicle_discount")
    }
    roster, _made = lifecycle.start(player, idempotency_key(request), faction=faction, **fields)
    messages.info(request, _("When it is ready, hand it in under Tournaments."))
    return redirect(roster)


@require_POST
def battle(request: HttpRequest, token: str) -> HttpResponse:
    found, player = get_object_or_404(Tournament, token=token), known_player(request)
    try:
        writer.apply(
            found, new_token(), lambda: writer.start_battle(found, _my_game(request, found), player)
        )
        return redirect("battle", _my_game(request, found).battle_id)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(found)


@require_safe
def handed_list(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    handed = get_object_or_404(HandedList, entrant__tournament__token=token, pk=pk)
    found, player = handed.entrant.tournament, current_player(request)
    is_own = player is not None and handed.entrant.player_id == player.pk
    if not (is_own or organises(request, found) or Overview(found).is_revealed(handed)):
        raise Http404
    result = frozen.thaw(handed.document, handed.problems).then
    context = {
        "event": found,
        "handed": handed,
        "result": result,
        "older": handed.older_today,
        "rows": list_rows(result),
        "cards": [card_of(result.edition, line) for line in result.lines if line.entry.statlist],
    }
    return render(request, "tournaments/handed.html", context)
