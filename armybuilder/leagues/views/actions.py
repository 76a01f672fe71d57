"""What a league's pages can post: for each value of `do`, a form and an operation."""

from armybuilder.leagues import forms
from armybuilder.leagues.writer import games, members, organising, results, stages
from armybuilder.players.guests import known_player, writing_player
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

# These ask for themselves whether a player or an organiser is acting.
_GAMES = {
    "log": Action(forms.LogForm, games.log, by=known_player),
    "amend": Action(forms.AmendForm, games.amend, by=known_player),
    "result": Action(
        forms.AnswerForm, results.answer, by=known_player, state=results.state_of_game
    ),
    "take-back": Action(forms.TakeBackForm, results.take_back, by=known_player),
}
ORGANISERS = _GAMES | {
    "settings": Action(forms.SettingsForm, organising.configure),
    "close-entry": Action(SwitchForm, running.close_entry),
    "renew-link": Action(RenewLinkForm, running.renew_link),
    "shut-out": Action(ActionForm, running.shut_out_helpers, by=known_player),
    "add": Action(PlayerForm, members.add),
    "add-many": Action(NamesForm, members.add_many),
    "rename": Action(RenameForm, members.rename),
    "part": Action(EntrantForm, members.part),
    "remove": Action(EntrantForm, members.remove),
    "put-back": Action(EntrantForm, members.put_back),
    "renew-entry": Action(RenewEntryForm, members.renew_entry),
    "join": Action(forms.TournamentForm, stages.join, by=known_player),
    "take-out": Action(forms.TournamentForm, stages.take_out, by=known_player),
    "match": Action(forms.MatchForm, stages.match),
}
PLAYERS = _GAMES | {
    "enter": Action(PlayerForm, members.enter_self, by=writing_player),
    "leave": Action(EntrantForm, members.leave, by=known_player),
    "claim": Action(forms.ClaimForm, members.claim, by=known_player),
    "battle": Action(forms.BattleForm, games.log_battle, by=known_player),
}
