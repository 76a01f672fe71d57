"""What a tournament's pages can post: for each value of `do`, a form and an operation."""

from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.tournaments import followers
from armybuilder.tournaments.competition import running
from armybuilder.tournaments.competition.forms import ActionForm, RenewLinkForm, SwitchForm
from armybuilder.tournaments.competition.live_page import Action
from armybuilder.tournaments.competition.name_forms import (
    EntrantForm,
    NamesForm,
    PlayerForm,
    RenameForm,
    RenewEntryForm,
)
from armybuilder.tournaments.forms.entrants import DropForm, LeaveForm, WithdrawForm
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
    RevealForm,
    SettingsForm,
)
from armybuilder.tournaments.writer import byes, entrants, lists, organising, pairings, results

ORGANISERS = {
    "settings": Action(SettingsForm, organising.configure, ahead=organising.recheck_ahead),
    "reveal": Action(RevealForm, organising.reveal_lists),
    "close-entry": Action(SwitchForm, running.close_entry),
    "renew-link": Action(RenewLinkForm, organising.renew_link),
    "shut-out": Action(ActionForm, running.shut_out_helpers, by=known_player),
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
    "pair": Action(
        RoundForm, pairings.pair_round, ahead=pairings.draw_ahead, then=followers.paired
    ),
    "unpair": Action(UnpairForm, pairings.unpair_round),
    "swap": Action(SwapForm, pairings.swap, then=followers.paired),
    "seat": Action(SeatForm, pairings.seat, then=followers.paired),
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
