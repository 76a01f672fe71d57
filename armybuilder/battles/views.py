"""The battle page, and the ways into it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.battles import commands, results, screen, sheet, unfinished, writer
from armybuilder.battles.models import Battle, Event
from armybuilder.battles.reading import armies_of, board_of, cards_of, is_open_to_a_guest, play_of
from armybuilder.catalogue import photos
from armybuilder.formats.missions import missions
from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.rosters.access import open_army, open_link, own_rosters
from armybuilder.site.changes import Refused
from armybuilder.site.http import (
    Missing,
    idempotency_key,
    public_url,
    render_part,
    wants_fragment,
)
from armybuilder.site.notices import offer_undo, refusal_on
from rules.battle.ids import SIDES, SideId
from rules.battle.scenario import hint
from rules.battle.state import BattleState

RECENT_EVENTS, LOG_PAGE = 12, 100
SET_UP = ("scenario", "option", "turn", "points")  # orders that do not begin the battle


def own_battle(request: HttpRequest, pk: UUID) -> Battle:
    sides = known_player(request).sides.filter(battle=pk)
    if side := sides.select_related("battle").first():
        return side.battle
    raise Http404


@require_POST
@refusal_on("builder", "pk")
def start(request: HttpRequest, pk: UUID) -> HttpResponse:
    army = open_army(request, pk).result
    return redirect(writer.start(known_player(request), idempotency_key(request), army))


@require_http_methods(["GET", "HEAD", "POST"])
def battle(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = own_battle(request, pk)
    if request.method == "POST":
        outcome = commands.apply(request, found)
        if outcome.keys() <= {"amend"} and not wants_fragment(request):
            return redirect(found)
        return _show(request, found, outcome)
    if request.GET.get("since") == str(found.length):
        return HttpResponse(status=204)
    return _show(request, found, {})


def _show(request: HttpRequest, found: Battle, extra: dict[str, Any]) -> HttpResponse:
    rows = list(found.sides.all())
    board, play, url = board_of(found, rows), play_of(found.edition), found.get_absolute_url()
    mine = {side.letter for side in rows if side.player_id == known_player(request).pk}
    pictures = {SideId(side.letter): photos.links(side.player_id, url) for side in rows}
    sides = sorted(screen.sides(play, board, found.scores), key=lambda x: x.letter not in mine)
    cards = cards_of(rows)
    fielded = [(x, screen.units(play, board, x.letter, cards, pictures)) for x in sides]
    events, undoable = _history(found)
    played = found.events.filter(undoable=True).exclude(order__in=SET_UP)
    units = {unit.id: unit for _side, own in fielded for unit in own}
    is_open = bool(found.unfinished) and not board.winner
    context = {
        "battle": found,
        "own_edition": found.edition,
        "round": board.round,
        "sides": tuple(sides),
        "fielded": fielded,
        "shown": board.turn if board.turn in mine else sides[0].letter,
        "winner": screen.winner(board),
        "options": tuple(
            (name, label, bool(board.option(name))) for name, label in play.options().items()
        ),
        "events": events,
        "waiting": sum(unit.status.waiting for unit in units.values()),
        "is_new": board.round == 1 and not board.active and not played.exists(),
        "result": results.of_event(events[0]) if events else None,
        "lingering": results.lingering(events),
        "pending": [] if board.winner else _pending(found, board, units.values()),
        "undo": _undo_steps(request, found, undoable, is_open=is_open),
        "mission": missions().get(board.mission),
        "last_round": board.last_round,
        "scenario": [board.scenario_points[x] for x in sorted(SIDES, key=lambda x: x not in mine)]
        if any(map(board.scenario_points.get, SIDES))
        else None,
        "hint": hint(board),
        "invite": (len(sides) == 1 or is_open_to_a_guest(found, rows))
        and public_url(request, reverse("join", args=[found.join_token])),
        **extra,
    }
    if pause := extra.get("pause"):
        command = extra["command"]
        context |= {
            "sheet": sheet.of(pause, board, units),
            "subject": sheet.title(command, pause, units),
        }
        is_another = is_open and str(command) not in found.unfinished
        context["drops"] = is_another and command.order not in unfinished.MARKS
    return render_part(request, "battles/battle.html", "table", context)


def _pending(
    found: Battle, board: BattleState, units: Iterable[screen.Unit]
) -> list[tuple[str, str, str]]:
    """What the battle waits for: an unfinished order, or else the first test that is due."""
    begun = [
        (command, unfinished.finish_label(board, command), unfinished.version_of(answers))
        for command, answers in found.unfinished.items()
    ]
    due = [
        (f"{order}:{unit.id}", f"{label}: {unit.name}", "")
        for unit in units
        for order, label in unit.status.due
    ]
    return begun or due[:1]


def _undo_steps(
    request: HttpRequest, found: Battle, undoable: list[Event], *, is_open: bool
) -> list[tuple[str, str]]:
    """An unfinished order goes first, unless this very request has made a mark."""
    steps = [(str(event.number), event.once) for event in undoable]
    own = [step for step in steps[:1] if step[1] == idempotency_key(request)] if is_open else []
    for command in found.unfinished if is_open else ():
        begun = unfinished.beginning(found, command)
        steps.insert(0, (str(begun.number), begun.once) if begun else ("0", "unannounced"))
    return list(dict.fromkeys([*own, *steps]))


def _history(found: Battle) -> tuple[list[Event], list[Event]]:
    """The latest events, and the latest that can be undone, which are mostly the same."""
    latest = (
        found.events.filter(number__lte=found.length).reverse().defer("changes", "dice", "dropped")
    )
    events = list(latest[:RECENT_EVENTS])
    undoable = [event for event in events if event.undoable]
    if len(undoable) < len(events) == RECENT_EVENTS:
        undoable = list(latest.filter(undoable=True)[:RECENT_EVENTS])
    return events, undoable


@require_POST
def set_listed(request: HttpRequest, pk: UUID, listed: bool) -> HttpResponse:
    found = own_battle(request, pk)
    writer.set_listed(found, known_player(request), listed=listed)
    if not listed:
        offer_undo(request, _("Removed: %s") % found, reverse("relist-battle", args=[pk]))
    return redirect("armies")


@require_POST
def revoke_invitation(request: HttpRequest, pk: UUID) -> HttpResponse:
    writer.revoke_invitation(found := own_battle(request, pk))
    messages.info(request, _("The link no longer works."))
    return redirect(found)


@require_safe
def photo(request: HttpRequest, pk: UUID, photo: str, size: str) -> HttpResponse:
    found = own_battle(request, pk)
    for side in found.sides.filter(player__photos__token=photo):
        with suppress(Http404):  # one player may run both sides
            refs = photos.refs_in(armies_of([side])[SideId(side.letter)].army)
            return photos.respond(side.player_id, photo, size, refs)
    raise Http404


@require_safe
def log(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = own_battle(request, pk)
    page = Paginator(found.events.all(), LOG_PAGE).get_page(request.GET.get("page"))
    return render(request, "battles/log.html", {"battle": found, "page": page})


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    """For the opponent; or for the same player, to run both sides on one phone."""
    found, player = get_object_or_404(Battle, join_token=token), current_player(request)
    if not found.sides.filter(listed=True, player__isnull=False).exists():
        raise Missing(_("This invitation is no longer open."))
    error, full = "", found.sides.count() > 1
    if full and player and found.sides.filter(player=player).exists():
        return redirect(found)
    if request.method == "POST":
        try:
            if side := request.POST.get("side"):
                writer.take_over(found, writing_player(request), side)
                return redirect(found)
            army = open_link(
                request, request.POST.get("army") or request.POST.get("link", "")
            ).result
            writer.join(found, writing_player(request), idempotency_key(request), army)
            return redirect(found)
        except Http404:
            error = _(
                "The link may be mistyped or revoked, or the army may belong to another browser."
            )
        except Refused as refusal:
            error = str(refusal)
    context = {
        "battle": found,
        "full": full,
        "free_sides": found.sides.all() if is_open_to_a_guest(found) else (),
        "error": error,
        "rosters": own_rosters(request).touched().filter(edition=found.edition)[:30],
    }
    return render(request, "battles/join.html", context, status=422 if error else 200)
