"""What a tournament's two pages can post: for each value of `do`, a form and an operation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from armybuilder.players.guests import current_player, known_player
from armybuilder.rosters.access import open_link
from armybuilder.site.changes import Refused
from armybuilder.tournaments import forms
from armybuilder.tournaments.models import Tournament
from armybuilder.tournaments.writer import entries, games, organising

Operation = Callable[..., None]  # takes the request, the tournament and the form's fields


@dataclass(frozen=True)
class Action:
    form_class: type[forms.ActionForm]
    operation: Operation
    makes_a_guest: bool  # of a visitor, before a refusal could take that back


Actions = dict[str, Action]
ORGANISERS: Actions = {}
PLAYERS: Actions = {}


def action(
    page: Actions, do: str, form_class: type[forms.ActionForm], *, makes_a_guest: bool = False
) -> Callable[[Operation], Operation]:
    def register(operation: Operation) -> Operation:
        page[do] = Action(form_class, operation, makes_a_guest)
        return operation

    return register


@action(ORGANISERS, "settings", forms.SettingsForm)
def settings(request: HttpRequest, tournament: Tournament, **fields: Any) -> None:
    organising.configure(tournament, **fields)


@action(ORGANISERS, "reveal", forms.RevealForm)
def reveal(request: HttpRequest, tournament: Tournament, on: bool) -> None:
    organising.configure(tournament, revealed=on)


@action(ORGANISERS, "shut-out", forms.ActionForm)
def shut_out(request: HttpRequest, tournament: Tournament) -> None:
    organising.shut_out_helpers(tournament, known_player(request))


@action(ORGANISERS, "add", forms.PlayerForm)
def add(request: HttpRequest, tournament: Tournament, player: str) -> None:
    entries.enter(tournament, player)


@action(ORGANISERS, "drop", forms.DropForm)
def drop(request: HttpRequest, tournament: Tournament, drop: int | None, admit: int | None) -> None:
    if drop:
        entries.set_dropped(tournament, drop, dropped=True)
    if admit:
        entries.set_dropped(tournament, admit, dropped=False)


@action(ORGANISERS, "paste", forms.PasteForm)
def paste(
    request: HttpRequest, tournament: Tournament, entrant: int, round: int, text: str
) -> None:
    entries.hand_in_typed(tournament, entrant, round, text)


@action(ORGANISERS, "accept", forms.AcceptForm)
def accept(request: HttpRequest, tournament: Tournament, list: int) -> None:
    entries.accept(tournament, list)


@action(ORGANISERS, "pair", forms.RoundForm)
def pair(request: HttpRequest, tournament: Tournament, round: int) -> None:
    games.pair_round(tournament, round)


@action(ORGANISERS, "unpair", forms.RoundForm)
def unpair(request: HttpRequest, tournament: Tournament, round: int) -> None:
    games.unpair_round(tournament, round)


@action(ORGANISERS, "swap", forms.SwapForm)
def swap(request: HttpRequest, tournament: Tournament, one: int, other: int) -> None:
    games.swap(tournament, one, other)


@action(ORGANISERS, "result", forms.ResultForm)
def result(
    request: HttpRequest,
    tournament: Tournament,
    game: int,
    between: str,
    confirm: bool,
    clear: bool,
    **figures: Any,
) -> None:
    if confirm:
        games.confirm_result(tournament, game, between)
    elif clear:
        games.clear_result(tournament, game, between)
    else:
        games.set_result(tournament, game, between, figures)


@action(PLAYERS, "enter", forms.PlayerForm, makes_a_guest=True)
def enter(request: HttpRequest, tournament: Tournament, player: str) -> None:
    entries.enter_self(tournament, player, known_player(request))


@action(PLAYERS, "hand-in", forms.HandInForm)
def hand_in(request: HttpRequest, tournament: Tournament, army: str, round: int) -> None:
    try:
        opened = open_link(request, army)
    except Http404 as error:
        raise Refused(_("This army was deleted. You can restore it in My armies.")) from error
    entries.hand_in_own(tournament, current_player(request), round, opened.result.army)


@action(PLAYERS, "report", forms.ReportForm)
def report(request: HttpRequest, tournament: Tournament, game: int, **figures: Any) -> None:
    games.report_result(tournament, known_player(request), game, figures)
