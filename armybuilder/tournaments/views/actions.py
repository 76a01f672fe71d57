"""What a tournament's two pages can post: for each value of `do`, a form and an operation."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest

from armybuilder.players.guests import current_player, known_player, writing_player
from armybuilder.players.models import Player
from armybuilder.tournaments import forms
from armybuilder.tournaments.writer import entries, games, organising


@dataclass(frozen=True)
class Action:
    form_class: type[forms.ActionForm]
    operation: Callable[..., None]  # takes the tournament, and the form's fields by name
    by: Callable[[HttpRequest], Player | None] | None = None  # if it also takes who is asking


ORGANISERS = {
    "settings": Action(forms.SettingsForm, organising.configure),
    "reveal": Action(forms.RevealForm, organising.reveal_lists),
    "shut-out": Action(forms.ActionForm, organising.shut_out_helpers, by=known_player),
    "add": Action(forms.PlayerForm, entries.enter),
    "drop": Action(forms.DropForm, entries.drop_or_admit),
    "paste": Action(forms.PasteForm, entries.hand_in_typed),
    "accept": Action(forms.AcceptForm, entries.accept),
    "pair": Action(forms.RoundForm, games.pair_round),
    "unpair": Action(forms.RoundForm, games.unpair_round),
    "swap": Action(forms.SwapForm, games.swap),
    "result": Action(forms.ResultForm, games.set_result),
}
PLAYERS = {
    "enter": Action(forms.PlayerForm, entries.enter_self, by=writing_player),
    "hand-in": Action(forms.HandInForm, entries.hand_in_own, by=current_player),
    "report": Action(forms.ReportForm, games.report_result, by=known_player),
}
