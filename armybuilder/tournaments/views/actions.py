"""What a tournament's pages can post: for each value of `do`, a form and an operation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.players.models import Player
from armybuilder.tournaments.forms.base import ActionForm
from armybuilder.tournaments.forms.entrants import (
    DropForm,
    EntrantForm,
    LeaveForm,
    NamesForm,
    PlayerForm,
    RenameForm,
    RenewEntryForm,
    WithdrawForm,
)
from armybuilder.tournaments.forms.games import (
    ByeForm,
    PlanForm,
    ReportForm,
    ResultForm,
    RoundForm,
    SeatForm,
    SwapForm,
    UnpairForm,
)
from armybuilder.tournaments.forms.lists import AcceptForm, HandInForm, ListForm, PasteForm
from armybuilder.tournaments.forms.organising import (
    RenewLinkForm,
    RevealForm,
    SettingsForm,
    SwitchForm,
)
from armybuilder.tournaments.writer import byes, entrants, lists, organising, pairings, results
from armybuilder.tournaments.writer.boundary import Done


@dataclass(frozen=True)
class Action:
    form_class: type[ActionForm]
    operation: Callable[..., Done | None]  # takes the tournament, and the form's fields by name
    by: Callable[[HttpRequest], Player | None] | None = None  # if it also takes who is asking
    ahead: Callable[..., Mapping[str, Any]] | None = None  # more arguments, made before the lock
    # Of what it is about. With this, it takes `follows_own`: its page could not yet show the last
    # change, which it had sent itself.
    state: Callable[..., str] | None = None


ORGANISERS = {
    "settings": Action(SettingsForm, organising.configure, ahead=organising.recheck_ahead),
    "reveal": Action(RevealForm, organising.reveal_lists),
    "close-entry": Action(SwitchForm, organising.close_entry),
    "renew-link": Action(RenewLinkForm, organising.renew_link),
    "shut-out": Action(ActionForm, organising.shut_out_helpers, by=known_player),
    "add": Action(PlayerForm, entrants.enter),
    "add-many": Action(NamesForm, entrants.enter_many),
    "rename": Action(RenameForm, entrants.rename),
    "remove": Action(EntrantForm, entrants.remove),
    "put-back": Action(EntrantForm, entrants.put_back),
    "drop": Action(DropForm, entrants.drop_or_admit),
    "renew-entry": Action(RenewEntryForm, entrants.renew_entry),
    "paste": Action(PasteForm, lists.hand_in_for),
    "take-back": Action(ListForm, lists.take_back),
    "accept": Action(AcceptForm, lists.accept),
    "leave": Action(LeaveForm, lists.give_leave),
    "pair": Action(RoundForm, pairings.pair_round, ahead=pairings.draw_ahead),
    "unpair": Action(UnpairForm, pairings.unpair_round),
    "swap": Action(SwapForm, pairings.swap),
    "seat": Action(SeatForm, pairings.seat),
    "bye": Action(ByeForm, byes.count_bye),
    "plan": Action(PlanForm, pairings.plan_round, state=pairings.state_of_plan),
    "result": Action(ResultForm, results.set_result, state=results.state_of_game),
}
PLAYERS = {
    "enter": Action(PlayerForm, entrants.enter_self, by=writing_player),
    "withdraw": Action(WithdrawForm, entrants.withdraw, by=known_player),
    "hand-in": Action(HandInForm, lists.hand_in_own, by=current_player),
    "report": Action(ReportForm, results.report_result, by=known_player),
}
